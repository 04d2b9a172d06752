//! The level's own names for what the player touched.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use collision::{Course, nearest_wall};
use wallslide::{SlideReport, SpawnedBody, WallRef};

use super::action::WallId;
use super::edited_level::EditedLevel;
use super::entities::IdentifiedWalls;

/// What the entities in the player's [`SlideReport`] stand for.
///
/// An edit may despawn them, so they are looked up within the tick.
#[derive(Component, Clone, Default)]
pub struct TouchedWalls {
    walls: HashMap<WallRef, WallId>,
    /// Whether each body is pushable.
    bodies: HashMap<WallRef, bool>,
    /// A wall that the player is in, and is not stopped by.
    pub passing: Option<WallId>,
}

impl TouchedWalls {
    pub fn id(&self, touched: WallRef) -> Option<WallId> {
        self.walls.get(&touched).copied()
    }

    /// `None` unless it is a body.
    pub fn is_pushable(&self, touched: WallRef) -> Option<bool> {
        self.bodies.get(&touched).copied()
    }
}

pub fn name_touched_walls(
    walls: IdentifiedWalls,
    level: Res<EditedLevel>,
    bodies: Query<&SpawnedBody>,
    player: Single<(&SlideReport, &mut TouchedWalls)>,
) {
    let (report, mut touched) = player.into_inner();
    let pressed = report.contacts().iter().chain(report.holding()).chain(&report.pushes);
    let followed = report.path().iter().filter_map(|leg| match leg.course {
        Course::Along { wall } | Course::Round { wall, .. } => Some(wall),
        _ => None,
    });
    *touched = default();
    for met in pressed.map(|contact| contact.wall).chain(followed) {
        touched.walls.extend(walls.id(met).map(|id| (met, id)));
        touched.bodies.extend(bodies.get(met.entity).map(|body| (met, body.is_pushable)));
    }
    if !level.groups.is_empty()
        && let Ok(Some(inside)) =
            nearest_wall(&walls.query, report.position, 0.99 * level.tuning.radius)
    {
        touched.passing = walls.id(inside.wall);
    }
}
