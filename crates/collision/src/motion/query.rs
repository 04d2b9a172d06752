//! Questions about bodies. Each tests every body that it is given. For many, use a [`BodyIndex`](crate::hits::BodyIndex).

use glam::DVec2;

use super::body::vector_order;
use crate::limits::{COORDINATE, Limit};
use crate::obstacle::{Body, GrownWall};
use crate::walls::direction_and_length;
use crate::{OutOfRange, Segment, Shape};

/// A ray has no radius.
pub const RADIUS_OR_ZERO: Limit = Limit::new(0.0, COORDINATE.max);

/// A body found by [`cast_at_bodies`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyHit<T> {
    /// The name that the body was given.
    pub body: T,
    /// How far the cast got.
    pub distance: f64,
    /// The point of the body's outline that was hit.
    pub point: DVec2,
    /// The unit vector out of the body there.
    pub normal: DVec2,
}

/// The names of the bodies that overlap a circle. Each body is a name, a centre and a shape.
pub fn bodies_in_circle<T, S: Into<Shape>>(
    bodies: impl IntoIterator<Item = (T, DVec2, S)>,
    centre: DVec2,
    radius: f64,
) -> Result<impl Iterator<Item = T>, OutOfRange> {
    COORDINATE.check_point("a coordinate of the position", centre)?;
    RADIUS_OR_ZERO.check("the radius", radius)?;
    let overlaps = move |(name, other, shape): (T, DVec2, S)| {
        let body = Body::of(shape.into());
        (body.core_distance(centre - other) < radius + body.radius).then_some(name)
    };
    Ok(bodies.into_iter().filter_map(overlaps))
}

/// The first body that stops a circle moving from `from` by `by`. With no radius, that is a ray.
///
/// One that it only grazes or is leaving does not stop it, so a cast from a body's own centre never
/// hits that body. Each body is a name, a centre and a shape.
pub fn cast_at_bodies<T, S: Into<Shape>>(
    bodies: impl IntoIterator<Item = (T, DVec2, S)>,
    from: DVec2,
    radius: f64,
    by: DVec2,
) -> Result<Option<BodyHit<T>>, OutOfRange> {
    check_cast(from, radius, by)?;
    let hits = bodies.into_iter().filter_map(|(body, centre, shape)| {
        let target = Body::of(shape.into().checked().ok()?);
        let share = share_to_touch(centre - from, by, target.plus(Body::new(radius)))?;
        let (point, normal) = touch_on(target, centre, from + by * share);
        Some(BodyHit { body, distance: share * by.length(), point, normal })
    });
    Ok(hits.min_by(|p, q| p.distance.total_cmp(&q.distance).then(vector_order(p.point, q.point))))
}

/// Checks the numbers of a circle's straight move.
#[inline]
pub fn check_cast(from: DVec2, radius: f64, by: DVec2) -> Result<(), OutOfRange> {
    COORDINATE.check_point("a coordinate of the position", from)?;
    COORDINATE.check_point("a coordinate of the move", by)?;
    RADIUS_OR_ZERO.check("the radius", radius)?;
    Ok(())
}

/// The point of a body's outline that is nearest to `point`, and the unit vector out of it there.
pub fn touch_on(body: Body, centre: DVec2, point: DVec2) -> (DVec2, DVec2) {
    let offset = point - centre;
    let normal = body.normal_at(offset).unwrap_or(DVec2::X);
    (point - normal * (body.core_distance(offset) - body.radius), normal)
}

/// The share of the move `by`, from the origin, at which it touches a body that is at `point`.
#[inline]
pub fn share_to_touch(point: DVec2, by: DVec2, body: Body) -> Option<f64> {
    if !body.is_circle() {
        let (direction, length) = direction_and_length(by).filter(|_| point != DVec2::ZERO)?;
        let post = GrownWall::new((), Segment::new(point, point), body, DVec2::ZERO);
        return Some(post.stop_on_line(direction, length)? / length);
    }
    let distance = body.radius;
    let ahead = point.dot(by);
    let aside = point.perp_dot(by);
    let squared_length = by.length_squared();
    let squared_half_chord = distance * distance * squared_length - aside * aside;
    if ahead > 0.0 && squared_half_chord > 0.0 {
        let share = (ahead - squared_half_chord.sqrt()) / squared_length;
        (share < 1.0).then_some(share.max(0.0))
    } else {
        None
    }
}
