//! The projection rule, one step at a time: what the slide is the limit of.

use glam::DVec2;

use crate::walls::is_behind_one_way;
use crate::{OutOfRange, Shape, Walls, limits};

/// The part of the move `by` that runs along a wall with the unit `normal`: `v - (v·n)n`.
#[inline]
pub fn project_along(by: DVec2, normal: DVec2) -> DVec2 {
    by - normal * by.dot(normal)
}

/// One step of the plain projection rule, for comparing with [`slide`](crate::slide()).
///
/// If the body would overlap a wall at `from + by`, the part of `by` that goes into the nearest such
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
    shape: impl Into<Shape>,
    by: DVec2,
) -> Result<DVec2, OutOfRange> {
    let shape = shape.into().checked()?;
    limits::COORDINATE.check_point("a coordinate of the move", by)?;
    let to = limits::COORDINATE.check_point("a coordinate of the position", from + by)?;
    let mut met = Vec::new();
    walls.near(shape.bounds(to), |id, wall| met.push((shape.grow_to(to, wall).scale, id, wall)));
    met.retain(|&(scale, ..)| scale <= 1.0);
    let nearest = met
        .into_iter()
        .min_by(|p, q| p.0.total_cmp(&q.0).then(p.2.canonical().order(&q.2.canonical())));
    let Some((_, _, wall)) =
        nearest.filter(|&(_, id, wall)| !is_behind_one_way(walls, id, wall, from))
    else {
        return Ok(to);
    };
    let touch = shape.grow_to(from, wall.checked()?);
    let normal = shape.normal_at((from - touch.point) / touch.scale).unwrap_or_default();
    let step = if by.dot(normal) < 0.0 { project_along(by, normal) } else { by };
    Ok(from + step)
}
