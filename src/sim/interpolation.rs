//! Eases each body's `Transform` between its last two ticks.

use bevy::prelude::*;

use super::batches::for_each_body;
use super::body::{Interpolation, Position};

pub fn interpolate(
    time: Res<Time<Fixed>>,
    mut bodies: Query<(&mut Transform, &mut Interpolation, &mut Position)>,
) {
    let share = time.overstep_fraction_f64().min(1.0);
    for_each_body(&mut bodies, |(mut transform, mut interpolation, mut position)| {
        interpolation.notice_teleport(&transform, &mut position);
        let place = interpolation.previous.lerp(position.0, share).as_vec2();
        if place != interpolation.written {
            interpolation.written = place;
            transform.translation = place.extend(transform.translation.z);
        }
    });
}
