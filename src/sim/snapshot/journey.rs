//! A journey's part of a snapshot.

use bevy::prelude::*;
use route::{Progress, Traveller};

use crate::sim::navigation::Journey;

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
}

impl<Id> From<Traveller> for JourneyState<Id> {
    fn from(traveller: Traveller) -> Self {
        let (progress, remaining, blocked_by) = default();
        Self { traveller, progress, remaining, blocked_by }
    }
}

impl<Id: Copy> JourneyState<Id> {
    pub(super) fn map_ids<New>(&self, rename: impl Fn(Id) -> Option<New>) -> JourneyState<New> {
        let Self { traveller, progress, remaining, blocked_by } = self.clone();
        JourneyState { traveller, progress, remaining, blocked_by: blocked_by.and_then(rename) }
    }
}

impl JourneyState {
    pub(super) fn of(entity: EntityRef) -> Option<Self> {
        let mut journey = entity.get::<Journey>()?.clone();
        journey.set_destination(entity.get().copied());
        let Journey { traveller, progress, remaining, blocked_by, .. } = journey;
        let state = Self { traveller, progress, remaining, blocked_by };
        (state != Traveller::default().into()).then_some(state)
    }

    pub(super) fn restore(state: Option<&Self>, mut entity: EntityWorldMut) {
        if state.is_none() && !entity.contains::<Journey>() {
            return;
        }
        let state = state.cloned().unwrap_or_else(|| Traveller::default().into());
        let Self { traveller, progress, remaining, blocked_by } = state;
        let destination = entity.get().copied();
        // Kept, so that a rollback does not log it again.
        let error = entity.get().and_then(Journey::error);
        entity.insert(Journey { destination, traveller, progress, remaining, blocked_by, error });
    }
}
