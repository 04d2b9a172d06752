//! The whole of a body's last move, for those who ask.

use bevy::prelude::*;
use collision::{Contact, DVec2, Leg, OutOfRange, Slide};

use crate::sim::body::{Body, Intent, Motion};
use crate::sim::clock::TickLength;
use crate::sim::walls::WallRef;

/// Add this to a body to learn how its last move went, and to have the gizmos draw that.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Deref)]
#[reflect(Component, Debug, Default)]
#[non_exhaustive]
pub struct SlideReport {
    /// The path, the contacts and the outcome.
    #[deref]
    #[reflect(ignore)]
    pub slide: Slide<WallRef>,
    /// The move that its [`Intent`] asked for. It differs from the `wanted` one while the body is still speeding up or turning.
    pub asked: DVec2,
    /// Why the body was not moved, if its position, shape or move was past the limits.
    #[reflect(ignore)]
    pub error: Option<OutOfRange>,
    /// How far [`MovingWalls`](crate::MovingWalls) pushed the body, before its own move began.
    pub carried: DVec2,
    /// Where they pressed on it. Empty if they pushed it only through other bodies.
    #[reflect(ignore)]
    pub pushes: Vec<Contact<WallRef>>,
}

impl SlideReport {
    /// [`Slide::path`]. Without this, the `path` of Bevy's reflection would hide it.
    pub fn path(&self) -> &[Leg<WallRef>] {
        self.slide.path()
    }

    /// How far it went, as a share of the move that was [`asked`](Self::asked) for.
    pub fn share_achieved(&self) -> f64 {
        let share = self.wanted.length() / self.asked.length();
        self.speed_kept() * if share.is_finite() { share } else { 1.0 }
    }
}

pub fn note_asked_moves(
    tick: TickLength,
    mut bodies: Query<(&Body, &Intent, &Motion, &mut SlideReport)>,
) {
    for (body, intent, motion, mut report) in &mut bodies {
        let stride = body.speed * tick.seconds();
        let steered = intent.direction.as_dvec2().clamp_length_max(1.0) * stride;
        let is_thrown = motion.is_dashing()
            || motion.is_knocked_back()
            || report.wanted.length() > 1.001 * stride;
        let has_inertia = body.acceleration_time > 0.0 || body.braking_time > 0.0;
        let is_steered = steered.is_finite() && steered != DVec2::ZERO;
        if has_inertia && is_steered && !is_thrown {
            report.asked = steered;
        }
    }
}
