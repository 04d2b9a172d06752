//! A body's shape and the feel of its movement.

use collision::limits::Limit;
use collision::{OutOfRange, Shape};

/// A body's shape and the feel of its movement.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuning {
    /// The body's shape, in units.
    pub shape: Shape,
    /// Top speed, in units per second.
    pub speed: f64,
    /// Seconds from rest to top speed. Zero is instant.
    pub acceleration_time: f64,
    /// Seconds from top speed to rest. Zero is instant.
    pub braking_time: f64,
    /// The length of a dash, in units.
    pub dash: f64,
    /// Seconds that a dash lasts. Zero makes it in one tick.
    pub dash_time: f64,
    /// Ticks per second.
    pub tick_rate: f64,
    /// Degrees from head-on beyond which a wall costs no speed. `None` for the projection rule.
    pub keep_speed_beyond: Option<f64>,
}

impl Tuning {
    /// The range of [`speed`](Self::speed). With a dash, a tick's move stays within its limit.
    pub const SPEED: Limit = Limit::new(0.0, 5e6);
    /// The range of [`dash`](Self::dash).
    pub const DASH: Limit = Limit::new(0.0, 5e6);
    /// The range of the acceleration, braking and dash times.
    pub const RAMP_TIME: Limit = Limit::new(0.0, 60.0);
    /// The range of [`tick_rate`](Self::tick_rate).
    pub const TICK_RATE: Limit = Limit::new(1.0, 1000.0);
    /// The range of [`keep_speed_beyond`](Self::keep_speed_beyond).
    pub const ANGLE: Limit = Limit::new(0.0, 90.0);

    /// The default feel for a body of this shape, or a circle of this radius: 16 radii per second, and a dash
    /// of 10.
    pub fn new(shape: impl Into<Shape>) -> Self {
        let shape = shape.into();
        let radius = shape.inner_radius();
        Self {
            shape,
            speed: 16.0 * radius,
            acceleration_time: 0.0,
            braking_time: 0.0,
            dash: 10.0 * radius,
            dash_time: 0.0,
            tick_rate: 64.0,
            keep_speed_beyond: None,
        }
    }

    /// The body's radius, or half the shorter side of a box.
    pub fn radius(&self) -> f64 {
        self.shape.inner_radius()
    }

    /// Returns the tuning if its numbers are within their limits.
    pub fn checked(self) -> Result<Self, OutOfRange> {
        self.shape.checked()?;
        Self::SPEED.check("the speed", self.speed)?;
        Self::RAMP_TIME.check("acceleration_time", self.acceleration_time)?;
        Self::RAMP_TIME.check("braking_time", self.braking_time)?;
        Self::DASH.check("the dash", self.dash)?;
        Self::RAMP_TIME.check("dash_time", self.dash_time)?;
        Self::TICK_RATE.check("tick_rate", self.tick_rate)?;
        Self::ANGLE.check("keep_speed_beyond", self.keep_speed_beyond.unwrap_or_default())?;
        Ok(self)
    }
}

impl Default for Tuning {
    fn default() -> Self {
        Self::new(15.0)
    }
}
