//! The index of the walls that do not move, and the entity that each belongs to.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use collision::{Bounds, PreparedWall, Segment, Sweep, WallIndex, WallKind, Walls};
use smallvec::SmallVec;

use super::changes::{ChangeLog, WallChange};

/// As [`Walls`], it names each wall by its slot in the index.
#[derive(Default)]
pub struct FixedWalls {
    pub index: WallIndex,
    pub changes: ChangeLog,
    slots: Vec<Slot>,
    /// A wall past the limits has no slot.
    slots_of: EntityHashMap<SmallVec<[usize; 1]>>,
    one_way_walls: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Slot {
    pub entity: Entity,
    /// Which of the entity's walls it holds.
    pub index: u32,
    kind: WallKind,
}

impl FixedWalls {
    #[inline]
    pub fn slot(&self, slot: usize) -> Option<&Slot> {
        self.slots.get(slot)
    }

    /// Replaces whatever walls the entity had, unless they are the same.
    pub fn set(
        &mut self,
        entity: Entity,
        walls: impl Iterator<Item = Segment> + Clone,
        kind: WallKind,
    ) {
        let slots = (0..).map(|index| Slot { entity, index, kind });
        let valid = slots.zip(walls.clone()).filter(|(_, wall)| wall.checked().is_ok());
        if let Some(stored) = self.slots_of.get(&entity) {
            let stored =
                stored.iter().filter_map(|&slot| Some((self.slots[slot], self.index.get(slot)?)));
            if stored.eq(valid.clone()) {
                return;
            }
        }
        if let Some(error) = walls.clone().find_map(|wall| wall.checked().err()) {
            log::warn!("a wall of {entity} is ignored: {error}");
        }
        self.remove(entity);
        let slots = valid.filter_map(|(contents, wall)| self.insert(contents, wall)).collect();
        self.slots_of.insert(entity, slots);
    }

    pub fn remove(&mut self, entity: Entity) {
        // Last first, so that a shape which is put back gets each side's slot again.
        for slot in self.slots_of.remove(&entity).into_iter().flatten().rev() {
            let kind = self.slots[slot].kind;
            self.one_way_walls -= usize::from(kind.is_one_way);
            if let Some(wall) = self.index.remove(slot) {
                self.changes.push(WallChange { bounds: wall.bounds(), layer: kind.layer });
            }
        }
    }

    fn insert(&mut self, contents: Slot, wall: Segment) -> Option<usize> {
        let slot = self.index.insert(wall).ok()?;
        self.slots.resize(self.slots.len().max(slot + 1), contents);
        self.slots[slot] = contents;
        self.one_way_walls += usize::from(contents.kind.is_one_way);
        self.changes.push(WallChange { bounds: wall.bounds(), layer: contents.kind.layer });
        Some(slot)
    }
}

impl Walls for FixedWalls {
    type Id = usize;

    #[inline]
    fn near(&self, bounds: Bounds, visit: impl FnMut(usize, Segment)) {
        self.index.near(bounds, visit);
    }

    fn along(&self, sweep: Sweep, visit: impl FnMut(usize, Segment) -> f64) {
        self.index.along(sweep, visit);
    }

    #[inline]
    fn wall_kind(&self, slot: usize) -> WallKind {
        self.slot(slot).map(|slot| slot.kind).unwrap_or_default()
    }

    #[inline]
    fn has_one_way(&self) -> bool {
        self.one_way_walls > 0
    }

    #[inline(always)]
    fn prepared_near(&self, bounds: Bounds, visit: impl FnMut(usize, &PreparedWall)) {
        self.index.prepared_near(bounds, visit);
    }
}
