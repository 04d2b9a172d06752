//! Areas that block nothing, and say when a body's path enters and leaves them.

use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

use super::zone_overlap::{PlacedZone, Zones};
use crate::sim::announce::{announce, announce_now};
use crate::sim::body::{Body, CollisionFilter, EntityList, LastMove, Touching};
use crate::sim::outline::Outline;
use crate::sim::placement::Placements;
use crate::sim::spawn_order::SpawnOrder;

/// An area that sends [`ZoneEntered`] when a body first overlaps it, and [`ZoneExited`] when it no
/// longer does. It is placed by its `Transform` and its ancestors'. An open outline is a tripwire.
///
/// The whole path of each move is tested, so a dash right through sends both in one tick. A teleport
/// crosses nothing. Its [`CollisionLayers`](crate::CollisionLayers) say which bodies it senses.
///
/// One that hangs from a body is carried along that body's path, and never senses it. For a blade that is
/// swung, use a [`Hitbox`](crate::Hitbox).
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Deref)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[require(Transform, SpawnOrder)]
#[doc(alias = "sensor")]
pub struct TriggerZone(pub Outline);

impl TriggerZone {
    /// The zone of one of Bevy's shapes, or of an [`Outline`].
    pub fn new(shape: impl Into<Outline>) -> Self {
        Self(shape.into())
    }
}

/// This [`TriggerZone`] has a body in it only while the body's centre is: for a pit, whose edge is safe to stand on.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ByCentre;

/// A body has entered a [`TriggerZone`]. Read it as a message, or observe it on the zone.
///
/// A move that enters several sends them in the order met, and before its exits.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ZoneEntered {
    /// The zone.
    #[event_target]
    pub zone: Entity,
    /// The body.
    pub body: Entity,
}

/// A body has left a [`TriggerZone`], or one of the two has been removed, or disabled. Read it as a message, or
/// observe it on the zone.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ZoneExited {
    /// The zone, which may no longer exist.
    #[event_target]
    pub zone: Entity,
    /// The body, which may no longer exist.
    pub body: Entity,
}

pub fn detect_zones(
    zones: Query<(Entity, &SpawnOrder, &TriggerZone, CollisionFilter, Has<ByCentre>)>,
    placements: Placements,
    moves: Query<&LastMove>,
    mut bodies: Query<(Entity, &SpawnOrder, &Body, CollisionFilter, &LastMove, &mut Touching)>,
    mut commands: Commands,
    mut refused: Local<EntityHashSet>,
) {
    let refused_before = std::mem::take(&mut *refused);
    let zones = zones.iter().sort::<&SpawnOrder>();
    let placed = zones.filter_map(|(entity, _, zone, filter, goes_by_centre)| {
        let placed = PlacedZone::new(entity, &zone.0, placements.of(entity));
        if let Err(error) = &placed {
            refused.insert(entity);
            if !refused_before.contains(&entity) {
                log::warn!("zone {entity} senses nothing: {error}");
            }
        }
        let mut placed = placed.ok()??;
        placed.layers = filter.layers();
        placed.goes_by_centre = goes_by_centre;
        let carrier =
            placements.lineage(entity).find_map(|body| Some((body, moves.get(body).ok()?)));
        if let Some((body, last_move)) = carrier {
            placed.carry_along(body, last_move.path.trajectory());
        }
        Some(placed)
    });
    let placed: Vec<_> = placed.collect();
    if placed.is_empty() && bodies.iter().all(|(.., touching)| touching.zones.is_empty()) {
        return;
    }
    let zones = Zones::new(placed);
    let concerned =
        bodies.iter_mut().filter_map(|(entity, order, body, filter, last_move, touching)| {
            let visits =
                zones.visits(entity, &last_move.path.trajectory(), body.shape, filter.layers());
            (!visits.is_empty() || !touching.zones.is_empty())
                .then_some((*order, entity, visits, touching))
        });
    let mut concerned: Vec<_> = concerned.collect();
    concerned.sort_by_key(|&(order, ..)| order);
    let mut crossings = Vec::new();
    for (_, body, visits, mut touching) in concerned {
        let mut known = touching.zones.clone();
        for visit in &visits {
            if !known.contains(&visit.zone) {
                known.push(visit.zone);
                crossings.push(Crossing::In(ZoneEntered { zone: visit.zone, body }));
            }
        }
        let mut inside = EntityList::new();
        for zone in known {
            if visits.iter().any(|visit| visit.zone == zone && visit.ends_inside) {
                inside.push(zone);
            } else {
                crossings.push(Crossing::Out(ZoneExited { zone, body }));
            }
        }
        if touching.zones != inside {
            touching.zones = inside;
        }
    }
    // As one command, so that what an observer despawns has been heard to enter all its zones before it leaves any.
    commands.queue(|world: &mut World| {
        for crossing in crossings {
            match crossing {
                Crossing::In(entered) => announce_now(world, entered),
                Crossing::Out(exited) => announce_now(world, exited),
            }
        }
    });
}

enum Crossing {
    In(ZoneEntered),
    Out(ZoneExited),
}

pub fn exit_all(world: &mut DeferredWorld, body: Entity) {
    let Some(mut touching) = world.get_mut::<Touching>(body) else { return };
    for zone in std::mem::take(&mut touching.zones) {
        announce(&mut world.commands(), ZoneExited { zone, body });
    }
}
