//! A body's components.

use bevy::prelude::*;
use collision::{DVec2, OutOfRange, Slide};
use level::Tuning;

/// A round body, with its size and the feel of its movement. Change them at any time.
///
/// Spawn it with a `Transform` or a [`Position`], and write either one to teleport it. Both are in
/// world space, so give a body no parent. Ticks run at the app's `Time<Fixed>` rate, whatever
/// [`Tuning::tick_rate`] says.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[require(Transform, Position, Intent, Motion, WantedMove, Interpolation)]
pub struct Body(pub Tuning);

impl Body {
    /// A body of this radius, with the default feel for its size.
    pub fn new(radius: f64) -> Self {
        Self(Tuning::for_radius(radius))
    }
}

/// Where a body's centre is after the last tick. Its `Transform` is eased between ticks; this is not.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct Position(pub DVec2);

/// What a body is trying to do. Write it from input or AI, in any schedule.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Intent {
    /// The way to go. A length of 1 or more is top speed, so diagonals are no faster.
    pub direction: Vec2,
    /// Set this to dash. The tick that makes the dash clears it.
    pub dash: bool,
}

impl Intent {
    /// Heading this way, without a dash.
    pub fn towards(direction: Vec2) -> Self {
        Self { direction, dash: false }
    }
}

/// What a body carries from one tick to the next.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// In units a second, less what walls have taken. With instant tuning, each tick replaces it.
    pub velocity: DVec2,
    /// The unit direction last steered, which is the way a dash goes.
    pub facing: DVec2,
    pub(crate) is_wedged: bool,
    /// Whether the last move was past the limits, so that it is warned of once.
    pub(crate) is_refused: bool,
}

impl Default for Motion {
    fn default() -> Self {
        Self { velocity: DVec2::ZERO, facing: DVec2::X, is_wedged: false, is_refused: false }
    }
}

/// This tick's move, before walls. To push a body, or to move it by rules of your own, change this
/// between [`Move`](crate::WallslideSystems::Move) and [`Slide`](crate::WallslideSystems::Slide).
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct WantedMove(pub DVec2);

/// Add this to a body to learn how its last move went, and to have the gizmos draw that.
///
/// [`WallQuery::entity`](crate::WallQuery::entity) finds the walls named.
#[derive(Component, Clone, Debug, Default, Deref)]
#[non_exhaustive]
pub struct SlideReport {
    /// The path, the contacts and the outcome.
    #[deref]
    pub slide: Slide,
    /// Why the body was not moved, if its position, radius or move was past the limits.
    pub error: Option<OutOfRange>,
}

/// What easing a body's `Transform` between ticks needs.
#[derive(Component, Default)]
pub struct Interpolation {
    /// The position before the last tick.
    pub(super) previous: DVec2,
    /// The position after it.
    current: DVec2,
    /// What was last put in the `Transform`.
    pub(super) written: Vec2,
}

impl Interpolation {
    /// If someone else has moved the `Transform` or the `Position`, the body is there at once.
    #[inline]
    pub fn notice_teleport(&mut self, transform: &Transform, position: &mut Mut<Position>) {
        let place = transform.translation.truncate();
        if place != self.written {
            position.0 = place.as_dvec2();
            self.written = place;
        }
        if position.0 != self.current {
            self.ease(position.0, position.0);
        }
    }

    #[inline]
    pub fn ease(&mut self, previous: DVec2, current: DVec2) {
        self.previous = previous;
        self.current = current;
    }
}
