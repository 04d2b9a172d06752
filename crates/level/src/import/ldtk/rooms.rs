//! Which of a project's levels are read, and where each stands.

use collision::DVec2;

use super::model::{Room, World};
use crate::import::drawing::Drawing;
use crate::import::words;
use crate::{Error, ErrorKind};

/// The levels to read, each with its true place in the world.
pub fn pick_rooms(
    mut worlds: Vec<World>,
    wanted: Option<&str>,
    drawing: &mut Drawing,
) -> Result<Vec<Room>, Error> {
    let room_names = worlds.iter().flat_map(|world| &world.levels).map(|room| &room.identifier);
    let world_names = worlds.iter().map(|world| &world.identifier);
    let names = room_names.chain(world_names).filter(|name| !name.is_empty());
    drawing.report.levels = names.cloned().collect();
    let wanted = wanted.map(|wanted| resolve_name(wanted, &drawing.report.levels)).transpose()?;
    let is_wanted = |name: &String| wanted.as_ref() == Some(name);

    for world in &mut worlds {
        if let Some(place) = world.levels.iter().position(|room| is_wanted(&room.identifier)) {
            world.levels = vec![world.levels.swap_remove(place)];
            place_in_line(world);
            return Ok(std::mem::take(&mut world.levels));
        }
    }

    let count = worlds.len();
    let place = worlds.iter().position(|world| is_wanted(&world.identifier));
    let mut world = worlds.swap_remove(place.unwrap_or(0));
    place_in_line(&mut world);
    if wanted.is_none() && count > 1 {
        let note = format!("Read the first world, {:?}, of {count}.", world.identifier);
        drawing.report.notes.push(note);
    }
    // Levels at other depths are over or under these, so only the depth nearest to the ground is read.
    let depth = world
        .levels
        .iter()
        .map(|room| room.world_depth)
        .min_by_key(|depth| (depth.unsigned_abs(), *depth));
    let (rooms, others): (Vec<_>, Vec<_>) =
        world.levels.into_iter().partition(|room| Some(room.world_depth) == depth);
    if !others.is_empty() {
        let names = words::listed(others.iter().map(|room| room.identifier.as_str()));
        drawing.warn(format!(
            "These levels are at other depths, and are left out; pick one to see it: {names}."
        ));
    }
    Ok(rooms)
}

/// A world's levels, each where it stands when it is picked alone.
pub fn each_alone(mut world: World) -> Vec<Room> {
    if line_axis(&world).is_some() {
        for room in &mut world.levels {
            room.world_x = 0.0;
            room.world_y = 0.0;
        }
    }
    world.levels
}

/// The file's own spelling of the level or world that the user asked for.
fn resolve_name(wanted: &str, names: &[String]) -> Result<String, Error> {
    let names = names.iter().map(String::as_str);
    if let Some(name) = words::matching(wanted, names.clone()).first() {
        return Ok((*name).to_owned());
    }
    let cause = format!("there is no level {wanted:?}; the levels are {}", words::listed(names));
    Err(ErrorKind::UnknownName.because(cause))
}

/// A linear layout stores no positions, so its levels are put one after another from the origin.
fn place_in_line(world: &mut World) {
    let Some(axis) = line_axis(world) else { return };
    let mut next = DVec2::ZERO;
    for room in &mut world.levels {
        room.world_x = next.x;
        room.world_y = next.y;
        next += axis * DVec2::new(room.px_wid, room.px_hei);
    }
}

fn line_axis(world: &World) -> Option<DVec2> {
    match world.world_layout.as_deref()? {
        "LinearHorizontal" => Some(DVec2::X),
        "LinearVertical" => Some(DVec2::Y),
        _ => None,
    }
}
