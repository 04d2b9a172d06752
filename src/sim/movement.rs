//! The first step of a tick: from an intent to a wanted move.

use bevy::prelude::*;
use collision::DVec2;
use level::Tuning;

use super::threads::for_each_body;
use super::{Body, Intent, Motion, WallslideSystems, WantedMove, order_systems};

/// Turns each body's [`Intent`] into a [`WantedMove`], with its speed, acceleration and dash.
#[derive(Default)]
pub struct MovementPlugin;

impl Plugin for MovementPlugin {
    fn build(&self, app: &mut App) {
        order_systems(app);
        app.add_systems(FixedUpdate, move_bodies.in_set(WallslideSystems::Move));
    }
}

fn move_bodies(
    time: Res<Time<Fixed>>,
    mut bodies: Query<(&Body, &mut Intent, &mut Motion, &mut WantedMove)>,
) {
    let seconds = time.timestep().as_secs_f64();
    for_each_body(&mut bodies, |(body, mut intent, mut motion, mut wanted)| {
        wanted.0 = motion.steer(body, *intent, seconds);
        if intent.dash {
            intent.dash = false;
        }
    });
}

impl Motion {
    /// Advances the velocity by one tick, and returns that tick's wanted move.
    #[inline]
    pub(crate) fn steer(&mut self, tuning: &Tuning, intent: Intent, seconds: f64) -> DVec2 {
        let stick = intent.direction.as_dvec2();
        let tilt = stick.length();
        // Also false for NaN, which normalising a zero vector gives.
        let (target, ramp_time) = if tilt > 0.0 && tilt.is_finite() {
            self.facing = stick / tilt;
            (self.facing * (tilt.min(1.0) * tuning.speed), tuning.acceleration_time)
        } else {
            (DVec2::ZERO, tuning.braking_time)
        };
        self.velocity = if ramp_time > 0.0 {
            let step = tuning.speed.max(self.velocity.length()) * seconds / ramp_time;
            self.velocity + (target - self.velocity).clamp_length_max(step)
        } else {
            target
        };
        self.velocity * seconds + if intent.dash { self.facing * tuning.dash } else { DVec2::ZERO }
    }
}
