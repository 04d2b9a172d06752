//! Eases each body's `Transform` between its last two ticks.

use bevy::prelude::*;
use collision::DVec2;

use super::threads::for_each_body;
use super::{Position, WallslideSystems};

pub fn plugin(app: &mut App) {
    app.add_systems(RunFixedMainLoop, interpolate.in_set(WallslideSystems::Interpolate));
}

#[derive(Component, Default)]
pub struct Interpolation {
    /// The position before the last tick.
    previous: DVec2,
    /// The position after it.
    current: DVec2,
    /// What was last put in the `Transform`.
    written: Vec2,
}

impl Interpolation {
    /// If someone else has moved the `Transform` or the `Position`, the body is there at once.
    #[inline]
    pub fn notice_teleport(&mut self, transform: &Transform, position: &mut Mut<Position>) {
        let place = transform.translation.truncate();
        if place != self.written {
            (position.0, self.written) = (place.as_dvec2(), place);
        }
        if position.0 != self.current {
            self.ease(position.0, position.0);
        }
    }

    #[inline]
    pub fn ease(&mut self, previous: DVec2, current: DVec2) {
        (self.previous, self.current) = (previous, current);
    }
}

fn interpolate(
    time: Res<Time<Fixed>>,
    mut bodies: Query<(&mut Transform, &mut Interpolation, &mut Position)>,
) {
    let share = time.overstep_fraction_f64().min(1.0);
    for_each_body(&mut bodies, |(mut transform, mut drawn, mut position)| {
        drawn.notice_teleport(&transform, &mut position);
        let place = drawn.previous.lerp(position.0, share).as_vec2();
        if place != drawn.written {
            drawn.written = place;
            transform.translation = place.extend(transform.translation.z);
        }
    });
}
