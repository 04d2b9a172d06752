//! The points that a way may go round.

use collision::{Bounds, DVec2, Walls};
use smallvec::SmallVec;

use crate::mesh::side;
use crate::walls::WallStore;

/// Whether a way can go round a point: a one-way wall ends there, or the walls that do leave over half a turn open.
pub fn is_round(walls: &WallStore, point: DVec2) -> bool {
    let mut arms = SmallVec::<[DVec2; 4]>::new();
    let mut is_end = false;
    walls.near(Bounds::around(point, 0.0), |_, wall| {
        if wall.a == point || wall.b == point {
            is_end = true;
            arms.extend([wall.a, wall.b].into_iter().filter(|&end| end != point));
        }
    });
    let is_first = |&first: &DVec2| {
        arms.iter().all(|&other| match side(point, first, other) {
            0.0 => (first - point).dot(other - point) > 0.0,
            turn => turn > 0.0,
        })
    };
    let mut is_round = is_end && (arms.is_empty() || arms.iter().any(is_first));
    walls
        .one_way
        .near(Bounds::around(point, 0.0), |_, wall| is_round |= wall.a == point || wall.b == point);
    is_round
}
