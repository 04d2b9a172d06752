//! Going round the bodies that stand in the way.

use std::f64::consts::PI;

use collision::DVec2;

use crate::way::{angle_between, unit};

/// A body turns no further than this from its way, which is enough to back out from between two others.
const MOST_TURN: f64 = 0.75 * PI;

/// A body that is this many radii to one side of its way has chosen that side.
const COMMITTED: f64 = 0.1;

/// Bodies are passed this much wider than they are.
const BERTH: f64 = 1.02;

/// Another body, as seen from the one that is to go round it.
#[derive(Clone, Copy)]
pub struct Obstacle {
    pub offset: DVec2,
    /// The sum of the two radii.
    pub reach: f64,
}

impl Obstacle {
    fn is_ahead(&self, heading: DVec2) -> bool {
        heading.dot(self.offset) > 0.0 && heading.perp_dot(self.offset).abs() < BERTH * self.reach
    }
}

/// A move as long as `by` that goes round any obstacles ahead. `None` if there is no room for one. `fits` is
/// given an offset from the body.
///
/// `course` is the way's own heading, and `aside` is how far the body is on the left of its way, in radii. It
/// keeps to the side that it is on, so that it does not dither as obstacles come into sight and leave it.
pub fn detour(
    by: DVec2,
    course: DVec2,
    aside: f64,
    obstacles: impl Iterator<Item = Obstacle> + Clone,
    fits: impl Fn(DVec2) -> bool,
) -> Option<DVec2> {
    let heading = by.normalize_or_zero();
    if !obstacles.clone().any(|obstacle| obstacle.is_ahead(heading)) {
        return Some(by);
    }
    let obstacles: Vec<_> = obstacles.collect();
    // The right is first, so that two who meet head-on pass each other.
    let sides = [-1.0, 1.0].map(|side| {
        let (turn, last) = turn_to_clear(heading, &obstacles, side)?;
        // Just inside touching, so that the place is never beyond a wall that the obstacle rests on.
        let abeam = last.offset + course.perp() * (0.999 * side * last.reach);
        let width = if side * aside > COMMITTED {
            f64::NEG_INFINITY
        } else {
            side * course.perp_dot(abeam)
        };
        fits(abeam).then_some((width, side * turn))
    });
    let (_, turn) = sides.into_iter().flatten().min_by(|p, q| p.0.total_cmp(&q.0))?;
    Some(unit(turn).rotate(by))
}

/// How far to turn to one side to clear every obstacle, and the one that is then passed closest.
fn turn_to_clear(heading: DVec2, obstacles: &[Obstacle], side: f64) -> Option<(f64, Obstacle)> {
    let shadow = |obstacle: &Obstacle| {
        let middle = side * angle_between(heading, obstacle.offset);
        let half = libm::asin((BERTH * obstacle.reach / obstacle.offset.length()).min(1.0));
        (middle - half, middle + half, *obstacle)
    };
    let mut shadows: Vec<_> = obstacles.iter().map(shadow).collect();
    shadows.sort_by(|p, q| p.0.total_cmp(&q.0));
    let mut turn = 0.0;
    let mut last = None;
    for (from, to, obstacle) in shadows {
        if from < turn && turn < to {
            turn = to;
            last = Some(obstacle);
        }
    }
    last.filter(|_| turn <= MOST_TURN).map(|obstacle| (turn, obstacle))
}
