//! The few walls that the next part of a move can reach.

use glam::DVec2;
use smallvec::SmallVec;

use crate::obstacle::{Body, Obstacle};
use crate::tolerance::SEARCH_MARGIN;
use crate::{Bounds, Segment, Walls, limits};

const FEW: usize = 8;

pub type Nearby = SmallVec<[Obstacle; FEW]>;

/// Fills an empty `nearby` with the walls that a body could touch with its centre within `range` of
/// `middle`, measured from `centre`. A wall past the limits goes in `fault` instead.
///
/// They are sorted by their geometry. Every tie is then broken the same way whatever order the
/// walls are stored in, which is what makes results repeat bit for bit.
#[inline(always)]
pub fn gather<W: Walls + ?Sized>(
    nearby: &mut Nearby,
    fault: &mut Option<Segment>,
    walls: &W,
    (body, centre): (Body, DVec2),
    (middle, range): (DVec2, f64),
) {
    let reach = body.radius + range + SEARCH_MARGIN;
    walls.near(
        Bounds::around(middle, reach + SEARCH_MARGIN),
        #[inline(always)]
        |id, wall| {
            // An index often offers a wall twice. Among many, repeats are left to the sort.
            if is_beyond(wall, middle, reach) || nearby.iter().take(FEW).any(|known| known.id == id)
            {
                return;
            }
            if limits::holds_both(wall.a, wall.b) {
                nearby.push(Obstacle::new(id, wall, body, centre));
            } else {
                *fault = Some(wall);
            }
        },
    );
    let order = |p: &Obstacle, q: &Obstacle| p.wall.order(&q.wall).then(p.id.cmp(&q.id));
    match nearby.as_mut_slice() {
        [] | [_] => {}
        [p, q] if order(p, q).is_gt() => std::mem::swap(p, q),
        [_, _] => {}
        more => {
            more.sort_unstable_by(order);
            if more.len() > FEW {
                nearby.dedup_by_key(|obstacle| obstacle.id);
            }
        }
    }
}

/// Whether the wall is surely further than `reach`, found with no branch and no division.
#[inline(always)]
fn is_beyond(wall: Segment, point: DVec2, reach: f64) -> bool {
    let (span, offset) = (wall.b - wall.a, point - wall.a);
    // Everything is multiplied through by the squared length.
    let scale = span.length_squared();
    let along = offset.dot(span);
    let along = if along > 0.0 { along } else { 0.0 };
    let away = offset * scale - span * if along < scale { along } else { scale };
    away.length_squared() > (reach * scale) * (reach * scale) + f64::MIN_POSITIVE
}
