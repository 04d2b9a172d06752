//! Which of a project's levels are read, and where each stands.

use super::model::{Room, World};
use crate::import::drawing::Drawing;
use crate::import::words;
use crate::{Error, ErrorKind};
use collision::DVec2;

/// The levels to read, each with its true place in the world.
pub fn pick_rooms(
    mut worlds: Vec<World>,
    wanted: Option<&str>,
    drawing: &mut Drawing,
) -> Result<Vec<Room>, Error> {
    let rooms = worlds.iter().flat_map(|world| &world.levels).map(|room| room.identifier.clone());
    let names = rooms
        .chain(worlds.iter().map(|world| world.identifier.clone()))
        .filter(|name| !name.is_empty());
    drawing.report.levels = names.collect();
    let names = drawing.report.levels.iter().map(String::as_str);
    let wanted = match wanted.map(|wanted| (wanted, words::matching(wanted, names.clone()))) {
        Some((wanted, matches)) if matches.is_empty() => {
            return Err(ErrorKind::UnknownName.because(format!(
                "there is no level {wanted:?}; the levels are {}",
                words::listed(names)
            )));
        }
        Some((_, matches)) => Some(matches[0].to_owned()),
        None => None,
    };
    for world in &mut worlds {
        // Linear layouts store no positions.
        let mut next = DVec2::ZERO;
        for room in &mut world.levels {
            let step = match world.world_layout.as_deref() {
                Some("LinearHorizontal") => DVec2::new(room.px_wid, 0.0),
                Some("LinearVertical") => DVec2::new(0.0, room.px_hei),
                _ => continue,
            };
            [room.world_x, room.world_y] =
                if wanted.as_ref() == Some(&room.identifier) { [0.0; 2] } else { next.to_array() };
            next += step;
        }
        if let Some(place) =
            world.levels.iter().position(|room| wanted.as_ref() == Some(&room.identifier))
        {
            return Ok(vec![world.levels.swap_remove(place)]);
        }
    }
    let world = worlds.swap_remove(
        worlds.iter().position(|world| wanted.as_ref() == Some(&world.identifier)).unwrap_or(0),
    );
    if wanted.is_none() && !worlds.is_empty() {
        drawing.report.notes.push(format!(
            "Read the first world, {:?}, of {}.",
            world.identifier,
            worlds.len() + 1
        ));
    }
    if world.levels.iter().any(|room| room.world_depth != world.levels[0].world_depth) {
        drawing.warn(
            "Levels at different depths are laid over each other; pick one level to see it alone.",
        );
    }
    Ok(world.levels)
}
