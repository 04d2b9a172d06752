//! The bodies of a level besides the player.

use collision::limits::{COORDINATE, Limit, RADIUS};
use collision::{DVec2, Layers, OutOfRange, Shape};

use crate::Tuning;

/// The most bodies that a level may have.
pub const MAX_BODIES: usize = 10_000;

/// A body that is solid to the player and to the others.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub struct LevelBody {
    /// Where its centre starts.
    pub start: DVec2,
    /// Its shape.
    pub shape: Shape,
    /// Units per second, for any steering that has no velocity of its own.
    pub speed: f64,
    /// Whether other bodies can push it.
    pub is_pushable: bool,
    /// The layers whose walls it passes through.
    pub ignores: Layers,
    /// What it does by itself.
    pub steering: Steering,
    /// Whether its touch sends the player back to the start.
    pub is_hazard: bool,
    /// What makes it a turret.
    pub gun: Option<Gun>,
}

/// Fires shots that send the player back to the start. They pass over water, and any wall or body stops them.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Gun {
    /// That of each shot, in units per second.
    pub velocity: DVec2,
    /// The seconds from one shot to the next.
    pub every: f64,
}

impl Gun {
    /// The range of [`every`](Self::every).
    pub const EVERY: Limit = Limit::new(0.1, 1e6);

    /// The gun with this velocity, and so many seconds between shots.
    pub fn new(velocity: DVec2, every: f64) -> Self {
        Self { velocity, every }
    }
}

/// What a [`LevelBody`] does by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Steering {
    /// Nothing.
    #[default]
    Still,
    /// It keeps going in one direction.
    Straight {
        /// Units per second.
        velocity: DVec2,
    },
    /// It heads for a point, and stops there.
    GoTo {
        /// The point.
        point: DVec2,
    },
    /// It heads for the player.
    Chase,
    /// It picks a new direction about once a second.
    Wander,
}

impl LevelBody {
    /// One that stands still and cannot be pushed, with the default speed for its size.
    pub fn new(start: DVec2, shape: impl Into<Shape>) -> Self {
        let Tuning { shape, speed, .. } = Tuning::new(shape);
        Self {
            start,
            shape,
            speed,
            is_pushable: false,
            ignores: Layers::NONE,
            steering: Steering::Still,
            is_hazard: false,
            gun: None,
        }
    }

    /// Returns the body if its numbers are within their limits.
    pub fn checked(self) -> Result<Self, OutOfRange> {
        COORDINATE.check_point("a coordinate of a body's start", self.start)?;
        if self.shape.is_circle() {
            RADIUS.check("a body's radius", self.shape.inner_radius())?;
        }
        self.shape.checked()?;
        Tuning::SPEED.check("a body's speed", self.speed)?;
        let limit = Limit::new(-Tuning::SPEED.max, Tuning::SPEED.max);
        if let Some(gun) = self.gun {
            limit.check_point("a part of a shot's velocity", gun.velocity)?;
            Gun::EVERY.check("the time between shots", gun.every)?;
        }
        match self.steering {
            Steering::Straight { velocity } => {
                limit.check_point("a part of a body's velocity", velocity)?;
            }
            Steering::GoTo { point } => {
                COORDINATE.check_point("a coordinate of a body's point", point)?;
            }
            Steering::Still | Steering::Chase | Steering::Wander => {}
        }
        Ok(self)
    }

    pub(crate) fn scale(&mut self, factor: f64) {
        self.start *= factor;
        self.shape = self.shape.scaled(factor);
        self.speed *= factor;
        if let Some(gun) = &mut self.gun {
            gun.velocity *= factor;
        }
        match &mut self.steering {
            Steering::Straight { velocity: vector } | Steering::GoTo { point: vector } => {
                *vector *= factor
            }
            Steering::Still | Steering::Chase | Steering::Wander => {}
        }
    }
}
