//! Whether there is room for a body.

use glam::DVec2;

use crate::limits::{COORDINATE, RADIUS};
use crate::obstacle::{Body, Obstacle};
use crate::tolerance::SLOP;
use crate::{Bounds, Filtered, OutOfRange, Walls};

/// Whether a circle is clear of every wall. One that only touches fits, as does any that
/// [`slide`](crate::slide()) has moved and not found wedged. It may stand in a one-way wall.
pub fn fits<W: Walls + ?Sized>(walls: &W, centre: DVec2, radius: f64) -> Result<bool, OutOfRange> {
    RADIUS.check("the radius", radius)?;
    COORDINATE.check_point("a coordinate of the position", centre)?;
    if walls.has_one_way() {
        let two_sided = Filtered::new(walls, |wall| !walls.wall_kind(wall).is_one_way);
        return is_clear(&two_sided, centre, radius);
    }
    is_clear(walls, centre, radius)
}

/// [`fits`] for any radius.
pub(crate) fn is_clear<W: Walls + ?Sized>(
    walls: &W,
    centre: DVec2,
    radius: f64,
) -> Result<bool, OutOfRange> {
    let mut answer = Ok(true);
    walls.near(Bounds::around(centre, radius), |id, wall| {
        answer = answer.and_then(|clear| {
            let obstacle = Obstacle::new(id, wall.checked()?, Body::new(radius), centre);
            Ok(clear && !obstacle.is_overlapped())
        });
    });
    answer
}

/// Whether a body of this radius slides through an opening of this width.
pub fn gap_admits(width: f64, radius: f64) -> bool {
    width >= (2.0 - SLOP) * radius
}
