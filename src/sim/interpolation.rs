//! Draws each body along the path of its last tick.

use bevy::prelude::*;

use super::batches::for_each_body;
use super::body::{Body, Position};
use super::clock::FixedStep;
use super::path::LastMove;
use super::teleport::DrawnBody;

/// This body's `Transform` is its [`Position`] after the last tick, and is not eased between ticks.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct NoEasing;

pub fn interpolate(
    time: Res<Time<Fixed>>,
    step: Res<FixedStep>,
    mut bodies: Query<(&Position, &LastMove, DrawnBody), (With<Body>, Without<NoEasing>)>,
) {
    let share = time.overstep_fraction_f64().min(1.0);
    for_each_body(&mut bodies, |(position, last_move, mut drawn)| {
        if drawn.is_settled(position.0) {
            drawn.draw_at(last_move.eased(position.0, step.latest, share));
        } else {
            drawn.leave_to_next_sync();
        }
    });
}
