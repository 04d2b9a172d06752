//! The projection rule, one step at a time: what the slide is the limit of.

use glam::DVec2;

use crate::walls::is_behind_one_way;
use crate::{OutOfRange, Walls, limits, nearest_wall};

/// The part of the move `by` that runs along a wall with the unit `normal`: `v - (v·n)n`.
#[inline]
pub fn project_along(by: DVec2, normal: DVec2) -> DVec2 {
    by - normal * by.dot(normal)
}

/// One step of the plain projection rule, for comparing with [`slide`](crate::slide()).
///
/// If `from + by` is within `radius` of a wall, the part of `by` that goes into the nearest such
/// wall is dropped. The rule looks only where the step lands, so a long step tunnels, and only at
/// one wall, so a body leaks out of a wedge. Do not move your players with it.
///
/// ```
/// use collision::{DVec2, Segment, projection_step};
///
/// let wall = [Segment::new([0.0, -50.0], [0.0, 50.0])];
/// let from = DVec2::new(-15.0, 0.0);
/// assert_eq!(projection_step(&wall, from, 15.0, DVec2::new(2.0, 1.0))?, DVec2::new(-15.0, 1.0));
/// assert_eq!(projection_step(&wall, from, 15.0, DVec2::new(40.0, 0.0))?.x, 25.0); // tunnelled
/// # Ok::<(), collision::OutOfRange>(())
/// ```
pub fn projection_step<W: Walls + ?Sized>(
    walls: &W,
    from: DVec2,
    radius: f64,
    by: DVec2,
) -> Result<DVec2, OutOfRange> {
    limits::RADIUS.check("the radius", radius)?;
    limits::COORDINATE.check_point("a coordinate of the move", by)?;
    let Some(nearest) = nearest_wall(walls, from + by, radius)? else {
        return Ok(from + by);
    };
    if is_behind_one_way(walls, nearest.wall, nearest.segment, from) {
        return Ok(from + by);
    }
    let normal = (from - nearest.segment.closest_point(from)).normalize_or_zero();
    let step = if by.dot(normal) < 0.0 { project_along(by, normal) } else { by };
    Ok(from + step)
}
