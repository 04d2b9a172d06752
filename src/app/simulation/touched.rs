//! The level's own names for what the player touched, for the command line's output.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use collision::{Bounds, Segment, Walls};
use wallslide::{Body, SlideReport, WallRef};

use super::action::WallId;
use super::entities::IdentifiedWalls;

/// The walls in the player's [`SlideReport`]. An edit may despawn them, so they are looked up within the tick.
#[derive(Component, Clone, Default)]
pub struct TouchedWalls(HashMap<WallRef, Met>);

/// A thin wall, or a side of solid ground.
#[derive(Clone, Copy)]
#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "the command line's alone"))]
pub struct Met {
    /// Only a thin wall has one.
    pub id: Option<WallId>,
    /// Where it was after the tick.
    pub segment: Segment,
}

impl TouchedWalls {
    /// `None` for a body.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "the command line's alone"))]
    pub fn wall(&self, touched: WallRef) -> Option<Met> {
        self.0.get(&touched).copied()
    }
}

pub fn name_touched_walls(
    walls: IdentifiedWalls,
    player: Single<(&Body, &SlideReport, &mut TouchedWalls)>,
) {
    let (body, report, mut touched) = player.into_inner();
    touched.0.clear();
    for contact in report.contacts().iter().chain(&report.pushes) {
        walls.query.near(Bounds::around(contact.point, body.radius()), |wall, segment| {
            if wall == contact.wall {
                touched.0.insert(wall, Met { id: walls.id(wall), segment });
            }
        });
    }
}
