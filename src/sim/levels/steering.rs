//! What a level's bodies do by themselves.

use std::f64::consts::TAU;

use bevy::prelude::*;
use collision::DVec2;
use level::Steering;

use super::parts::SpawnedBody;
use super::start::LevelPlayer;
use crate::sim::body::{Body, Position, TransformRecord, WantedMove};
use crate::sim::clock::TickLength;
use crate::sim::navigation::Destination;
use crate::sim::spawn_order::SpawnOrder;

/// The seconds for which there have been bodies to steer. Wanderers turn by it, and turrets fire.
#[derive(Resource, Default)]
pub struct WanderClock(pub f64);

/// Keeps each body's size and destination in step with its level's placement.
pub fn sync_spawned_bodies(
    mut commands: Commands,
    players: Query<(Entity, &Position, &SpawnOrder), With<LevelPlayer>>,
    mut bodies: Query<(
        Entity,
        &mut SpawnedBody,
        &mut Body,
        &Position,
        &TransformRecord,
        Option<&Destination>,
    )>,
) {
    for (entity, mut spawned, mut body, position, record, current) in &mut bodies {
        let level = record.parent();
        if level.scale() != spawned.scale {
            body.scale(level.scale() / spawned.scale);
            spawned.scale = level.scale();
        }
        let destination = match spawned.steering {
            Steering::GoTo { point } => {
                Some(Destination::Point(level.affine.transform_point2(point)))
            }
            Steering::Chase => {
                let distance = |player: &Position| player.distance_squared(position.0);
                let nearest = players
                    .iter()
                    .min_by(|p, q| distance(p.1).total_cmp(&distance(q.1)).then(p.2.cmp(q.2)));
                nearest.map(|(player, ..)| Destination::Entity(player))
            }
            _ => None,
        };
        if let Some(destination) = destination.filter(|wanted| current != Some(wanted)) {
            commands.entity(entity).insert(destination);
        }
    }
}

/// Moves the bodies that need no route.
pub fn move_spawned_bodies(
    tick: TickLength,
    mut clock: ResMut<WanderClock>,
    mut bodies: Query<(&SpawnedBody, &Body, &TransformRecord, &mut WantedMove)>,
) {
    let seconds = tick.seconds();
    for (spawned, body, record, mut wanted) in &mut bodies {
        wanted.0 += match spawned.steering {
            Steering::Straight { velocity } => {
                record.parent().affine.transform_vector2(velocity) * seconds
            }
            Steering::Wander => heading(spawned.start, clock.0) * (body.speed * seconds),
            _ => continue,
        };
    }
    if !bodies.is_empty() {
        clock.0 += seconds;
    }
}

/// A new direction each second. It uses no library's random numbers, which could change between versions.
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
