//! Whether there is room for a body.

use glam::DVec2;

use crate::limits::COORDINATE;
use crate::obstacle::{Body, GrownWall};
use crate::tolerance::SLOP;
use crate::{Filtered, OutOfRange, Shape, Walls};

/// Whether a shape is clear of every wall, and outside every solid. One that only touches fits, as does
/// any that [`slide`](crate::slide()) has moved and not found stuck. It may stand in a one-way wall.
pub fn fits<W: Walls + ?Sized>(
    walls: &W,
    centre: DVec2,
    shape: impl Into<Shape>,
) -> Result<bool, OutOfRange> {
    let shape = shape.into().checked()?;
    COORDINATE.check_point("a coordinate of the position", centre)?;
    if solid_at(walls, centre).is_some() {
        return Ok(false);
    }
    if walls.has_one_way() {
        let two_sided = Filtered::new(walls, |wall| !walls.wall_kind(wall).is_one_way);
        return is_clear(&two_sided, centre, shape);
    }
    is_clear(walls, centre, shape)
}

/// A wall of the solid or tile that `point` is inside, if there is one. A point that is exactly on a
/// solid's edge may count as either.
#[inline]
pub fn solid_at<W: Walls + ?Sized>(walls: &W, point: DVec2) -> Option<W::Id> {
    let mut lowest = None;
    walls.solids_at(point, |id| {
        if walls.wall_kind(id).is_solid && lowest.is_none_or(|lowest| id < lowest) {
            lowest = Some(id);
        }
    });
    lowest
}

/// Whether a shape of any size is clear of the walls themselves.
pub(crate) fn is_clear<W: Walls + ?Sized>(
    walls: &W,
    centre: DVec2,
    shape: Shape,
) -> Result<bool, OutOfRange> {
    let mut answer = Ok(true);
    walls.near(shape.bounds(centre), |id, wall| {
        answer = answer.and_then(|clear| {
            let obstacle = GrownWall::new(id, wall.checked()?, Body::of(shape), centre);
            Ok(clear && !obstacle.is_overlapped())
        });
    });
    answer
}

/// Whether a body of this radius slides through an opening of this width.
pub fn gap_admits(width: f64, radius: f64) -> bool {
    width >= (2.0 - SLOP) * radius
}
