//! Copying and pasting. What is copied is a small level, so its text can go between windows and files.

use bevy::prelude::*;
use collision::{Bounds, DVec2};
use level::Level;

use super::draft::Draft;
use super::reshape::Mapping;
use super::selection::{self, Selection};
use crate::app::simulation::{Action, BodyId, EditedLevel};

/// What the editor wants of the system's clipboard, which only the window can reach.
#[derive(Resource, Default)]
pub struct Clipboard {
    pub to_write: Option<String>,
    pub is_text_wanted: bool,
}

/// A level of these walls, in their groups, and of this body. `None` if it would be empty.
pub fn clip(level: &EditedLevel, ids: &Selection, body: Option<BodyId>) -> Option<Level> {
    let plain = selection::walls(level, ids).filter(|&(id, _)| level.groups.id_of(id).is_none());
    let mut clip = Level::new(DVec2::ZERO, plain.map(|(_, wall)| wall).collect());
    for (id, walls) in selection::by_group(level, ids) {
        let mut group = level.groups[&id].properties.clone();
        group.walls = walls.into_iter().filter_map(|wall| level.wall(wall)).collect();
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
    pub walls: Selection,
    pub first_body: Option<BodyId>,
}

/// Adds a clip's walls and bodies, moved by this much.
pub fn paste(mut draft: Draft, clip: &Level, by: DVec2) -> Pasted {
    let mapping = Mapping::shift(by);
    for &wall in &clip.walls {
        draft.add(mapping.wall(wall));
    }
    for group in clip.groups.iter() {
        draft.add_group(mapping.group(group));
    }
    let mut bodies = Vec::new();
    for (id, mut body) in draft.level.edited.unused_body_ids().zip(clip.bodies.iter().copied()) {
        body.start += by;
        bodies.push((id, Some(body)));
    }
    let walls = draft.changed().map(|(id, _)| id).collect();
    let first_body = bodies.first().map(|&(id, _)| id);
    let bodies = first_body.map(|_| Action::Bodies(bodies));
    Pasted {
        action: Action::all(draft.into_action().into_iter().chain(bodies).collect()),
        walls,
        first_body,
    }
}
