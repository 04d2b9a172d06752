//! The index of all walls, and the entity that each belongs to.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use collision::{Segment, WallIndex};
use smallvec::SmallVec;

/// A wall's number is its slot in the index and, above these bits, that slot's generation. No
/// machine has the memory for more slots.
const SLOT_BITS: u32 = usize::BITS / 2 + 8;

/// After more edits than this, whoever follows them is quicker to start again.
const MOST_EDITS: usize = 1000;

/// Holds the walls of every entity that is not `Disabled`.
#[derive(Resource, Default)]
pub struct WallMap {
    pub index: WallIndex,
    slots: Vec<Slot>,
    /// A wall past the limits has no slot.
    slots_of: EntityHashMap<SmallVec<[usize; 1]>>,
    /// Until a slot changes hands, a search need not look up generations.
    has_generations: bool,
    /// The walls added and removed since these were last taken, up to one more than the most.
    edits: Vec<Segment>,
}

struct Slot {
    entity: Entity,
    /// How many other entities have had it, so that an old number never names a new wall.
    generation: u32,
    is_filled: bool,
}

impl WallMap {
    /// The number by which results name the wall in this slot.
    #[inline]
    pub fn number(&self, slot: usize) -> usize {
        if self.has_generations {
            slot | (self.slots[slot].generation as usize) << SLOT_BITS
        } else {
            slot
        }
    }

    /// The entity of the wall with this number, unless that wall has gone.
    #[inline]
    pub fn entity(&self, number: usize) -> Option<Entity> {
        let place = number & ((1 << SLOT_BITS) - 1);
        let slot = self.slots.get(place)?;
        (slot.is_filled && self.number(place) == number).then_some(slot.entity)
    }

    /// How many entities have walls.
    pub fn entity_count(&self) -> usize {
        self.slots_of.len()
    }

    /// The walls added and removed since the last call, or `None` if there were too many to keep.
    #[cfg(feature = "gizmos")]
    pub fn take_edits(&mut self) -> Option<Vec<Segment>> {
        let edits = std::mem::take(&mut self.edits);
        (edits.len() <= MOST_EDITS).then_some(edits)
    }

    /// Replaces whatever walls the entity had.
    pub fn set(&mut self, entity: Entity, walls: &[Segment]) {
        self.remove(entity);
        let mut slots = SmallVec::new();
        let mut refusal = None;
        for &wall in walls {
            match self.index.insert(wall) {
                Ok(slot) => {
                    self.fill(slot, entity);
                    self.note_edit(wall);
                    slots.push(slot);
                }
                Err(error) => refusal = Some(error),
            }
        }
        if let Some(error) = refusal {
            log::warn!("wall {entity} is ignored: {error}");
        }
        self.slots_of.insert(entity, slots);
    }

    pub(super) fn remove(&mut self, entity: Entity) {
        // Last first, so that a shape which is put back gets each side's slot again.
        for slot in self.slots_of.remove(&entity).into_iter().flatten().rev() {
            self.slots[slot].is_filled = false;
            if let Some(wall) = self.index.remove(slot) {
                self.note_edit(wall);
            }
        }
    }

    /// The index gives either a slot that it has given before, or the next one.
    fn fill(&mut self, place: usize, entity: Entity) {
        let Some(slot) = self.slots.get_mut(place) else {
            self.slots.push(Slot { entity, generation: 0, is_filled: true });
            return;
        };
        slot.is_filled = true;
        if slot.entity != entity {
            slot.entity = entity;
            slot.generation = slot.generation.wrapping_add(1);
            self.has_generations = true;
        }
    }

    fn note_edit(&mut self, wall: Segment) {
        if self.edits.len() <= MOST_EDITS {
            self.edits.push(wall);
        }
    }
}
