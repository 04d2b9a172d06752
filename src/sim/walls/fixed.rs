//! The walls, solids and tiles that do not move, and the entity that each belongs to.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use collision::motion::ColliderId;
use collision::{
    Bounds, DVec2, PreparedWall, Segment, Sweep, TileGrids, Union, WallIndex, WallKind, Walls,
};
use smallvec::SmallVec;

use super::changes::{ChangeLog, WallChange};
use super::tile_map::TileMap;

/// As [`Walls`], it names each wall that is not a tile's by its slot in the index.
#[derive(Default)]
pub struct FixedWalls {
    pub index: WallIndex,
    pub tiles: TileMap,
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

    /// Whether the entity's wall with this index is the side of a solid.
    pub fn is_solid_side(&self, entity: Entity, index: usize) -> bool {
        let slots = self.slots_of.get(&entity).map_or(&[][..], |slots| slots);
        let found = slots.binary_search_by_key(&index, |&slot| self.slots[slot].index as usize);
        found.is_ok_and(|found| self.slots[slots[found]].kind.is_solid)
    }

    /// Replaces whatever thin walls and sides of solids the entity had, unless they are the same.
    pub fn set(
        &mut self,
        entity: Entity,
        thin: impl Iterator<Item = Segment> + Clone,
        sides: impl Iterator<Item = Segment> + Clone,
        kind: WallKind,
    ) {
        let is_valid = |wall: &Segment| wall.checked().is_ok();
        // With a side missing, the rest have no inside.
        let side_kind = kind.with_solid(sides.clone().all(|side| is_valid(&side)));
        let walls =
            thin.map(move |wall| (wall, kind)).chain(sides.map(move |side| (side, side_kind)));
        let slots = (0..)
            .zip(walls.clone())
            .map(|(index, (wall, kind))| (Slot { entity, index, kind }, wall));
        let valid = slots.filter(|(_, wall)| is_valid(wall));
        if let Some(stored) = self.slots_of.get(&entity) {
            let stored =
                stored.iter().filter_map(|&slot| Some((self.slots[slot], self.index.get(slot)?)));
            if stored.eq(valid.clone()) {
                return;
            }
        }
        if let Some(error) = walls.clone().find_map(|(wall, _)| wall.checked().err()) {
            log::warn!("a wall of {entity} is ignored: {error}");
        }
        self.remove(entity);
        let of_kind = |is_solid| {
            valid
                .clone()
                .filter(move |(slot, _)| slot.kind.is_solid == is_solid)
                .map(|(_, wall)| wall)
        };
        let mut slots: SmallVec<_> =
            of_kind(false).filter_map(|wall| self.index.insert(wall).ok()).collect();
        slots.extend(self.index.insert_solid(of_kind(true)).unwrap_or_default());
        for (&slot, (contents, _)) in slots.iter().zip(valid) {
            self.slots.resize(self.slots.len().max(slot + 1), contents);
            self.slots[slot] = contents;
            self.one_way_walls += usize::from(kind.is_one_way);
        }
        self.log_change(&slots);
        self.slots_of.insert(entity, slots);
    }

    pub fn remove(&mut self, entity: Entity) {
        let slots = self.slots_of.remove(&entity).unwrap_or_default();
        self.log_change(&slots);
        // Last first, so that a shape which is put back gets each side's slot again.
        for slot in slots.into_iter().rev() {
            self.one_way_walls -= usize::from(self.slots[slot].kind.is_one_way);
            self.index.remove(slot);
        }
    }

    /// A change for each thin wall, and one for all the solid ground.
    fn log_change(&mut self, slots: &[usize]) {
        let mut solid: Option<WallChange> = None;
        for &slot in slots {
            let Some(wall) = self.index.get(slot) else { continue };
            let kind = self.slots[slot].kind;
            let change = WallChange::new(wall.bounds(), [kind.layer], kind.is_solid);
            if kind.is_solid {
                let whole = solid.get_or_insert(change);
                whole.bounds = whole.bounds.union(change.bounds);
            } else {
                self.changes.push(change);
            }
        }
        if let Some(change) = solid {
            self.changes.push(change);
        }
    }

    #[inline]
    fn all(&self) -> Union<'_, WallIndex, TileGrids> {
        self.tiles.grids.with(&self.index)
    }
}

impl Walls for FixedWalls {
    type Id = ColliderId;

    #[inline]
    fn near(&self, bounds: Bounds, visit: impl FnMut(ColliderId, Segment)) {
        self.all().near(bounds, visit);
    }

    fn along(&self, sweep: Sweep, visit: impl FnMut(ColliderId, Segment) -> f64) {
        self.all().along(sweep, visit);
    }

    #[inline]
    fn solids_at(&self, point: DVec2, visit: impl FnMut(ColliderId)) {
        self.all().solids_at(point, visit);
    }

    #[inline]
    fn tile_touched(&self, wall: ColliderId, point: DVec2) -> Option<IVec2> {
        self.tiles.grids.tile_touched(wall, point)
    }

    #[inline]
    fn wall_kind(&self, wall: ColliderId) -> WallKind {
        match wall {
            ColliderId::Wall(slot) => {
                self.slot(slot as usize).map(|slot| slot.kind).unwrap_or_default()
            }
            other => self.tiles.grids.wall_kind(other),
        }
    }

    #[inline]
    fn has_one_way(&self) -> bool {
        self.one_way_walls > 0 || self.tiles.grids.has_one_way()
    }

    #[inline(always)]
    fn prepared_near(&self, bounds: Bounds, visit: impl FnMut(ColliderId, &PreparedWall)) {
        self.all().prepared_near(bounds, visit);
    }
}
