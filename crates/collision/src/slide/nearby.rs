//! The few walls that the next part of a move can reach.

use glam::DVec2;

use crate::inline_vec::Few;
use crate::obstacle::{Body, Obstacle};
use crate::tolerance::SEARCH_MARGIN;
use crate::walls::Shape;
use crate::{Bounds, Segment, Walls};

/// How far ahead, in radii, one search for walls looks. Enough for a whole arc.
pub const HORIZON: f64 = 1.5;
/// How far, in radii, a body goes on a long move before it searches again.
pub const STRIDE: f64 = 0.25;

/// Walls in reach for which no allocation is needed.
const FEW: usize = 8;

pub struct Nearby {
    /// In no order that may be relied on.
    pub obstacles: Few<Obstacle, FEW>,
    /// Whether these are all that the rest of the move can reach.
    pub sees_the_end: bool,
    /// A wall past the limits, if one has been met.
    pub fault: Option<Segment>,
}

impl Nearby {
    #[inline(always)]
    pub fn new() -> Self {
        Self { obstacles: Few::default(), sees_the_end: false, fault: None }
    }

    /// Adds the walls for the next leg of a move `by`, measured from `centre`. `is_plain` says that
    /// the move follows the plain projection rule.
    #[inline(always)]
    pub fn gather<W: Walls + ?Sized>(
        &mut self,
        walls: &W,
        body: Body,
        centre: DVec2,
        by: DVec2,
        is_plain: bool,
    ) {
        let horizon = HORIZON * body.radius;
        // At most 8% over the move's length, and known without waiting for a square root.
        let at_most = by.abs().max_element() + 0.4143 * by.abs().min_element();
        self.sees_the_end = at_most <= horizon;
        // The same as the `min` alone, but a short move's search does not wait for it.
        let range =
            if self.sees_the_end { at_most } else { at_most.min(horizon + STRIDE * body.radius) };
        let reach = body.radius + range + 2.0 * SEARCH_MARGIN;
        // A projected velocity lies on the circle that has the wanted one as its diameter, so the
        // whole path stays in the circle that has the wanted move as its diameter.
        let bounds = match self.sees_the_end && is_plain {
            true => Bounds::around(centre + by * 0.5, reach - 0.5 * at_most),
            false => Bounds::around(centre, reach),
        };
        let nearby = &mut *self;
        walls.shapes_near(
            bounds,
            #[inline(always)]
            move |id, shape| {
                // An index often offers a wall twice. Among many, repeats are left to a sort.
                let known = nearby.obstacles.first_few();
                if known.iter().any(|known| known.id == id) {
                    return;
                }
                if known.len() < FEW && shape.is_within_limits {
                    nearby.add(id, shape, body, centre, reach);
                } else {
                    nearby.add_unusual(id, shape, body, centre, reach);
                }
            },
        );
        if let Some(many) = self.obstacles.spilled() {
            drop_repeats(many);
        }
    }

    #[inline(always)]
    fn add(&mut self, id: usize, shape: &Shape, body: Body, centre: DVec2, reach: f64) {
        let obstacle = Obstacle::of_shape(id, shape, body, centre);
        if obstacle.is_within(reach) {
            self.obstacles.push(obstacle);
        }
    }

    /// Out of line, so that the usual [`add`](Self::add) calls nothing and stays in registers.
    #[cold]
    #[inline(never)]
    fn add_unusual(&mut self, id: usize, shape: &Shape, body: Body, centre: DVec2, reach: f64) {
        match shape.is_within_limits {
            true => self.add(id, shape, body, centre, reach),
            false => self.fault = Some(shape.given()),
        }
    }
}

/// How far, up to `limit`, the walls not yet touched let the body go along a leg of `extent`.
#[inline(always)]
pub fn room_ahead(nearby: &[Obstacle], direction: DVec2, extent: f64, limit: f64) -> f64 {
    let mut room = limit;
    for other in nearby {
        if !other.is_touched() {
            room = other.stops_line(direction, extent, room).unwrap_or(room);
        }
    }
    room
}

#[cold]
fn drop_repeats(obstacles: &mut Vec<Obstacle>) {
    obstacles.sort_unstable_by_key(|obstacle| obstacle.id);
    obstacles.dedup_by_key(|obstacle| obstacle.id);
}
