//! A grid of tiles on an entity.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use collision::{Tile, TileGrid};

/// With more changes than this waiting, and more than a 64th of the grid, copying the grid is quicker.
const MOST_WAITING: usize = 4096;

/// Solid ground made of tiles, which a game can change at any time. A change blocks, or opens, from the next tick.
///
/// ```
/// # use {bevy::prelude::*, wallslide::prelude::*};
/// fn spawn_cave(mut commands: Commands) -> Result {
///     let cave = TileGrid::from_fn([64, 64], [16.0, 16.0], |cell| cell.distance_squared(IVec2::splat(32)) > 400)?;
///     commands.spawn(TileWalls::new(cave));
///     Ok(())
/// }
/// ```
///
/// Cell (0, 0) has its lower left corner at the entity's origin, and y goes up. The grid follows the entity's
/// `Transform` as any wall does, and grids side by side act as one ground. [`WallQuery::grid`](crate::WallQuery::grid)
/// converts between cells and the world.
///
/// Contacts and casts name this entity and the cell. A [`WallLayer`](crate::WallLayer) applies to the tiles that
/// have no layer of their own.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(opaque, Component, Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(from = "TileGrid", into = "TileGrid"),
    reflect(Serialize, Deserialize)
)]
#[require(Transform)]
#[doc(alias = "tilemap")]
pub struct TileWalls {
    pub(super) grid: TileGrid,
    /// The plugin's map shares the grid's memory, so changes wait here until both can take them.
    pub(super) waiting: HashMap<IVec2, Tile>,
    /// Names the tiles that the map was last given. `None` if it does not have these.
    pub(super) revision: Option<u64>,
}

impl TileWalls {
    /// These tiles.
    pub fn new(grid: TileGrid) -> Self {
        Self { grid, ..default() }
    }

    /// How many columns and rows it has.
    pub fn size(&self) -> UVec2 {
        self.grid.size()
    }

    /// The tile in a cell. Outside the grid, it is open.
    pub fn get(&self, cell: impl Into<IVec2>) -> Tile {
        let cell = cell.into();
        self.waiting.get(&cell).copied().unwrap_or_else(|| self.grid.get(cell))
    }

    /// Changes the tile in a cell, and returns the one that was there. Outside the grid, it does nothing and
    /// returns `None`.
    pub fn set(&mut self, cell: impl Into<IVec2>, tile: impl Into<Tile>) -> Option<Tile> {
        let cell = cell.into();
        if self.waiting.len() > MOST_WAITING.max(self.size().element_product() as usize / 64) {
            *self = Self::new(std::mem::take(self).into());
        }
        if self.revision.is_none() || !self.grid.has_cell(cell) {
            return self.grid.set(cell, tile);
        }
        Some(self.waiting.insert(cell, tile.into()).unwrap_or(self.grid.get(cell)))
    }
}

impl PartialEq for TileWalls {
    fn eq(&self, other: &Self) -> bool {
        TileGrid::from(self.clone()) == TileGrid::from(other.clone())
    }
}

impl From<TileGrid> for TileWalls {
    fn from(grid: TileGrid) -> Self {
        Self::new(grid)
    }
}

impl From<TileWalls> for TileGrid {
    fn from(TileWalls { mut grid, waiting, .. }: TileWalls) -> Self {
        for (cell, tile) in waiting {
            grid.set(cell, tile);
        }
        grid
    }
}
