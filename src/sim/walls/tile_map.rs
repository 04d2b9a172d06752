//! The grids of tiles in world space, and the entity that each belongs to.

use std::sync::atomic::{AtomicU64, Ordering};

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use collision::{Bounds, DVec2, Tile, TileGrid, TileGrids, WallKind};

use super::changes::{ChangeLog, WallChange};
use super::tiles::TileWalls;
use crate::sim::placement::Placement;

/// Shared by all worlds, since a component can be cloned from one into another.
static REVISIONS: AtomicU64 = AtomicU64::new(0);

#[derive(Default)]
pub struct TileMap {
    pub grids: TileGrids,
    /// The index of each entity's grid, and the revision of its tiles.
    grid_of: EntityHashMap<(usize, u64)>,
    /// By those indices.
    entities: Vec<Entity>,
}

impl TileMap {
    pub fn grid(&self, entity: Entity) -> Option<&TileGrid> {
        self.grids.get(self.grid_of.get(&entity)?.0)
    }

    pub fn entity(&self, grid: usize) -> Option<Entity> {
        self.entities.get(grid).copied()
    }

    /// Replaces whatever grid the entity had, and applies the component's waiting changes.
    pub fn set(
        &mut self,
        entity: Entity,
        tiles: &mut TileWalls,
        placement: Placement,
        kind: WallKind,
        log: &mut ChangeLog,
    ) {
        let place =
            |grid: &TileGrid| grid.placed(placement.affine).map(|grid| grid.with_kind(kind));
        // The old copy is dropped before the changes are made, so that they are made in place.
        match (self.take(entity), place(&tiles.grid)) {
            (Some((old, revision)), Ok(new)) if old.is_placed_like(&new) => {
                if tiles.revision != Some(revision) && old != new {
                    for cell in new.cells().filter(|&cell| old.get(cell) != new.get(cell)) {
                        log.push(change_of(&old, cell, new.get(cell), kind));
                    }
                }
                for (&cell, &tile) in
                    tiles.waiting.iter().filter(|&(&cell, &tile)| new.get(cell) != tile)
                {
                    log.push(change_of(&new, cell, tile, kind));
                }
            }
            (old, new) => {
                for grid in old.map(|(old, _)| old).into_iter().chain(new.ok()) {
                    log.push(WallChange::of_grid(grid.bounds()));
                }
            }
        }
        if !tiles.waiting.is_empty() {
            *tiles = TileWalls::new(std::mem::take(tiles).into());
        }
        match place(&tiles.grid) {
            Ok(grid) => {
                let revision = *tiles
                    .revision
                    .get_or_insert_with(|| REVISIONS.fetch_add(1, Ordering::Relaxed));
                let index = self.grids.insert(grid);
                self.entities.resize(self.entities.len().max(index + 1), entity);
                self.entities[index] = entity;
                self.grid_of.insert(entity, (index, revision));
            }
            Err(error) => log::warn!("the tiles of {entity} are ignored: {error}"),
        }
    }

    pub fn remove(&mut self, entity: Entity, log: &mut ChangeLog) {
        if let Some((old, _)) = self.take(entity) {
            log.push(WallChange::of_grid(old.bounds()));
        }
    }

    fn take(&mut self, entity: Entity) -> Option<(TileGrid, u64)> {
        let (index, revision) = self.grid_of.remove(&entity)?;
        Some((self.grids.remove(index)?, revision))
    }
}

fn change_of(before: &TileGrid, cell: IVec2, after: Tile, kind: WallKind) -> WallChange {
    let corners = Bounds::spanning(DVec2::ZERO, DVec2::ONE)
        .corners()
        .map(|corner| before.point_in(cell, corner));
    let tiles = [before.get(cell), after].into_iter().filter(|&tile| tile != Tile::OPEN);
    let layers = tiles.map(|tile| if tile.layer() == 0 { kind.layer } else { tile.layer() });
    WallChange::new(Bounds::of_points(corners).unwrap_or(before.bounds()), layers, true)
}
