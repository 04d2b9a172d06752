//! What a body carries from one tick to the next.

use bevy::prelude::*;
use collision::{DVec2, Outcome, Slide};
use level::Tuning;

/// A push ends on a tick that it outlasts by less than this share, since tick lengths are rounded.
const LAST_TICK_MARGIN: f64 = 1e-3;

/// What a body carries from one tick to the next.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Motion {
    /// What steering has built up, in units a second, less what walls have taken. With instant
    /// tuning each tick replaces it, so push a body with [`knock_back`](Self::knock_back).
    pub velocity: DVec2,
    /// The unit direction last steered, which is the way a dash goes.
    pub facing: DVec2,
    /// How the last tick really moved the body, in units a second: for animation. It includes a dash
    /// and a knock-back, but not a teleport, a moving wall's push or one out of an overlap.
    pub achieved_velocity: DVec2,
    pub(crate) dash: Push,
    pub(crate) knock: Push,
    pub(crate) is_dashing: bool,
    /// Whether a dash was asked for in a frame with no tick.
    pub(crate) is_dash_owed: bool,
    pub(crate) is_wedged: bool,
    /// Whether the last move was past the limits, so that it is warned of once.
    pub(crate) is_refused: bool,
}

impl Default for Motion {
    fn default() -> Self {
        Self {
            velocity: DVec2::ZERO,
            facing: DVec2::X,
            achieved_velocity: DVec2::ZERO,
            dash: Push::default(),
            knock: Push::default(),
            is_dashing: false,
            is_dash_owed: false,
            is_wedged: false,
            is_refused: false,
        }
    }
}

impl Motion {
    /// Pushes the body `by` a `Vec2` or `DVec2` over so many seconds, fast at first and slowing to
    /// nothing. It adds to steering and to any earlier knock-back, and walls take their part.
    pub fn knock_back(&mut self, by: impl Into<DVec2>, seconds: f64) {
        let knock = Push { left: by.into(), seconds };
        if knock.is_finite() {
            self.knock.left += knock.left;
            self.knock.seconds = self.knock.seconds.max(seconds);
        } else {
            log::warn!("a knock-back by {} over {seconds} s is ignored", knock.left);
        }
    }

    /// Whether a knock-back has some way still to go.
    pub fn is_knocked_back(&self) -> bool {
        self.knock.left != DVec2::ZERO
    }

    /// Whether the last tick was part of a dash.
    pub fn is_dashing(&self) -> bool {
        self.is_dashing
    }

    /// One NaN would otherwise be carried for ever.
    #[inline]
    pub(super) fn forget_non_finite(&mut self) {
        // One test nearly always does for all, since a sum is finite only if each part is.
        let sum = self.velocity + self.facing + self.dash.left + self.knock.left;
        if (sum.element_sum() + self.dash.seconds + self.knock.seconds).is_finite() {
            return;
        }
        if !self.velocity.is_finite() {
            self.velocity = DVec2::ZERO;
        }
        if !self.facing.is_finite() {
            self.facing = DVec2::X;
        }
        for push in [&mut self.dash, &mut self.knock] {
            if !push.is_finite() {
                *push = Push::default();
            }
        }
    }

    /// Whether a tick with no intent would neither move the body nor change this.
    #[inline]
    pub(super) fn is_at_rest(&self) -> bool {
        self.velocity == DVec2::ZERO
            && self.facing.is_finite()
            && self.dash == Push::default()
            && self.knock == Push::default()
            && !self.is_dashing
            && !self.is_dash_owed
    }

    /// Whether [`take_in`](Self::take_in) may change anything.
    #[inline]
    pub(super) fn is_outdated_by(&self, slide: &Slide) -> bool {
        slide.wanted != DVec2::ZERO
            || !slide.path().is_empty()
            || self.achieved_velocity != DVec2::ZERO
            || self.is_refused
            || self.is_wedged != (slide.outcome == Outcome::Wedged)
    }

    /// Keeps what is left after a move that took `seconds`. A dash loses nothing, so that a timed one
    /// ends where an instant one does.
    #[inline]
    pub(super) fn take_in(&mut self, slide: &Slide, tuning: &Tuning, seconds: f64) {
        let achieved = slide.position - (slide.start + slide.pushed_out);
        let has_moved = achieved.is_finite() && seconds > 0.0;
        self.achieved_velocity = if has_moved { achieved / seconds } else { DVec2::ZERO };
        self.is_refused = false;
        self.is_wedged = slide.outcome == Outcome::Wedged;
        // Where walls cost no speed, the velocity stays pointed at the wall so that it stays whole.
        let keeps_speed = tuning.keep_speed_beyond.is_some() && slide.outcome != Outcome::Held;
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
pub struct Push {
    pub left: DVec2,
    pub seconds: f64,
}

impl Push {
    pub fn is_finite(&self) -> bool {
        self.left.is_finite() && self.seconds.is_finite()
    }

    /// One tick's part, at an even speed.
    pub(super) fn take_evenly(&mut self, tick: f64) -> DVec2 {
        self.take(tick, tick / self.seconds)
    }

    /// One tick's part, at a speed that falls evenly to zero. The distance left then goes as the
    /// square of the time left, at any tick rate.
    pub(super) fn take_slowing(&mut self, tick: f64) -> DVec2 {
        let time_kept = 1.0 - tick / self.seconds;
        self.take(tick, 1.0 - time_kept * time_kept)
    }

    fn take(&mut self, tick: f64, share: f64) -> DVec2 {
        if self.seconds <= tick * (1.0 + LAST_TICK_MARGIN) {
            return std::mem::take(self).left;
        }
        let part = self.left * share;
        self.left -= part;
        self.seconds -= tick;
        part
    }
}
