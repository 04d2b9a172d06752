//! The walls of a rectangle, a circle and an arc.

use collision::{DVec2, Segment};
use wallslide::gizmos::shapes::polyline;

/// An arc stops short of a whole turn, where it would have no size that its ends could set.
const MOST_ARC_DEGREES: f64 = 350.0;

/// The unit vector at this angle. It is exact at each quarter turn.
pub fn direction(degrees: f64) -> DVec2 {
    let quarters = (degrees / 90.0).rem_euclid(4.0);
    let within = DVec2::from_angle(quarters.fract() * std::f64::consts::FRAC_PI_2);
    (0..quarters as u8).fold(within, |way, _| way.perp())
}

/// The rectangle with these opposite corners. One with no area is a single wall.
pub fn rectangle(a: DVec2, c: DVec2) -> Vec<Segment> {
    if a.x == c.x || a.y == c.y {
        return vec![Segment::new(a, c)];
    }
    let b = DVec2::new(c.x, a.y);
    let d = DVec2::new(a.x, c.y);
    polyline(&[a, b, c, d, a]).collect()
}

/// A circle with a corner exactly at `rim`, and at each quarter turn from there.
pub fn circle(centre: DVec2, rim: DVec2, body_radius: f64) -> Vec<Segment> {
    let sides = 4 * sides_a_quarter(centre.distance(rim), body_radius);
    round(centre, Segment::new(rim, rim), 360.0, sides)
}

/// The arc between the ends of `chord` that turns by this many degrees, anticlockwise.
pub fn arc(chord: Segment, degrees: f64, body_radius: f64) -> Vec<Segment> {
    if degrees.abs() < 1.0 {
        return vec![chord];
    }
    let degrees = degrees.clamp(-MOST_ARC_DEGREES, MOST_ARC_DEGREES);
    let half = direction(degrees / 2.0);
    let centre = chord.a.midpoint(chord.b) + (chord.b - chord.a).perp() * (0.5 * half.x / half.y);
    let quarter = f64::from(sides_a_quarter(centre.distance(chord.a), body_radius));
    round(centre, chord, degrees, (quarter * degrees.abs() / 90.0).ceil().max(2.0) as u32)
}

/// The degrees of the arc between the ends of `chord` that goes through a point.
pub fn degrees_through(chord: Segment, point: DVec2) -> f64 {
    let (first, second) = (point - chord.a, chord.b - point);
    2.0 * first.perp_dot(second).atan2(first.dot(second)).to_degrees()
}

/// Enough to feel round to a body of this size.
fn sides_a_quarter(radius: f64, body_radius: f64) -> u32 {
    (4.0 * (radius / body_radius).sqrt()).ceil().clamp(3.0, 64.0) as u32
}

/// Equal sides about a centre, from exactly one of `ends` to exactly the other.
fn round(centre: DVec2, ends: Segment, degrees: f64, sides: u32) -> Vec<Segment> {
    let spoke = ends.a - centre;
    let corner =
        |side| centre + direction(degrees * f64::from(side) / f64::from(sides)).rotate(spoke);
    let corners: Vec<_> =
        [ends.a].into_iter().chain((1..sides).map(corner)).chain([ends.b]).collect();
    polyline(&corners).collect()
}
