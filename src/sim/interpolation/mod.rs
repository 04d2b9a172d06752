//! Draws bodies, projectiles and moving walls part of the way along their last tick's move. Nothing else smooths a
//! `Transform`.

use bevy::prelude::*;

use super::body::PlacedBody;
use super::clock::FixedStep;
use super::hits::{LastFlight, Projectile, draw_at};
use super::walls::{DrivenWalls, MovingWalls};

pub fn plugin(app: &mut App) {
    app.register_type::<NoEasing>();
}

/// This entity is drawn where the last tick left it, and is not interpolated.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct NoEasing;

pub fn interpolate_bodies(
    time: Res<Time<Fixed>>,
    step: Res<FixedStep>,
    mut bodies: Query<PlacedBody, Without<NoEasing>>,
) {
    let share = time.overstep_fraction_f64().min(1.0);
    for mut body in &mut bodies {
        body.apply_writes(&step);
        let offset = body.last_move.path.interpolation_offset(step.latest, share);
        body.draw_at(body.position.0 + offset);
    }
}

pub fn interpolate_walls(
    time: Res<Time<Fixed>>,
    step: Res<FixedStep>,
    mut groups: Query<DrivenWalls, (With<MovingWalls>, Without<NoEasing>)>,
) {
    for mut group in &mut groups {
        group.draw_at(group.interpolated(step.latest, time.overstep_fraction_f64()));
    }
}

pub fn interpolate_projectiles(
    time: Res<Time<Fixed>>,
    step: Res<FixedStep>,
    mut projectiles: Query<(&Projectile, &LastFlight, &mut Transform), Without<NoEasing>>,
) {
    let share = time.overstep_fraction_f64().min(1.0);
    for (projectile, flight, mut transform) in &mut projectiles {
        draw_at(&mut transform, flight.interpolated(projectile.position, step.latest, share));
    }
}
