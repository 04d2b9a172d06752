//! The level's own names for what the player touched.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use collision::{Bounds, Course, Segment, WallKind, Walls, nearest_wall, solid_at};
use wallslide::{SlideReport, SpawnedBody, WallRef};

use super::action::{GroupId, ObjectId, WallId};
use super::edited_level::EditedLevel;
use super::entities::IdentifiedWalls;

/// What the entities in the player's [`SlideReport`] stand for.
///
/// An edit may despawn them, so they are looked up within the tick.
#[derive(Component, Clone, Default)]
pub struct TouchedWalls {
    walls: HashMap<WallRef, Met>,
    /// Whether each body is pushable.
    bodies: HashMap<WallRef, bool>,
    /// A wall or a solid that the player is in, and is not stopped by.
    pub passing: Option<Met>,
}

/// A thin wall, or a side of solid ground.
#[derive(Clone, Copy)]
pub struct Met {
    /// Only a thin wall has one.
    pub id: Option<WallId>,
    pub group: Option<GroupId>,
    pub kind: WallKind,
    /// Where it was after the tick, if the player pressed on it.
    pub segment: Option<Segment>,
}

impl TouchedWalls {
    /// `None` for a body.
    pub fn wall(&self, touched: WallRef) -> Option<Met> {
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
    objects: Query<&ObjectId>,
    player: Single<(&SlideReport, &mut TouchedWalls)>,
) {
    let (report, mut touched) = player.into_inner();
    let radius = level.tuning.radius();
    let describe = |wall: WallRef| Met {
        id: walls.id(wall),
        group: if let Ok(&ObjectId::Group(id)) = objects.get(wall.entity) {
            Some(id)
        } else {
            None
        },
        kind: walls.query.wall_kind(wall),
        segment: None,
    };
    let pressed = report.contacts().iter().chain(report.holding()).chain(&report.pushes);
    let followed = report.path().iter().filter_map(|leg| match leg.course {
        Course::Along { wall } | Course::Round { wall, .. } => Some(wall),
        _ => None,
    });
    *touched = default();
    for wall in pressed.clone().map(|contact| contact.wall).chain(followed) {
        match bodies.get(wall.entity) {
            Ok(body) => drop(touched.bodies.insert(wall, body.is_pushable)),
            Err(_) => drop(touched.walls.insert(wall, describe(wall))),
        }
    }
    for contact in pressed {
        walls.query.near(Bounds::around(contact.point, radius), |wall, segment| {
            if let Some(met) = touched.walls.get_mut(&wall).filter(|_| wall == contact.wall) {
                met.segment = Some(segment);
            }
        });
    }
    if !level.groups.is_empty() || !level.ground.grids.is_empty() {
        let crossed = nearest_wall(&walls.query, report.position, 0.99 * radius).ok().flatten();
        let inside =
            crossed.map(|hit| hit.wall).or_else(|| solid_at(&walls.query, report.position));
        touched.passing = inside.map(describe);
    }
}
