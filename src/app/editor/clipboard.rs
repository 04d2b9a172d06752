//! Copying and pasting. What is copied is a small level, so its text can go between windows and files.

use std::collections::BTreeSet;

use bevy::prelude::*;
use collision::{Bounds, DVec2};
use level::{Level, Tiles};

use super::draft::Draft;
use super::reshape::Mapping;
use super::selection::{self, Selection, SolidKey};
use crate::app::simulation::{Action, BodyId, EditedLevel, GridId};

/// What the editor wants of the system's clipboard, which only the window can reach.
#[derive(Resource, Default)]
pub struct Clipboard {
    pub to_write: Option<String>,
    pub is_text_wanted: bool,
}

/// A level of these walls and solids, in their groups, and of this body. `None` if it would be empty.
pub fn clip(level: &EditedLevel, ids: &Selection, body: Option<BodyId>) -> Option<Level> {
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
    clip.bodies.extend(body.and_then(|id| level.bodies.get(&id)));
    bounds(&clip).map(|_| clip)
}

pub fn bounds(clip: &Level) -> Option<Bounds> {
    let bodies = clip.bodies.iter().map(|body| Bounds::around(body.start, 0.0));
    clip.all_walls().map(|wall| wall.bounds()).chain(bodies).reduce(Bounds::union)
}

pub struct Pasted {
    pub action: Action,
    pub selection: Selection,
    pub first_body: Option<BodyId>,
}

/// Adds a clip's walls, ground and bodies, moved by this much.
pub fn paste(mut draft: Draft, clip: &Level, by: DVec2) -> Pasted {
    let mapping = Mapping::shift(by);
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
    let mut bodies = Vec::new();
    for (id, mut body) in
        draft.level.edited.fresh_ids().map(BodyId).zip(clip.bodies.iter().copied())
    {
        body.start += by;
        bodies.push((id, Some(body)));
    }
    let selection = Selection { walls: draft.changed().map(|(id, _)| id).collect(), solids };
    let first_body = bodies.first().map(|&(id, _)| id);
    let bodies = first_body.map(|_| Action::Bodies(bodies));
    Pasted {
        action: Action::all(draft.into_action().into_iter().chain(grids).chain(bodies).collect()),
        selection,
        first_body,
    }
}
