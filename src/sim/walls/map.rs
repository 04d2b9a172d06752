//! The index of all walls, and the entity that each belongs to.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use collision::motion::{self, Part, WallGroup};
use collision::{Segment, WallIndex, WallKind};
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
    pub moving: motion::MovingWalls,
    /// The number of each entity's group in `moving`. One past the limits has none.
    groups_of: EntityHashMap<Option<usize>>,
    /// By those numbers.
    group_entities: Vec<Entity>,
    one_way_walls: usize,
    slots: Vec<Slot>,
    /// A wall past the limits has no slot.
    slots_of: EntityHashMap<SmallVec<[usize; 1]>>,
    /// Until a slot changes hands, a search need not look up generations.
    has_generations: bool,
    /// The walls added and removed since these were last taken, up to one more than the most.
    edits: Vec<Segment>,
    /// Changes whenever the fixed walls do.
    pub revision: u64,
}

struct Slot {
    entity: Entity,
    /// How many other entities have had it, so that an old number never names a new wall.
    generation: u32,
    is_filled: bool,
    kind: WallKind,
}

impl WallMap {
    /// The number by which results name the wall in this slot.
    #[inline]
    pub fn number(&self, slot: usize) -> usize {
        if self.has_generations {
            // The top bit is for what is not a fixed wall.
            (slot | (self.slots[slot].generation as usize) << SLOT_BITS) & (usize::MAX >> 1)
        } else {
            slot
        }
    }

    /// The entity of the wall with this number, unless that wall has gone.
    #[inline]
    pub fn entity(&self, number: usize) -> Option<Entity> {
        match Part::of(number) {
            Part::Fixed(number) => self.slot(number).map(|slot| slot.entity),
            Part::Moving { group, .. } => self.group_entity(group),
            Part::Body(_) => None,
        }
    }

    #[inline]
    fn slot(&self, number: usize) -> Option<&Slot> {
        let place = number & ((1 << SLOT_BITS) - 1);
        self.slots.get(place).filter(|slot| slot.is_filled && self.number(place) == number)
    }

    /// The kind of the fixed wall with this number.
    #[inline]
    pub fn kind(&self, number: usize) -> WallKind {
        self.slot(number).map(|slot| slot.kind).unwrap_or_default()
    }

    /// Whether any fixed wall is one-way.
    #[inline]
    pub fn has_one_way(&self) -> bool {
        self.one_way_walls > 0
    }

    pub fn group_entity(&self, group: usize) -> Option<Entity> {
        self.moving.get(group).and(self.group_entities.get(group)).copied()
    }

    /// The number of an entity's group of moving walls.
    pub fn group(&self, entity: Entity) -> Option<usize> {
        *self.groups_of.get(&entity)?
    }

    /// Each entity that has been given a group, whether or not that was within the limits.
    pub fn grouped_entities(&self) -> impl ExactSizeIterator<Item = Entity> {
        self.groups_of.keys().copied()
    }

    pub fn has_seen_group(&self, entity: Entity) -> bool {
        self.groups_of.contains_key(&entity)
    }

    /// Replaces whatever group the entity had.
    pub fn set_group(&mut self, entity: Entity, group: Result<WallGroup, collision::OutOfRange>) {
        self.remove_group(entity);
        let number = group.and_then(|group| self.moving.insert(group));
        match number {
            Ok(number) => {
                self.group_entities.resize(self.group_entities.len().max(number + 1), entity);
                self.group_entities[number] = entity;
            }
            Err(error) => log::warn!("the moving walls {entity} are ignored: {error}"),
        }
        self.groups_of.insert(entity, number.ok());
    }

    pub fn remove_group(&mut self, entity: Entity) {
        if let Some(Some(number)) = self.groups_of.remove(&entity) {
            self.moving.remove(number);
        }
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
    pub fn set(&mut self, entity: Entity, walls: &[Segment], kind: WallKind) {
        self.remove(entity);
        let mut slots = SmallVec::new();
        let mut refusal = None;
        for &wall in walls {
            match self.index.insert(wall) {
                Ok(slot) => {
                    self.fill(slot, entity, kind);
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
            self.one_way_walls -= usize::from(self.slots[slot].kind.is_one_way);
            if let Some(wall) = self.index.remove(slot) {
                self.note_edit(wall);
            }
        }
    }

    /// The index gives either a slot that it has given before, or the next one.
    fn fill(&mut self, place: usize, entity: Entity, kind: WallKind) {
        self.one_way_walls += usize::from(kind.is_one_way);
        let Some(slot) = self.slots.get_mut(place) else {
            self.slots.push(Slot { entity, generation: 0, is_filled: true, kind });
            return;
        };
        slot.is_filled = true;
        slot.kind = kind;
        if slot.entity != entity {
            slot.entity = entity;
            slot.generation = slot.generation.wrapping_add(1);
            self.has_generations = true;
        }
    }

    fn note_edit(&mut self, wall: Segment) {
        self.revision += 1;
        if self.edits.len() <= MOST_EDITS {
            self.edits.push(wall);
        }
    }
}
