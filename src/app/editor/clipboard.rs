//! Copying and pasting. What is copied is a small level, so its text can go between windows and files.

use std::collections::BTreeSet;

use bevy::prelude::*;
use collision::{Bounds, DVec2};
use level::{Goal, Level, Tiles, Zone};

use super::draft::Draft;
use super::gesture::Thing;
use super::links;
use super::reshape::Mapping;
use super::selection::{self, Selection, SolidKey};
use super::things::{mapped_body, mapped_zone};
use crate::app::simulation::{Action, BodyId, EditedLevel, GridId, ZoneId};

/// What the editor wants of the system's clipboard, which only the window can reach.
#[derive(Resource, Default)]
pub struct Clipboard {
    pub to_write: Option<String>,
    pub is_text_wanted: bool,
}

/// A level of all that is selected. `None` if it would be empty.
pub fn clip(level: &EditedLevel, ids: &Selection) -> Option<Level> {
    let plain = selection::walls(level, ids).filter(|&(id, _)| level.groups.id_of(id).is_none());
    let mut clip = Level::new(DVec2::ZERO, plain.map(|(_, wall)| wall).collect());
    let solids = selection::solids(level, ids).filter(|(key, _)| key.group().is_none());
    clip.solids.extend(solids.map(|(_, solid)| solid.clone()));
    for (id, part) in selection::by_group(level, ids) {
        let mut group = level.groups[&id].properties.clone();
        group.walls = selection::walls(level, &part).map(|(_, wall)| wall).collect();
        group.solids = selection::solids(level, &part).map(|(_, solid)| solid.clone()).collect();
        group.tiles.clear();
        clip.groups.push(group);
    }
    for thing in &ids.things {
        match thing {
            Thing::Body(id) => clip.bodies.extend(level.bodies.get(id)),
            Thing::Zone(id) => clip.zones.extend(level.zones.get(id).cloned()),
            Thing::Goal => clip.goal = level.goal,
            Thing::Start => {}
        }
    }
    // Every level has a start, so one that is not selected is put where a paste will not take it from.
    let area = bounds(&clip)?;
    clip.start = if ids.things.contains(&Thing::Start) { level.start } else { area.min - 1.0 };
    Some(clip)
}

/// Of all but its start.
pub fn bounds(clip: &Level) -> Option<Bounds> {
    let centres =
        clip.bodies.iter().map(|body| body.start).chain(clip.goal.map(|goal| goal.centre));
    let things = centres
        .map(|centre| Bounds::around(centre, 0.0))
        .chain(clip.zones.iter().map(Zone::bounds));
    clip.all_walls().map(|wall| wall.bounds()).chain(things).reduce(Bounds::union)
}

pub struct Pasted {
    pub action: Action,
    pub selection: Selection,
}

/// Adds a clip, moved by this much. A level has one start and one goal, so it takes the clip's only if it is empty or has no goal.
pub fn paste(mut draft: Draft, clip: &Level, by: DVec2) -> Pasted {
    let mapping = Mapping::shift(by);
    let clip = &with_own_links(clip, &draft.level.edited);
    for &wall in &clip.walls {
        draft.add(mapping.wall(wall));
    }
    for solid in &clip.solids {
        draft.solids.add(mapping.solid(solid));
    }
    let level = &draft.level.edited;
    let shifted = |tiles: &Tiles| Tiles::new(tiles.origin + by, tiles.grid.clone());
    let mut solids: BTreeSet<_> = draft.solids.added_keys(level).collect();
    for group in &clip.groups {
        let mut copy = mapping.group(group);
        copy.tiles = group.tiles.iter().map(shifted).collect();
        let id = draft.add_group(copy);
        solids.extend((0..group.solids.len()).map(|place| SolidKey::Grouped(id, place)));
    }
    let grids = level.fresh_ids().map(GridId).zip(clip.tiles.iter().map(shifted).map(Some));
    let grids = (!clip.tiles.is_empty()).then(|| Action::Grids(grids.collect()));
    let place = |point| mapping.point(point);
    let bodies = level.fresh_ids().map(BodyId).zip(&clip.bodies);
    let bodies = bodies.map(|(id, &body)| {
        (Thing::Body(id), Action::Bodies(vec![(id, Some(mapped_body(body, place)))]))
    });
    let zones = level.fresh_ids().map(ZoneId).zip(&clip.zones);
    let zones = zones.map(|(id, zone)| {
        (Thing::Zone(id), Action::Zones(vec![(id, Some(mapped_zone(zone, place)))]))
    });
    let goal = clip.goal.filter(|_| level.goal.is_none());
    let goal = goal
        .map(|goal| (Thing::Goal, Action::Goal(Some(Goal::new(place(goal.centre), goal.radius)))));
    let has_start = bounds(clip).is_some_and(|area| area.contains(Bounds::around(clip.start, 0.0)));
    let start = (has_start && level.bounds().is_none())
        .then(|| (Thing::Start, Action::Start(place(clip.start))));
    let things;
    (things, draft.things) = bodies.chain(zones).chain(goal).chain(start).unzip();
    let selection =
        Selection { walls: draft.changed().map(|(id, _)| id).collect(), solids, things };
    Pasted {
        action: Action::all(draft.into_action().into_iter().chain(grids).collect()),
        selection,
    }
}

/// A copied plate opens the copy of its door, and not the original too.
fn with_own_links(clip: &Level, level: &EditedLevel) -> Level {
    let mut copy = clip.clone();
    let is_taken = |name: &&str| level.groups.values().any(|group| group.properties.name == *name);
    let is_copied = |name: &&str| clip.groups.iter().any(|group| group.name == *name);
    for old in clip.zones.iter().filter_map(Zone::opens).filter(is_taken).filter(is_copied) {
        let new = links::free_name(level, &format!("{old}, copy"));
        for group in copy.groups.iter_mut().filter(|group| group.name == old) {
            group.name.clone_from(&new);
        }
        for plate in copy.zones.iter_mut().filter(|zone| zone.opens() == Some(old)) {
            *plate = links::opening(plate, &new);
        }
    }
    copy
}
