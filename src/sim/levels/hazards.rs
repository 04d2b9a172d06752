//! What the player must not touch, and the turrets that fire it.

use bevy::prelude::*;
use collision::Layers;

use super::parts::{Hazard, SpawnedBody};
use super::start::LevelPlayer;
use super::steering::WanderClock;
use crate::sim::announce::announce;
use crate::sim::body::{Body, IgnoreLayers, Position, TransformRecord};
use crate::sim::clock::TickLength;
use crate::sim::detect::{BodyContact, ZoneEntered};
use crate::sim::hits::{Projectile, ProjectileHit};
use crate::sim::spawn_order::SpawnOrder;

/// A shot's radius, as a share of its turret's.
const SHOT_SIZE: f64 = 0.35;
/// The seconds after which a shot that has hit nothing is gone.
const SHOT_LIFETIME: f64 = 10.0;

/// A [`Hazard`] has touched a [`LevelPlayer`]. Read it as a message, or observe it on the player. A player gets at most one in a tick.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HazardHit {
    /// The player.
    #[event_target]
    pub body: Entity,
    /// The zone, the body or the projectile.
    pub hazard: Entity,
}

/// The components of a shot that a level's turret has fired, for putting one back.
pub fn turret_shot(shot: Projectile) -> impl Bundle {
    (shot, Hazard, IgnoreLayers(Layers::ALL.without(0)))
}

/// Every turret fires when the level's clock is at a multiple of its time between shots.
pub fn fire_guns(
    tick: TickLength,
    clock: Res<WanderClock>,
    bodies: Query<(Entity, &SpawnOrder, &SpawnedBody, &Body, &Position, &TransformRecord)>,
    mut commands: Commands,
) {
    let is_due =
        |every: f64| (clock.0 / every).ceil() < ((clock.0 + tick.seconds()) / every).ceil();
    let shots = bodies.iter().filter_map(|(entity, &order, spawned, body, &position, record)| {
        let gun = spawned.gun.filter(|gun| is_due(gun.every))?;
        let velocity = record.parent().affine.transform_vector2(gun.velocity);
        let shot = Projectile::new(position, velocity).with_owner(entity);
        Some((order, shot.with_radius(SHOT_SIZE * body.radius()).with_lifetime(SHOT_LIFETIME)))
    });
    let mut shots: Vec<_> = shots.collect();
    shots.sort_by_key(|&(order, _)| order);
    for (_, shot) in shots {
        commands.spawn(turret_shot(shot));
    }
}

pub fn report_hazards(
    mut entries: MessageReader<ZoneEntered>,
    mut contacts: MessageReader<BodyContact>,
    mut shots: MessageReader<ProjectileHit>,
    hazards: Query<(), With<Hazard>>,
    players: Query<(), With<LevelPlayer>>,
    mut commands: Commands,
) {
    let entries = entries.read().map(|entry| (entry.body, entry.zone));
    let contacts =
        contacts.read().flat_map(|both| [(both.body, both.other), (both.other, both.body)]);
    let shots = shots.read().map(|hit| (hit.target, hit.projectile));
    let mut already_hit = Vec::new();
    for (body, hazard) in entries.chain(contacts).chain(shots) {
        if players.contains(body) && hazards.contains(hazard) && !already_hit.contains(&body) {
            already_hit.push(body);
            announce(&mut commands, HazardHit { body, hazard });
        }
    }
}
