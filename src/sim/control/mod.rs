//! Player movement: from an intent to a wanted move.

mod dashes;

use bevy::prelude::*;
use collision::DVec2;

pub use self::dashes::{PendingDashes, drop_paused_dashes, forget_dashes, keep_dashes};
use super::body::{Body, Intent, Motion, Movement, Position, TimedMove, WantedMove};
use super::clock::TickLength;

/// The player-movement system. It moves every other body too.
pub fn move_bodies(
    tick: TickLength,
    mut bodies: Query<(&Body, &Position, &mut Intent, &mut Motion, &mut WantedMove)>,
) {
    let seconds = tick.seconds();
    for (body, position, mut intent, mut stored, mut wanted) in &mut bodies {
        // A copy, so that an idle body is not marked as changed.
        let mut motion = *stored;
        motion.stop_if_teleported(position.0, body.radius());
        motion.forget_non_finite();

        if motion.is_stunned {
            (motion.velocity, motion.dash) = default();
        }
        let heeded = if motion.is_stunned { Intent::default() } else { *intent };
        let steering = steer(&mut motion, body, heeded.direction.as_dvec2(), seconds);
        let dash = dash(&mut motion, body, heeded.dash, seconds);
        let knock_back = motion.knock.take_slowing(seconds);
        motion.is_stunned &= motion.knock.seconds > 0.0;

        wanted.set_if_neq(WantedMove(steering + dash + knock_back));
        stored.set_if_neq(motion);
        if intent.dash {
            intent.dash = false;
        }
    }
}

/// Turns the body to face the stick, brings its velocity nearer to what the stick asks for, and returns
/// this tick's move at that velocity.
#[inline]
fn steer(motion: &mut Motion, movement: &Movement, stick: DVec2, seconds: f64) -> DVec2 {
    let mut target = DVec2::ZERO;
    let mut ramp_time = movement.braking_time;
    let tilt = stick.length();
    // NaN, which normalising a zero vector gives, counts as letting go.
    if tilt > 0.0 && tilt.is_finite() {
        motion.facing = stick / tilt;
        target = motion.facing * (tilt.min(1.0) * movement.speed);
        ramp_time = movement.acceleration_time;
    }
    if ramp_time > 0.0 {
        let most_change = movement.speed.max(motion.velocity.length()) * seconds / ramp_time;
        motion.velocity += (target - motion.velocity).clamp_length_max(most_change);
    } else {
        motion.velocity = target;
    }
    motion.velocity * seconds
}

/// Starts a dash if one is asked for, in place of any under way, and returns this tick's part of it.
#[inline]
fn dash(motion: &mut Motion, movement: &Movement, starts: bool, seconds: f64) -> DVec2 {
    if starts {
        motion.dash =
            TimedMove { left: motion.facing * movement.dash, seconds: movement.dash_time };
    }
    motion.is_dashing = starts || motion.dash.seconds > 0.0;
    if motion.is_dashing { motion.dash.take_evenly(seconds) } else { DVec2::ZERO }
}
