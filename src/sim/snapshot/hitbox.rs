//! A hitbox's part of a snapshot.

use bevy::prelude::*;

use crate::sim::hits::Hitbox;

/// A [`Hitbox`] in a [`Snapshot`](crate::Snapshot).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct HitboxState<Id = Entity> {
    /// Whose it is.
    pub id: Id,
    /// Without its list of what it has struck, which names entities.
    hitbox: Hitbox,
    struck: Vec<Id>,
}

impl<Id: Copy> HitboxState<Id> {
    pub(super) fn map_ids<New>(
        &self,
        rename: impl Fn(Id) -> Option<New>,
    ) -> Option<HitboxState<New>> {
        let struck = self.struck.iter().filter_map(|&id| rename(id)).collect();
        Some(HitboxState { id: rename(self.id)?, hitbox: self.hitbox.clone(), struck })
    }
}

impl HitboxState {
    pub(super) fn of(entity: EntityRef) -> Option<Self> {
        let mut hitbox = entity.get::<Hitbox>()?.clone();
        Some(Self { id: entity.id(), struck: std::mem::take(&mut hitbox.struck), hitbox })
    }

    pub(super) fn restore(&self, mut entity: EntityWorldMut) {
        let mut hitbox = self.hitbox.clone();
        hitbox.struck.clone_from(&self.struck);
        entity.insert(hitbox);
    }
}
