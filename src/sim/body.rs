//! A body's components.

use bevy::prelude::*;
use collision::{Contact, DVec2, Leg, OutOfRange, Slide};
use level::Tuning;

use super::contacts::Touching;
use super::motion::Motion;
use super::path::LastMove;
use super::teleport::{Seen, Synced, place_new_body};
use super::turns::Turn;
use super::walls::Neighbourhood;

/// A round body, with its size and the feel of its movement. Change them at any time.
///
/// ```
/// # use wallslide::prelude::*;
/// let rogue = Body::new(12.0).with_speed(300.0).with_dash(160.0).with_dash_time(0.15);
/// ```
///
/// [`Position`] is where a body is, and its `Transform` shows that. Both are in world space, so give
/// a body no parent. Spawn it with either, and write either to teleport it:
///
/// - If you write the `Position`, the body is there, whatever you do to the `Transform`.
/// - Otherwise, the body goes to the `Transform`'s x if you change x, and to its y if you change y.
///   [`DrawOnlyTransform`](crate::DrawOnlyTransform) turns this off.
///
/// Ticks run at the app's `Time<Fixed>` rate, whatever [`Tuning::tick_rate`] says.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[require(Transform, Position, Intent, Motion, WantedMove, Touching)]
#[require(Synced, Seen, LastMove, Neighbourhood, Turn)]
#[component(on_add = place_new_body)]
pub struct Body(pub Tuning);

impl Body {
    /// A body of this radius, with the default feel for its size.
    pub fn new(radius: f64) -> Self {
        Self(Tuning::for_radius(radius))
    }

    /// Sets the top speed.
    #[must_use]
    pub fn with_speed(mut self, units_a_second: f64) -> Self {
        self.speed = units_a_second;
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
}

/// Where a body's centre is after the last tick. Its `Transform` is eased between ticks; this is not.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Position(pub DVec2);

impl Position {
    /// At this `Vec2`, `DVec2` or `[f64; 2]`.
    pub fn new(centre: impl Into<DVec2>) -> Self {
        Self(centre.into())
    }
}

impl From<Vec2> for Position {
    fn from(centre: Vec2) -> Self {
        Self::new(centre)
    }
}

impl From<Position> for DVec2 {
    fn from(position: Position) -> Self {
        position.0
    }
}

/// What a body is trying to do. Write it from input or AI, in any schedule. Without one, a body
/// stands still.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Intent {
    /// The way to go. A length of 1 or more is top speed, so diagonals are no faster.
    pub direction: Vec2,
    /// Set this to dash. The tick that starts the dash clears it. One frame is enough: if no tick
    /// falls in that frame, the dash waits for the next, whatever is written here meanwhile.
    pub dash: bool,
}

impl Intent {
    /// Heading this way, without a dash.
    pub fn towards(direction: Vec2) -> Self {
        Self { direction, dash: false }
    }

    /// Sets whether to dash.
    #[must_use]
    pub fn with_dash(mut self, dash: bool) -> Self {
        self.dash = dash;
        self
    }
}

/// This tick's move, before walls. To move a body by rules of your own, change this between
/// [`Move`](crate::WallslideSystems::Move) and [`Slide`](crate::WallslideSystems::Slide).
///
/// Each tick starts by clearing one that has been used. With [`SlidePlugin`](crate::SlidePlugin)
/// alone, it lasts until you change it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct WantedMove(pub DVec2);

impl WantedMove {
    /// By this `Vec2`, `DVec2` or `[f64; 2]`.
    pub fn new(by: impl Into<DVec2>) -> Self {
        Self(by.into())
    }
}

impl From<Vec2> for WantedMove {
    fn from(by: Vec2) -> Self {
        Self::new(by)
    }
}

impl std::ops::AddAssign<Vec2> for WantedMove {
    fn add_assign(&mut self, by: Vec2) {
        self.0 += by.as_dvec2();
    }
}

/// Add this to a body to learn how its last move went, and to have the gizmos draw that.
///
/// [`WallQuery::entity`](crate::WallQuery::entity) finds the walls named, and
/// [`BodyQuery::entity`](crate::BodyQuery::entity) the bodies.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Deref)]
#[reflect(Component, Debug, Default)]
#[non_exhaustive]
pub struct SlideReport {
    /// The path, the contacts and the outcome.
    #[deref]
    #[reflect(ignore)]
    pub slide: Slide,
    /// Why the body was not moved, if its position, radius or move was past the limits.
    #[reflect(ignore)]
    pub error: Option<OutOfRange>,
    /// How far [`MovingWalls`](crate::MovingWalls) pushed the body, before its own move began.
    pub carried: DVec2,
    /// Where they pressed on it. None, if they pushed it only through other bodies.
    #[reflect(ignore)]
    pub pushes: Vec<Contact>,
}

impl SlideReport {
    /// [`Slide::path`]. Without this, the `path` of Bevy's reflection would hide it.
    pub fn path(&self) -> &[Leg] {
        self.slide.path()
    }
}
