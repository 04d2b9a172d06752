//! What to call the walls and bodies that a move met.

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use collision::WallKind;
use level::WallMotion;

use crate::sim::{Body, Crushes, Hazard, MovingWalls, Patrol, Projectile, Pushable};

/// What an [`Explanation`](super::Explanation) calls the walls of a layer that have no `Name`, such as "the water".
#[derive(Resource, Default)]
pub struct LayerNames(pub HashMap<u8, String>);

#[derive(SystemParam)]
pub struct Names<'w, 's> {
    layers: Option<Res<'w, LayerNames>>,
    names: Query<'w, 's, &'static Name>,
    bodies: Query<'w, 's, (Has<Pushable>, Has<Hazard>), With<Body>>,
    doors: Query<'w, 's, (Has<Crushes>, Option<&'static Patrol>), With<MovingWalls>>,
    hazards: Query<'w, 's, Has<Projectile>, With<Hazard>>,
}

impl Names<'_, '_> {
    /// Its `Name` or else what it is, for the middle of a sentence.
    pub fn of(&self, entity: Entity) -> String {
        self.of_wall(entity, WallKind::default())
    }

    pub fn of_wall(&self, entity: Entity, kind: WallKind) -> String {
        if let Some(name) = self.names.get(entity).ok().filter(|name| !name.is_empty()) {
            return format!("“{name}”");
        }
        let layer = self.layers.as_ref().and_then(|layers| layers.0.get(&kind.layer));
        let is_spin = |patrol: &Patrol| matches!(patrol.track.motion, WallMotion::Spin { .. });
        let name = match (self.bodies.get(entity), self.doors.get(entity), self.hazards.get(entity))
        {
            (Ok((_, true)), ..) => "an enemy",
            (Ok((true, _)), ..) => "a crate",
            (Ok(_), ..) => "a body",
            (_, Ok((true, _)), _) => "the crusher",
            (_, Ok((_, Some(patrol))), _) if is_spin(patrol) => "the revolving door",
            (_, Ok(_), _) => "the door",
            (.., Ok(true)) => "a shot",
            (.., Ok(false)) => "a hazard",
            _ if kind.is_one_way => "the ledge",
            _ => layer.map_or(PLAIN_WALL, String::as_str),
        };
        name.to_owned()
    }

    /// `None` unless it is a body.
    pub fn is_pushable(&self, entity: Entity) -> Option<bool> {
        self.bodies.get(entity).ok().map(|(is_pushable, _)| is_pushable)
    }
}

pub const PLAIN_WALL: &str = "a wall";

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
