//! Plates, and the doors that they hold open.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::sim::body::Touching;
use crate::sim::detect::{TriggerZone, ZoneEntered};
use crate::sim::walls::Patrol;

/// This [`TriggerZone`] holds doors open while any body is in it. They are the [`Patrol`]s that have the same
/// parent as it, and the `Name` that it gives. If several plates name a door, any one opens it.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[require(TriggerZone)]
#[non_exhaustive]
pub struct Plate {
    /// The `Name` of the doors.
    pub opens: String,
    /// Whether it stays down once a body has come in.
    pub latches: bool,
    /// Whether it is down now.
    pub is_down: bool,
}

impl Plate {
    /// One that is up, and does not latch.
    pub fn opening(name: impl Into<String>) -> Self {
        Self { opens: name.into(), ..default() }
    }
}

pub fn press_plates(
    mut entries: MessageReader<ZoneEntered>,
    bodies: Query<&Touching>,
    mut plates: Query<(Entity, &mut Plate)>,
) {
    let mut entered: Vec<_> = entries.read().map(|entry| entry.zone).collect();
    if plates.is_empty() {
        return;
    }
    let mut occupied: Vec<_> = bodies.iter().flat_map(Touching::zones).copied().collect();
    entered.sort_unstable();
    occupied.sort_unstable();
    for (entity, mut plate) in &mut plates {
        // A dash can cross a plate within one tick.
        let is_latched = plate.latches && (plate.is_down || entered.binary_search(&entity).is_ok());
        let is_down = is_latched || occupied.binary_search(&entity).is_ok();
        plate.reborrow().map_unchanged(|plate| &mut plate.is_down).set_if_neq(is_down);
    }
}

pub fn work_doors(
    plates: Query<(&Plate, Option<&ChildOf>)>,
    mut doors: Query<(&Name, Option<&ChildOf>, &mut Patrol)>,
) {
    let mut is_open = HashMap::new();
    for (plate, parent) in plates.iter().filter(|(plate, _)| !plate.opens.is_empty()) {
        *is_open.entry((plate.opens.as_str(), parent.map(ChildOf::parent))).or_default() |=
            plate.is_down;
    }
    for (name, parent, patrol) in &mut doors {
        if let Some(&is_open) = is_open.get(&(name.as_str(), parent.map(ChildOf::parent))) {
            patrol.map_unchanged(|patrol| &mut patrol.is_open).set_if_neq(Some(is_open));
        }
    }
}
