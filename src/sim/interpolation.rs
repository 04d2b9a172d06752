//! Eases each body's `Transform` between its last two ticks.

use bevy::prelude::*;
use collision::DVec2;

use super::{Position, WallslideSystems, for_each_body};

pub fn plugin(app: &mut App) {
    app.add_systems(RunFixedMainLoop, interpolate.in_set(WallslideSystems::Interpolate));
}

#[derive(Component, Default)]
pub struct Drawn {
    /// The position before the last tick.
    pub previous: DVec2,
    /// What was last put in the `Transform`.
    written: Vec2,
    is_placed: bool,
}

impl Drawn {
    /// If someone else has moved the `Transform`, the body goes there.
    #[inline]
    pub fn notice_teleport(&mut self, transform: &Transform, position: &mut Mut<Position>) {
        let place = transform.translation.truncate();
        if place != self.written {
            position.0 = place.as_dvec2();
        }
        if place != self.written || !self.is_placed {
            *self = Self { previous: position.0, written: place, is_placed: true };
        }
    }
}

fn interpolate(
    time: Res<Time<Fixed>>,
    mut bodies: Query<(&mut Transform, &mut Drawn, &mut Position)>,
) {
    let share = time.overstep_fraction_f64().min(1.0);
    for_each_body(
        &mut bodies,
        || (),
        |(), (mut transform, mut drawn, mut position)| {
            drawn.notice_teleport(&transform, &mut position);
            let place = drawn.previous.lerp(position.0, share).as_vec2();
            if place != drawn.written {
                drawn.written = place;
                transform.translation = place.extend(transform.translation.z);
            }
        },
    );
}
