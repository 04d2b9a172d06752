//! The few walls that the next part of a move can reach.

use glam::DVec2;
use smallvec::SmallVec;

use crate::obstacle::{Body, Obstacle};
use crate::tolerance::SEARCH_MARGIN;
use crate::{Bounds, OutOfRange, Walls};

pub type Nearby = SmallVec<[Obstacle; 8]>;

/// Fills `nearby` with the walls that a body could touch with its centre within `range` of
/// `middle`, measured from `centre`.
///
/// They are sorted by their geometry. Every tie is then broken the same way whatever order the
/// walls are stored in, which is what makes results repeat bit for bit.
#[inline]
pub fn gather<W: Walls + ?Sized>(
    nearby: &mut Nearby,
    walls: &W,
    body: Body,
    centre: DVec2,
    (middle, range): (DVec2, f64),
) -> Result<(), OutOfRange> {
    nearby.clear();
    let reach = body.radius + range + SEARCH_MARGIN;
    let mut fault = None;
    walls.near(Bounds::around(middle, reach + SEARCH_MARGIN), |id, wall| {
        // An index often offers a wall twice running.
        if nearby.last().is_some_and(|last| last.id == id) {
            return;
        }
        if wall.closest_point(middle).distance_squared(middle) > reach * reach {
            return;
        }
        match wall.checked() {
            Ok(wall) => nearby.push(Obstacle::new(id, wall, body, centre)),
            Err(error) => fault = Some(error),
        }
    });
    if nearby.len() > 1 {
        nearby.sort_unstable_by(|p, q| p.wall.order(&q.wall).then(p.id.cmp(&q.id)));
        nearby.dedup_by_key(|obstacle| obstacle.id);
    }
    fault.map_or(Ok(()), Err)
}
