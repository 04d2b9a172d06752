//! The first step of a tick: from an intent to a wanted move.

use bevy::app::RunFixedMainLoopSystems::{AfterFixedMainLoop, FixedMainLoop};
use bevy::prelude::*;
use collision::DVec2;
use level::Tuning;

use super::batches::for_each_body;
use super::body::{Body, Intent, WantedMove};
use super::clock::{FixedStep, TickLength};
use super::motion::{Motion, Push};
use super::teleport::Seen;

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
        // An idle body is left alone, so that it is not marked as changed.
        let is_idle =
            !intent.dash && !is_tilted(intent.direction.as_dvec2()) && motion.is_at_rest();
        let by = if is_idle { DVec2::ZERO } else { next_move(&mut motion, body, &intent, seconds) };
        if intent.dash {
            intent.dash = false;
        }
        wanted.set_if_neq(WantedMove(by));
    });
}

/// Advances steering, the dash and the knock-back by one tick, and returns the move that they add up to.
#[inline(never)]
fn next_move(motion: &mut Motion, tuning: &Tuning, intent: &Intent, seconds: f64) -> DVec2 {
    motion.forget_non_finite();
    steer(motion, tuning, intent.direction.as_dvec2(), seconds);
    let mut by = motion.velocity * seconds + dash(motion, tuning, intent.dash, seconds);
    if motion.knock != Push::default() {
        by += motion.knock.take_slowing(seconds);
    }
    by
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
/// Exclusive, like the sync beside it, which saves handing the tick to another thread and back.
pub fn clear_used_moves(world: &mut World, bodies: &mut QueryState<(&Seen, &mut WantedMove)>) {
    bodies.iter_mut(world).for_each(|(seen, mut wanted)| {
        if seen.wanted == wanted.last_changed() {
            wanted.set_if_neq(WantedMove::default());
        }
    });
}

/// Keeps a dash through frames with no fixed step, in which a game may write over it. It is not kept
/// past a step, so that one pressed during a pause is not made on resuming.
fn keep_dashes(
    step: Res<FixedStep>,
    mut bodies: Query<(&Intent, &mut Motion)>,
    mut is_any_owed: Local<bool>,
) {
    let has_stepped = step.current().is_some();
    if has_stepped && !*is_any_owed {
        return;
    }
    *is_any_owed = false;
    for (intent, mut motion) in &mut bodies {
        let is_owed = !has_stepped && (intent.dash || motion.is_dash_owed);
        *is_any_owed |= is_owed;
        if motion.is_dash_owed != is_owed {
            motion.is_dash_owed = is_owed;
        }
    }
}
