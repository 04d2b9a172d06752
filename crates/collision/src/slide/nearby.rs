//! The few walls that the next part of a move can reach.

use glam::DVec2;

use crate::inline_vec::InlineVec;
use crate::obstacle::{Body, Obstacle};
use crate::tolerance::{ROUNDING_REACH, SEARCH_MARGIN};
use crate::walls::PreparedWall;
use crate::{Bounds, Segment, Walls};

/// How far ahead, in radii, one search for walls looks. Enough for a whole arc.
pub const HORIZON: f64 = 1.5;
/// How far, in radii, a body goes on a long move before it searches again.
pub const STRIDE: f64 = 0.25;

/// Walls in reach for which no allocation is needed.
const INLINE_WALLS: usize = 8;

/// Where the next leg of a move looks for walls.
struct Search {
    bounds: Bounds,
    /// A wall further than this from the centre cannot be met.
    reach: f64,
    covers_whole_move: bool,
}

impl Search {
    /// `is_plain` says that the move follows the plain projection rule.
    #[inline(always)]
    fn new(Body { radius, size, .. }: Body, centre: DVec2, by: DVec2, is_plain: bool) -> Self {
        let horizon = HORIZON * size;
        // At most 8% over the move's length, and known without waiting for a square root.
        let at_most = by.abs().max_element() + 0.4143 * by.abs().min_element();
        let covers_whole_move = at_most <= horizon;
        // The same as the `min` alone, but a short move's search does not wait for it.
        let range = if covers_whole_move { at_most } else { at_most.min(horizon + STRIDE * size) };
        // These walls still serve after a push that undoes rounding.
        let reach = radius + ROUNDING_REACH * size + range + 2.0 * SEARCH_MARGIN;
        // A projected velocity lies on the circle that has the wanted one as its diameter, so the
        // whole path stays in the circle that has the wanted move as its diameter.
        let bounds = if covers_whole_move && is_plain {
            Bounds::around(centre + by * 0.5, reach - 0.5 * at_most)
        } else {
            Bounds::around(centre, reach)
        };
        Self { bounds, reach, covers_whole_move }
    }
}

pub struct Nearby<Id> {
    /// In no order that may be relied on.
    pub obstacles: InlineVec<Obstacle<Id>, INLINE_WALLS>,
    /// Whether these are all that the rest of the move can reach.
    pub covers_whole_move: bool,
    /// A wall past the limits, if one has been met.
    pub invalid_wall: Option<Segment>,
}

impl<Id: Copy + Ord> Nearby<Id> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { obstacles: InlineVec::default(), covers_whole_move: false, invalid_wall: None }
    }

    /// Adds the walls for the next leg of a move `by`, measured from `centre`.
    #[inline(always)]
    pub fn gather<W: Walls<Id = Id> + ?Sized>(
        &mut self,
        walls: &W,
        body: Body,
        centre: DVec2,
        by: DVec2,
        is_plain: bool,
    ) {
        let Search { bounds, reach, covers_whole_move } = Search::new(body, centre, by, is_plain);
        self.covers_whole_move = covers_whole_move;
        let nearby = &mut *self;

        walls.prepared_near(
            bounds,
            #[inline(always)]
            move |id, prepared| {
                // An index often offers a wall twice. Among many, repeats are left to a sort.
                let known = nearby.obstacles.inline_items();
                if known.iter().any(|known| known.id == id) {
                    return;
                }

                if known.len() < INLINE_WALLS && prepared.is_within_limits {
                    nearby.add(id, prepared, body, centre, reach);
                } else {
                    nearby.add_unusual(id, prepared, body, centre, reach);
                }
            },
        );
        if let Some(many) = self.obstacles.spilled() {
            drop_repeats(many);
        }
    }

    /// Measures the same walls from another centre.
    #[inline(always)]
    pub fn measure_from(&mut self, centre: DVec2) {
        for obstacle in self.obstacles.iter_mut() {
            obstacle.measure_from(centre);
        }
    }

    #[inline(always)]
    fn add(&mut self, id: Id, prepared: &PreparedWall, body: Body, centre: DVec2, reach: f64) {
        let obstacle = Obstacle::from_prepared(id, prepared, body, centre);
        if obstacle.is_within(reach) {
            self.obstacles.push(obstacle);
        }
    }

    /// Out of line, so that the usual [`add`](Self::add) calls nothing and stays in registers.
    #[cold]
    #[inline(never)]
    fn add_unusual(
        &mut self,
        id: Id,
        prepared: &PreparedWall,
        body: Body,
        centre: DVec2,
        reach: f64,
    ) {
        if prepared.is_within_limits {
            self.add(id, prepared, body, centre, reach);
        } else {
            self.invalid_wall = Some(prepared.given());
        }
    }
}

/// How far, up to `limit`, the walls not yet touched let the body go along a leg of `extent`.
#[inline(always)]
pub fn free_distance_ahead<Id: Copy + Ord>(
    nearby: &[Obstacle<Id>],
    direction: DVec2,
    extent: f64,
    limit: f64,
) -> f64 {
    let mut free_distance = limit;
    for other in nearby {
        if !other.is_touched() {
            free_distance =
                other.stop_on_line(direction, extent, free_distance).unwrap_or(free_distance);
        }
    }
    free_distance
}

#[cold]
fn drop_repeats<Id: Copy + Ord>(obstacles: &mut Vec<Obstacle<Id>>) {
    obstacles.sort_unstable_by_key(|obstacle| obstacle.id);
    obstacles.dedup_by_key(|obstacle| obstacle.id);
}
