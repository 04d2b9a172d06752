//! Puts a position that was rounded to `f32` back on the walls, allowing no slop.
//!
//! A body held in a corner then comes back to the same point each tick, and so rounds the same way.
//! Left a slop deep, it would creep down a sharp wedge or flicker between two values.

use glam::DVec2;

use super::depenetrate::{corners, exits, nearest, search, straight_out};
use super::nearby::Nearby;
use crate::inline_vec::InlineVec;
use crate::obstacle::{Body, Obstacle};
use crate::tolerance::{ROUNDING_MARGIN, ROUNDING_REACH};
use crate::{OutOfRange, Shape, Walls, limits};

/// Where the body was before `from` was rounded, if it was. `nearby` is measured from there, and
/// serves only a circle.
pub fn undo_rounding<W: Walls + ?Sized>(
    walls: &W,
    nearby: &Nearby<W::Id>,
    from: DVec2,
    shape: Shape,
) -> Result<Option<DVec2>, OutOfRange> {
    if from.as_vec2().as_dvec2() != from {
        return Ok(None);
    }
    let reach = ROUNDING_REACH * shape.inner_radius();
    let is_within_limits =
        nearby.invalid_wall.is_none() && from.abs().max_element() + reach <= limits::COORDINATE.max;
    if is_within_limits
        && shape.is_circle()
        && let Some(clear) = off_one_or_two_walls(&nearby.obstacles, from, reach)
        && clear.distance(from) <= 0.5 * reach
    {
        return Ok(Some(clear));
    }
    let clear = search(walls, from, Body::of(shape).without_slop(), reach)?;
    Ok(clear.filter(|clear| clear.distance(from) <= reach))
}

/// The first two rounds of [`search`], with the same result if that is well within `reach`. No wall
/// can be in the way of so short a push, which spares most of the work.
fn off_one_or_two_walls<Id: Copy + Ord>(
    nearby: &[Obstacle<Id>],
    from: DVec2,
    reach: f64,
) -> Option<DVec2> {
    let first = deepest(nearby, from)?;
    let off_first = straight_out(first, from);
    let Some(second) = deepest(nearby, off_first) else {
        return Some(off_first);
    };
    let mut places = InlineVec::<DVec2, 16>::default();
    let mut consider = |place: DVec2| {
        let is_near = place.distance(from) <= reach;
        if is_near && depth(first, place).is_none() && depth(second, place).is_none() {
            places.push(place);
        }
    };
    consider(straight_out(second, from));
    corners(&second.without_slop(), &first.without_slop(), &mut consider);
    exits(from, second, first, &mut consider);
    exits(from, first, second, &mut consider);
    let off_both = nearest(&places, from, first.rounding_error.max(second.rounding_error))?;
    deepest(nearby, off_both).is_none().then_some(off_both)
}

/// The wall that a body at `place` overlaps most, if it overlaps any.
fn deepest<Id: Copy + Ord>(nearby: &[Obstacle<Id>], place: DVec2) -> Option<&Obstacle<Id>> {
    let overlaps = nearby.iter().filter_map(|obstacle| Some((depth(obstacle, place)?, obstacle)));
    let deepest = overlaps
        .max_by(|(p, of_p), (q, of_q)| p.total_cmp(q).then_with(|| of_q.wall.order(&of_p.wall)));
    deepest.map(|(_, obstacle)| obstacle)
}

/// How far a body at `place` is inside the wall, if that is more than rounding.
fn depth<Id: Copy + Ord>(obstacle: &Obstacle<Id>, place: DVec2) -> Option<f64> {
    let depth = obstacle.radius - obstacle.measured_from(place).distance();
    (depth > ROUNDING_MARGIN * obstacle.rounding_error).then_some(depth)
}
