//! How far a body of any shape is from walls and other bodies, by trying every pair of corner and side.

use collision::{DVec2, Segment, Shape};
use fastrand::Rng;

/// A circle, a capsule, a sharp box or a rounded one, whose shorter side is twice this.
pub fn any_shape(rng: &mut Rng, radius: f64) -> Shape {
    let long = (radius * [1.0, 1.0 + 1.5 * rng.f64()][rng.usize(..2)]).min(1e5);
    let size = 2.0 * if rng.bool() { DVec2::new(long, radius) } else { DVec2::new(radius, long) };
    Shape::rounded(size, radius * [0.0, 0.0, 1.0, rng.f64()][rng.usize(..4)])
}

/// Written out again, so that a fault in `Segment::closest_point` cannot hide.
pub fn away_from(wall: Segment, point: DVec2) -> DVec2 {
    let (span, offset) = (wall.b - wall.a, point - wall.a);
    let share = if span == DVec2::ZERO { 0.0 } else { offset.dot(span) / span.dot(span) };
    offset - span * share.clamp(0.0, 1.0)
}

/// Half the sides of the sharp box which, grown by the corners' radius, is the shape.
fn core(shape: Shape) -> DVec2 {
    shape.half_size() - shape.corner_radius()
}

/// The line from the wall to each corner of the core, and from each end of the wall to the core.
pub fn bridges(shape: Shape, centre: DVec2, wall: Segment) -> [DVec2; 6] {
    let half = core(shape);
    let corner = |x, y| away_from(wall, centre + half * DVec2::new(x, y));
    let end = |end: DVec2| (end - centre).clamp(-half, half) - (end - centre);
    [
        corner(1.0, 1.0),
        corner(1.0, -1.0),
        corner(-1.0, 1.0),
        corner(-1.0, -1.0),
        end(wall.a),
        end(wall.b),
    ]
}

/// An overlap's depth is negative.
pub fn gap_to_wall(shape: Shape, centre: DVec2, wall: Segment) -> f64 {
    let half = core(shape);
    let gap_along = |axis: DVec2| {
        let [a, b] = [wall.a, wall.b].map(|end| (end - centre).dot(axis));
        a.min(b).max(-a.max(b)) - half.dot(axis.abs())
    };
    let across = (wall.b - wall.a).perp().normalize_or(DVec2::X);
    let widest = gap_along(DVec2::X).max(gap_along(DVec2::Y)).max(gap_along(across));
    let shortest =
        bridges(shape, centre, wall).map(DVec2::length).into_iter().fold(f64::MAX, f64::min);
    (if widest < 0.0 { widest } else { shortest }) - shape.corner_radius()
}

/// The same between two bodies.
pub fn gap_between(first: Shape, second: Shape, offset: DVec2) -> f64 {
    let gaps = offset.abs() - core(first) - core(second);
    let of_cores =
        if gaps.max_element() < 0.0 { gaps.max_element() } else { gaps.max(DVec2::ZERO).length() };
    of_cores - first.corner_radius() - second.corner_radius()
}
