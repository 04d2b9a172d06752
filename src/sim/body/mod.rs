//! A body, and the components that it carries.

mod filter;
mod intent;
mod last_move;
mod motion;
mod position;
mod touching;
mod transform;

use bevy::prelude::*;
use collision::{DVec2, Mover, Shape};
use level::Tuning;

pub use self::filter::{
    CollisionFilter, CollisionFilterItem, CollisionLayers, IgnoreLayers, IgnoredByMovingWalls,
    Pushable, Solid, layers_of,
};
pub use self::intent::{Intent, WantedMove};
pub use self::last_move::{KnownGround, LastMove};
pub use self::motion::{Motion, TimedMove};
pub use self::position::Position;
pub use self::touching::{EntityList, Touching};
pub use self::transform::{
    DrawOnlyTransform, PlacedBody, PlacedBodyItem, TransformRecord, apply_late_writes,
    sync_child_bodies, sync_root_bodies,
};
use super::spawn_order::SpawnOrder;

pub fn plugin(app: &mut App) {
    app.add_observer(transform::place_new_body);
    app.register_type::<(Body, Position, Intent, Motion, WantedMove, Touching)>();
    app.register_type::<(Solid, Pushable, CollisionLayers, IgnoreLayers, IgnoredByMovingWalls)>();
    app.register_type::<(DrawOnlyTransform, TransformRecord, LastMove)>();
}

/// A body: its shape, and how it moves. Change either at any time.
///
/// ```
/// # use wallslide::prelude::*;
/// let rogue = Body::new(12.0).with_speed(300.0).with_dash(160.0).with_dash_time(0.15);
/// let knight = Body::new(Shape::rounded([14.0, 10.0], 3.0)).with_offset([0.0, -8.0]);
/// ```
///
/// The shape keeps to the world's axes, however the `Transform` is turned. One that grows into a wall is moved
/// clear or, with no room, is [wedged](Motion::is_wedged).
///
/// [`Position`] is where a body is in the world, and its `Transform` shows that. Spawn it with either,
/// and write either to teleport it:
///
/// - If you write the `Position`, the body is there, whatever you do to the `Transform`.
/// - Otherwise, the body goes to the `Transform`'s x if you change x, and to its y if you change y.
///   [`DrawOnlyTransform`] turns this off.
/// - If it has a parent that moves, it is taken along. Its shape is not scaled.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[require(
    Transform,
    Position,
    Intent,
    Motion,
    WantedMove,
    Touching,
    TransformRecord,
    LastMove,
    SpawnOrder
)]
#[non_exhaustive]
pub struct Body {
    /// A circle, a capsule or a box.
    pub shape: Shape,
    /// From its `Transform` to the shape's centre, along the world's axes.
    pub offset: DVec2,
    /// How it accelerates and dashes.
    #[deref]
    pub movement: Movement,
}

/// How a [`Body`] turns its [`Intent`] into a move.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Movement {
    /// Top speed, in units per second.
    pub speed: f64,
    /// Seconds from rest to top speed. Zero is instant.
    pub acceleration_time: f64,
    /// Seconds from top speed to rest. Zero is instant.
    pub braking_time: f64,
    /// The length of a dash.
    pub dash: f64,
    /// Seconds that a dash lasts. Zero makes it in one tick.
    pub dash_time: f64,
    /// Degrees from head-on beyond which a wall costs no speed. With `None`, every wall takes its share.
    pub keep_speed_beyond: Option<f64>,
}

/// The player of a level. Ticks run at the app's own rate, so the level's `tick_rate` is left out.
impl From<Tuning> for Body {
    fn from(tuning: Tuning) -> Self {
        let Tuning {
            speed,
            acceleration_time,
            braking_time,
            dash,
            dash_time,
            keep_speed_beyond,
            ..
        } = tuning;
        let movement =
            Movement { speed, acceleration_time, braking_time, dash, dash_time, keep_speed_beyond };
        Self { shape: tuning.shape, offset: DVec2::ZERO, movement }
    }
}

impl Default for Body {
    fn default() -> Self {
        Tuning::default().into()
    }
}

impl Body {
    /// A circle of this radius, or a body of this [`Shape`]. It goes 16 [radii](Self::radius) per second, and
    /// dashes 10.
    pub fn new(shape: impl Into<Shape>) -> Self {
        Tuning::new(shape).into()
    }

    /// A circle's radius, or half the shorter side of a box.
    #[inline]
    pub fn radius(&self) -> f64 {
        self.shape.inner_radius()
    }

    /// Puts the shape this far from the `Transform`, such as at a sprite's feet.
    #[must_use]
    pub fn with_offset(mut self, offset: impl Into<DVec2>) -> Self {
        self.offset = offset.into();
        self
    }

    /// Sets the top speed.
    #[must_use]
    pub fn with_speed(mut self, units_per_second: f64) -> Self {
        self.speed = units_per_second;
        self
    }

    /// Sets the time from rest to top speed.
    #[must_use]
    pub fn with_acceleration_time(mut self, seconds: f64) -> Self {
        self.acceleration_time = seconds;
        self
    }

    /// Sets the time from top speed to rest.
    #[must_use]
    pub fn with_braking_time(mut self, seconds: f64) -> Self {
        self.braking_time = seconds;
        self
    }

    /// Sets how far a dash goes.
    #[must_use]
    pub fn with_dash(mut self, length: f64) -> Self {
        self.dash = length;
        self
    }

    /// Sets how long a dash lasts. Zero makes it in one tick.
    #[must_use]
    pub fn with_dash_time(mut self, seconds: f64) -> Self {
        self.dash_time = seconds;
        self
    }

    /// Sets the angle from head-on beyond which a wall costs no speed.
    #[must_use]
    pub fn with_keep_speed_beyond(mut self, degrees: f64) -> Self {
        self.keep_speed_beyond = Some(degrees);
        self
    }

    /// The mover that slides as this body does, for the functions of [`collision`].
    #[inline]
    pub fn mover(&self) -> Mover {
        let mover = Mover::new(self.shape);
        self.keep_speed_beyond
            .map_or(mover, |degrees| mover.keep_speed_beyond_radians(degrees.to_radians()))
    }

    /// Multiplies its size, its speed and its dash, to suit a level that is scaled.
    pub(crate) fn scale(&mut self, factor: f64) {
        self.shape = self.shape.scaled(factor);
        self.speed *= factor;
        self.dash *= factor;
    }
}
