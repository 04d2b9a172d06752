//! How fast a body goes along a wall, given the angle θ between its move and head-on.
//!
//! The projection rule keeps sin θ of the speed. Round an end of radius r, θ itself grows as the
//! body moves: dθ/ds = sin θ / r over a wanted distance s. With x = tan(θ/2) that is dx/ds = x / r,
//! so x grows by the factor exp(s/r). At full speed θ simply grows by s/r.
//!
//! `libm` gives the same bits on every platform, which the standard library does not promise.

use crate::tolerance::SQUARE;

/// The plain projection rule, or full speed beyond some angle.
#[derive(Clone, Copy)]
pub struct SpeedRule {
    /// The angle from which full speed is kept, as tan(θ/2). Infinite for the plain rule.
    full_from: f64,
}

impl SpeedRule {
    #[inline]
    pub fn new(keep_speed_beyond: Option<f64>) -> Self {
        // A diagonal move is at 45° to a square wall, however the two were rounded.
        let full_from =
            keep_speed_beyond.map_or(f64::INFINITY, |angle| libm::tan(0.5 * angle) - SQUARE);
        Self { full_from }
    }

    #[inline]
    pub fn is_plain(self) -> bool {
        self.full_from == f64::INFINITY
    }

    #[inline]
    pub fn is_full(self, half_tan: f64) -> bool {
        half_tan >= self.full_from
    }

    /// Where tan(θ/2) gets to from `start` in a wanted distance of `radii`, going no further than 1.
    #[inline]
    pub fn turn(self, start: f64, radii: f64) -> f64 {
        let slowed = start * libm::exp(radii);
        if slowed <= self.full_from {
            return slowed.min(1.0);
        }
        let switch = start.max(self.full_from);
        let half_angle = libm::atan(switch) + 0.5 * (radii - libm::log(switch / start));
        if half_angle < std::f64::consts::FRAC_PI_4 { libm::tan(half_angle) } else { 1.0 }
    }

    /// The wanted distance, in radii, that takes tan(θ/2) from `start` to `end`.
    #[inline]
    pub fn cost(self, start: f64, end: f64) -> f64 {
        let switch = self.full_from.max(start).min(end);
        let at_full_speed =
            if switch < end { 2.0 * (libm::atan(end) - libm::atan(switch)) } else { 0.0 };
        libm::log(switch / start) + at_full_speed
    }
}
