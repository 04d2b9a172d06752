//! The first step of a tick: from an intent to a wanted move.

use bevy::app::RunFixedMainLoopSystems::{AfterFixedMainLoop, FixedMainLoop};
use bevy::prelude::*;
use collision::DVec2;
use level::Tuning;

use super::batches::for_each_body;
use super::body::{Body, Intent, WantedMove};
use super::clock::{FixedStep, TickLength};
use super::motion::{Motion, Push};
use super::path::LastMove;

pub fn plugin(app: &mut App) {
    app.add_systems(RunFixedMainLoop, keep_dashes.after(FixedMainLoop).before(AfterFixedMainLoop));
}

/// The player-movement system. It moves every other body too.
pub fn move_bodies(
    tick: TickLength,
    mut bodies: Query<(&Body, &mut Intent, &mut Motion, &mut WantedMove)>,
) {
    let seconds = tick.seconds();
    for_each_body(&mut bodies, |(body, mut intent, mut motion, mut wanted)| {
        let mut by = DVec2::ZERO;
        // An idle body is left alone, so that it is not marked as changed.
        if intent.dash || is_tilted(intent.direction.as_dvec2()) || !motion.is_at_rest() {
            let motion = &mut *motion;
            motion.forget_non_finite();
            steer(motion, body, intent.direction.as_dvec2(), seconds);
            by = motion.velocity * seconds + dash(motion, body, intent.dash, seconds);
            if motion.knock != Push::default() {
                by += motion.knock.take_slowing(seconds);
            }
        }
        if intent.dash {
            intent.dash = false;
        }
        wanted.set_if_neq(WantedMove(by));
    });
}

/// Starts a dash if one is asked for, in place of any under way, and returns this tick's part of it.
#[inline]
fn dash(motion: &mut Motion, tuning: &Tuning, is_asked: bool, seconds: f64) -> DVec2 {
    let starts = is_asked || motion.is_dash_owed;
    if starts {
        motion.dash = Push { left: motion.facing * tuning.dash, seconds: tuning.dash_time };
    }
    motion.is_dash_owed = false;
    motion.is_dashing = starts || motion.dash.seconds > 0.0;
    if motion.is_dashing { motion.dash.take_evenly(seconds) } else { DVec2::ZERO }
}

/// Turns the body to face the stick, and brings its velocity one tick nearer to what that asks for.
#[inline]
fn steer(motion: &mut Motion, tuning: &Tuning, stick: DVec2, seconds: f64) {
    let mut target = DVec2::ZERO;
    let mut ramp_time = tuning.braking_time;
    if is_tilted(stick) {
        let tilt = stick.length();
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

/// NaN, which normalising a zero vector gives, counts as letting go.
#[inline]
fn is_tilted(stick: DVec2) -> bool {
    let squared = stick.length_squared();
    squared > 0.0 && squared.is_finite()
}

/// So that a body which [`move_bodies`] passes over stops, and does not repeat its last move.
pub fn clear_used_moves(mut bodies: Query<(&LastMove, &mut WantedMove)>) {
    bodies.iter_mut().for_each(|(last_move, mut wanted)| {
        if last_move.wanted_changed == Some(wanted.last_changed()) {
            wanted.set_if_neq(WantedMove::default());
        }
    });
}

/// Keeps a dash through frames with no fixed step, in which a game may write over it. It is not kept
/// past a step, so that one pressed during a pause is not made on resuming.
fn keep_dashes(step: Res<FixedStep>, mut bodies: Query<(&Intent, &mut Motion)>) {
    let has_stepped = step.current().is_some();
    for (intent, mut motion) in &mut bodies {
        let is_owed = !has_stepped && (intent.dash || motion.is_dash_owed);
        if motion.is_dash_owed != is_owed {
            motion.is_dash_owed = is_owed;
        }
    }
}
