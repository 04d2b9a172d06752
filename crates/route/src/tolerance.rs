//! The tolerances of routes, each with its unit and reason. For a box, a radius here is half its shorter side.

use collision::{DVec2, Shape};

/// How deep, in radii, a way may cut into a wall. It is the slide's own figure, so that the two agree
/// on every door.
pub const SLOP: f64 = 1e-6;

/// A length that is clearly not rounding, as a share of the largest coordinate that went into it.
pub const ROUNDING: f64 = 32.0 * f64::EPSILON;

/// How deep, in slops, an end of a way may be in a wall: a little more than the slide ever leaves a body.
pub const END_SLOPS: f64 = 3.0;

/// Radians by which a way may turn the wrong way at a corner, so that corners in line are not lost to
/// rounding.
pub const BACKTURN: f64 = 1e-9;

/// How far, in radii, a way keeps to the open side of a one-way wall's line where it turns there. A
/// body that only comes near the point is then on that side too.
pub const ONE_WAY_OFFSET: f64 = 0.01;

/// A centre within this many slops of a one-way wall's line is not in front of it. The slide allows twice that.
pub const ON_LINE_SLOPS: f64 = 4.0;

/// The slide notices that a centre has gone behind that line when it is this many slops past it.
pub const CROSSED_SLOPS: f64 = 64.0;

/// The share by which a search takes its estimates short, and looks on past its best way. So rounding
/// cannot hide a way that ties with it.
pub const TIE: f64 = 1e-9;

/// The share by which a way may be longer than the shortest, where thousands of others all but tie with it.
pub const OPEN_GROUND_EXCESS: f64 = 2e-3;

/// A way to a corner is dropped if it is this many radii longer than another, and the walk between them.
pub const CLEARLY_LONGER: f64 = 1e-3;

/// The share to which the widest body is found, where one-way walls decide it.
pub const WIDEST_PRECISION: f64 = 4e-6;

/// The rounding of a length that is worked out near this point.
pub fn rounding_at(point: DVec2) -> f64 {
    ROUNDING * point.abs().max_element()
}

/// How deep a way may cut into a wall near this point.
pub fn slop_at(point: DVec2, shape: Shape) -> f64 {
    SLOP * shape.inner_radius() + rounding_at(point)
}
