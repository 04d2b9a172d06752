//! Areas that block nothing, and say when a body's path enters and leaves them.

mod overlap;

use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

use self::overlap::{PlacedZone, Zones};
use super::announce::announce;
use super::body::Body;
use super::contacts::{EntityList, Touching};
use super::outline::Outline;
use super::path::LastMove;
use super::placement::Placement;

pub fn plugin(app: &mut App) {
    app.add_message::<ZoneEntered>().add_message::<ZoneExited>().add_observer(exit_on_removal);
}

/// An area that sends [`ZoneEntered`] when a body first overlaps it, and [`ZoneExited`] when it no
/// longer does. It is placed by its `Transform` and its ancestors'. An open outline is a tripwire.
///
/// The whole path of each move is tested, so a dash right through sends both in one tick. A teleport
/// crosses nothing.
///
/// ```
/// # use bevy::prelude::*;
/// # use wallslide::prelude::*;
/// fn spawn_spikes(mut commands: Commands) {
///     let spikes = TriggerZone::new(Rectangle::new(8.0, 200.0));
///     commands.spawn((spikes, Transform::from_xyz(300.0, 0.0, 0.0))).observe(
///         |entered: On<ZoneEntered>, mut commands: Commands| commands.entity(entered.body).despawn(),
///     );
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Deref)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[require(Transform, Placement)]
#[doc(alias = "sensor")]
pub struct TriggerZone(pub Outline);

impl TriggerZone {
    /// The zone of one of Bevy's shapes, or of an [`Outline`].
    pub fn new(shape: impl Into<Outline>) -> Self {
        Self(shape.into())
    }
}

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

/// A body has left a [`TriggerZone`], or one of the two has been removed. Read it as a message, or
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

/// Once there has been a zone, a body may have one to leave.
pub fn has_work(zones: Query<(), With<TriggerZone>>, mut has_had_zones: Local<bool>) -> bool {
    *has_had_zones |= !zones.is_empty();
    *has_had_zones
}

pub fn detect_crossings(
    zones: Query<(Entity, &TriggerZone, &Placement)>,
    mut bodies: Query<(Entity, &Body, &LastMove, &mut Touching)>,
    mut commands: Commands,
) {
    let zones = Zones::new(zones.iter().filter_map(PlacedZone::new).collect());
    for (body, tuning, last_move, mut touching) in &mut bodies {
        if zones.is_empty() && touching.zones.is_empty() {
            continue;
        }
        let visits = zones.visits(last_move, tuning.radius);
        let mut known = touching.zones.clone();
        for visit in &visits {
            if !known.contains(&visit.zone) {
                known.push(visit.zone);
                announce(&mut commands, ZoneEntered { zone: visit.zone, body });
            }
        }
        let mut inside = EntityList::new();
        for zone in known {
            if visits.iter().any(|visit| visit.zone == zone && visit.ends_inside) {
                inside.push(zone);
            } else {
                announce(&mut commands, ZoneExited { zone, body });
            }
        }
        if touching.zones != inside {
            touching.zones = inside;
        }
    }
}

fn exit_on_removal(removed: On<Remove, Body>, mut world: DeferredWorld) {
    let body = removed.entity;
    let Some(mut touching) = world.get_mut::<Touching>(body) else { return };
    for zone in std::mem::take(&mut touching.zones) {
        announce(&mut world.commands(), ZoneExited { zone, body });
    }
}
