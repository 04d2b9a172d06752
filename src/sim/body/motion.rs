//! What a body carries from one tick to the next.

use bevy::prelude::*;
use collision::motion::ColliderId;
use collision::{DVec2, Outcome, Slide};

use super::Body;

/// A timed move ends on a tick that it outlasts by less than this share, since tick lengths are rounded.
const LAST_TICK_MARGIN: f64 = 1e-3;

/// What a body carries from one tick to the next.
///
/// A body that is teleported further than its radius arrives at rest: it loses its velocity, its dash and
/// its knock-back.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Motion {
    /// What steering has built up, in units per second, less what walls have taken. With instant
    /// acceleration each tick replaces it, so push a body with [`knock_back`](Self::knock_back).
    pub velocity: DVec2,
    /// The unit direction last steered, which is the direction of a dash.
    pub facing: DVec2,
    /// How the last tick really moved the body, in units per second: for animation. It includes a dash
    /// and a knock-back, but not a teleport, a moving wall's push or one out of an overlap.
    pub achieved_velocity: DVec2,
    /// What is left of a dash.
    pub dash: TimedMove,
    /// Whether the body overlaps walls and has no room nearby, or is inside a solid with no way out.
    pub is_wedged: bool,
    pub(crate) knock: TimedMove,
    pub(crate) is_stunned: bool,
    pub(crate) is_dashing: bool,
    /// Where the last tick left the body. Teleports are found by this, and not by watching for writes, so
    /// that restoring a `Position` together with its `Motion` is not one.
    last_position: Option<DVec2>,
}

impl Default for Motion {
    fn default() -> Self {
        Self {
            velocity: DVec2::ZERO,
            facing: DVec2::X,
            achieved_velocity: DVec2::ZERO,
            dash: TimedMove::default(),
            is_wedged: false,
            knock: TimedMove::default(),
            is_stunned: false,
            is_dashing: false,
            last_position: None,
        }
    }
}

impl Motion {
    /// Pushes the body `by` a `Vec2` or `DVec2` over so many seconds, fast at first and slowing to
    /// nothing. It adds to steering and to any earlier knock-back, and walls take their part.
    pub fn knock_back(&mut self, by: impl Into<DVec2>, seconds: f64) {
        let knock = TimedMove { left: by.into(), seconds };
        if knock.is_finite() {
            self.knock.left += knock.left;
            self.knock.seconds = self.knock.seconds.max(seconds);
        } else {
            log::warn!("a knock-back by {} over {seconds} s is ignored", knock.left);
        }
    }

    /// A knock-back that takes the place of steering, and of any dash, until it is over.
    pub fn stun(&mut self, by: impl Into<DVec2>, seconds: f64) {
        self.knock_back(by, seconds);
        self.is_stunned = self.knock != TimedMove::default();
    }

    /// Ends any knock-back or stun at once.
    pub fn cancel_knock_back(&mut self) {
        (self.knock, self.is_stunned) = default();
    }

    /// Whether a [`stun`](Self::stun) has some time still to go.
    pub fn is_stunned(&self) -> bool {
        self.is_stunned
    }

    /// Call this along with a teleport that should not stop the body, as through a portal.
    pub fn keep_through_teleport(&mut self) {
        self.last_position = None;
    }

    /// Whether a knock-back has some distance still to go.
    pub fn is_knocked_back(&self) -> bool {
        self.knock.left != DVec2::ZERO
    }

    /// Whether the last tick was part of a dash.
    pub fn is_dashing(&self) -> bool {
        self.is_dashing
    }

    #[inline]
    pub(crate) fn stop_if_teleported(&mut self, position: DVec2, radius: f64) {
        if self.last_position.is_some_and(|last| last.distance_squared(position) > radius * radius)
        {
            *self = Self { facing: self.facing, last_position: Some(position), ..default() };
        }
    }

    /// One NaN would otherwise be carried for ever.
    #[inline]
    pub(crate) fn forget_non_finite(&mut self) {
        if !self.velocity.is_finite() {
            self.velocity = DVec2::ZERO;
        }
        if !self.facing.is_finite() {
            self.facing = DVec2::X;
        }
        for timed in [&mut self.dash, &mut self.knock] {
            if !timed.is_finite() {
                *timed = TimedMove::default();
            }
        }
    }

    /// Keeps what the walls have left after a move that took `seconds`. A dash loses nothing, so that a
    /// timed one ends where an instant one does.
    #[inline]
    pub(crate) fn apply_slide(&mut self, slide: &Slide<ColliderId>, body: &Body, seconds: f64) {
        let achieved = slide.position - (slide.start + slide.pushed_out);
        let has_moved = achieved.is_finite() && seconds > 0.0;
        self.achieved_velocity = if has_moved { achieved / seconds } else { DVec2::ZERO };
        self.is_wedged = slide.outcome.is_stuck();
        self.last_position = Some(slide.position);
        // Where walls cost no speed, the velocity stays pointed at the wall so that it stays whole.
        let keeps_speed = body.keep_speed_beyond.is_some() && slide.outcome != Outcome::Held;
        if !slide.holding().is_empty() && !keeps_speed {
            self.velocity = slide.velocity_left(self.velocity);
            if self.is_knocked_back() {
                self.knock.left = slide.velocity_left(self.knock.left);
            }
        }
    }
}

/// The rest of a move that is spread over some time.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TimedMove {
    /// How far it has still to go.
    pub left: DVec2,
    /// How long that will take.
    pub seconds: f64,
}

impl TimedMove {
    fn is_finite(&self) -> bool {
        self.left.is_finite() && self.seconds.is_finite()
    }

    /// One tick's part, at an even speed.
    pub(crate) fn take_evenly(&mut self, tick: f64) -> DVec2 {
        self.take(tick, |time_used| time_used)
    }

    /// One tick's part, at a speed that falls evenly to zero. The distance left then goes as the
    /// square of the time left, at any tick rate.
    pub(crate) fn take_slowing(&mut self, tick: f64) -> DVec2 {
        self.take(tick, |time_used| 1.0 - (1.0 - time_used) * (1.0 - time_used))
    }

    /// `share` turns a share of the time that is left into a share of the distance.
    #[inline]
    fn take(&mut self, tick: f64, share: impl Fn(f64) -> f64) -> DVec2 {
        if self.seconds <= tick * (1.0 + LAST_TICK_MARGIN) {
            return std::mem::take(self).left;
        }
        let part = self.left * share(tick / self.seconds);
        self.left -= part;
        self.seconds -= tick;
        part
    }
}
