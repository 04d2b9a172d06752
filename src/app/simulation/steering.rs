//! What a level's bodies do by themselves.

use std::f64::consts::TAU;

use bevy::prelude::*;
use collision::DVec2;
use level::{LevelBody, Steering};

use crate::sim::{Destination, WantedMove};

/// On a level's body: what the level says of it.
#[derive(Component, Deref)]
pub struct Steered(pub LevelBody);

/// The seconds since the level was last restarted.
#[derive(Resource, Default)]
pub struct WanderClock(pub f64);

/// Where a body is to find its way to, if anywhere.
pub fn destination(body: &LevelBody, player: Entity) -> Option<Destination> {
    match body.steering {
        Steering::GoTo { point } => Some(Destination::Point(point)),
        Steering::Chase => Some(Destination::Entity(player)),
        _ => None,
    }
}

/// Moves the bodies that need no way.
pub fn steer_bodies(
    time: Res<Time<Fixed>>,
    mut clock: ResMut<WanderClock>,
    mut bodies: Query<(&Steered, &mut WantedMove)>,
) {
    let seconds = time.timestep().as_secs_f64();
    for (body, mut wanted) in &mut bodies {
        let stride = body.speed * seconds;
        wanted.0 = match body.steering {
            Steering::Straight { velocity } => velocity * seconds,
            Steering::GoTo { .. } | Steering::Chase => continue,
            Steering::Wander => heading(body.start, clock.0) * stride,
            _ => DVec2::ZERO,
        };
    }
    if !bodies.is_empty() {
        clock.0 += seconds;
    }
}

/// A new direction each second. Recordings depend on it, so it uses no library's random numbers.
fn heading(start: DVec2, seconds: f64) -> DVec2 {
    let seed = scramble(scramble(start.x.to_bits()) ^ start.y.to_bits());
    let turns = (seconds + fraction(seed)) as u64;
    let (sin, cos) = libm::sincos(TAU * fraction(scramble(seed.wrapping_add(turns))));
    DVec2::new(cos, sin)
}

fn scramble(bits: u64) -> u64 {
    let product = u128::from(bits ^ 0x2d35_8dcc_aa6c_78a5) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

/// From 0 to 1.
fn fraction(bits: u64) -> f64 {
    f64::from(bits as u32) / f64::from(u32::MAX)
}
