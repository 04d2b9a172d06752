//! A journey's part of a snapshot.

use bevy::ecs::change_detection::Tick;
use bevy::prelude::*;
use route::{Progress, Traveller};

use crate::sim::body::Intent;
use crate::sim::navigation::{Destination, Journey};

/// A [`Journey`] in a [`Snapshot`](crate::Snapshot).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct JourneyState<Id = Entity> {
    /// What decides the body's next moves. The rest only tells the game about the last tick.
    pub traveller: Traveller,
    progress: Progress,
    remaining: f64,
    blocked_by: Option<Id>,
    /// Whether the game has written the `Intent` since the body was steered, so that it outlasts the `Destination`.
    is_overridden: bool,
}

impl<Id> From<Traveller> for JourneyState<Id> {
    fn from(traveller: Traveller) -> Self {
        let (progress, remaining, blocked_by, is_overridden) = default();
        Self { traveller, progress, remaining, blocked_by, is_overridden }
    }
}

impl<Id: Copy> JourneyState<Id> {
    pub(super) fn map_ids<New>(&self, rename: impl Fn(Id) -> Option<New>) -> JourneyState<New> {
        let Self { traveller, progress, remaining, blocked_by, is_overridden } = self.clone();
        JourneyState {
            traveller,
            progress,
            remaining,
            blocked_by: blocked_by.and_then(rename),
            is_overridden,
        }
    }
}

impl JourneyState {
    pub(super) fn of(entity: EntityRef, now: Tick) -> Option<Self> {
        let mut journey = entity.get::<Journey>()?.clone();
        journey.set_destination(entity.get().copied());
        let Journey { traveller, progress, remaining, blocked_by, .. } = journey;
        let steered = entity.get_change_ticks::<Journey>()?.changed;
        let written = entity.get_change_ticks::<Intent>()?.changed;
        let has_destination = entity.contains::<Destination>();
        let is_overridden = has_destination && written.is_newer_than(steered, now);
        let state = Self { traveller, progress, remaining, blocked_by, is_overridden };
        // A `Destination` brings a new journey with it, so that one need not be kept.
        let is_implied = has_destination && state == Traveller::default().into();
        (!is_implied).then_some(state)
    }

    pub(super) fn restore(state: Option<&Self>, mut entity: EntityWorldMut) {
        if state.is_none() && !entity.contains::<Destination>() {
            entity.remove::<Journey>();
            return;
        }
        let state = state.cloned().unwrap_or_else(|| Traveller::default().into());
        let Self { traveller, progress, remaining, blocked_by, is_overridden } = state;
        let destination = entity.get().copied();
        // Kept, so that a rollback does not log it again.
        let error = entity.get().and_then(Journey::error);
        entity.insert(Journey { destination, traveller, progress, remaining, blocked_by, error });
        if is_overridden {
            entity.world_scope(World::increment_change_tick);
            if let Some(mut intent) = entity.get_mut::<Intent>() {
                intent.set_changed();
            }
        }
    }
}
