//! The first step of a tick: from an intent to a wanted move.

use bevy::prelude::*;
use collision::DVec2;
use level::Tuning;

use super::batches::for_each_body;
use super::body::{Body, Intent, Motion, WantedMove};

/// The player-movement system. It moves every other body too.
pub fn move_bodies(
    time: Res<Time<Fixed>>,
    mut bodies: Query<(&Body, &mut Intent, &mut Motion, &mut WantedMove)>,
) {
    let seconds = time.timestep().as_secs_f64();
    for_each_body(&mut bodies, |(body, mut intent, mut motion, mut wanted)| {
        steer(&mut motion, body, intent.direction.as_dvec2(), seconds);
        let mut dash = DVec2::ZERO;
        if intent.dash {
            dash = motion.facing * body.dash;
            intent.dash = false;
        }
        wanted.0 = motion.velocity * seconds + dash;
    });
}

/// Turns the body to face the stick, and brings its velocity one tick nearer to what that asks for.
#[inline]
fn steer(motion: &mut Motion, tuning: &Tuning, stick: DVec2, seconds: f64) {
    let tilt = stick.length();
    let mut target = DVec2::ZERO;
    let mut ramp_time = tuning.braking_time;
    // NaN, which normalising a zero vector gives, counts as letting go.
    if tilt > 0.0 && tilt.is_finite() {
        motion.facing = stick / tilt;
        target = motion.facing * (tilt.min(1.0) * tuning.speed);
        ramp_time = tuning.acceleration_time;
    }
    if ramp_time > 0.0 {
        let most_change = tuning.speed.max(motion.velocity.length()) * seconds / ramp_time;
        motion.velocity += (target - motion.velocity).clamp_length_max(most_change);
    } else {
        motion.velocity = target;
    }
}
