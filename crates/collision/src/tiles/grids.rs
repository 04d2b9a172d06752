//! Many grids as one ground.

use glam::{DVec2, IVec2};

use super::{Tile, TileGrid};
use crate::index::BoxGrid;
use crate::tolerance::SEARCH_MARGIN;
use crate::walls::ColliderId;
use crate::{Bounds, Segment, Sweep, TileWall, Union, WallKind, Walls};

/// Grids that can be added and removed, such as the chunks of a world that is streamed. Those that stand side
/// by side act as one ground.
#[derive(Clone, Debug, Default)]
pub struct TileGrids {
    grids: Vec<Option<TileGrid>>,
    vacant: Vec<usize>,
    boxes: BoxGrid,
    one_way_grids: usize,
}

impl TileGrids {
    /// Adds a grid where it is [`placed`](TileGrid::placed), and returns its index. That of the last grid to
    /// be removed is used again.
    pub fn insert(&mut self, grid: TileGrid) -> usize {
        let index = self.vacant.pop().unwrap_or(self.grids.len());
        self.grids.resize(self.grids.len().max(index + 1), None);
        self.one_way_grids += usize::from(grid.has_one_way());
        self.boxes.set(index, Some(grid.bounds().grown(SEARCH_MARGIN)));
        self.boxes.rebuild_if_stale();
        self.grids[index] = Some(grid);
        index
    }

    /// Removes the grid with this index and returns it, if there is one.
    pub fn remove(&mut self, index: usize) -> Option<TileGrid> {
        let grid = self.grids.get_mut(index)?.take()?;
        self.one_way_grids -= usize::from(grid.has_one_way());
        self.vacant.push(index);
        self.boxes.set(index, None);
        self.boxes.rebuild_if_stale();
        Some(grid)
    }

    /// The grid with this index.
    #[inline]
    pub fn get(&self, index: usize) -> Option<&TileGrid> {
        self.grids.get(index)?.as_ref()
    }

    /// [`TileGrid::set`], for the grid with this index.
    pub fn set(
        &mut self,
        index: usize,
        cell: impl Into<IVec2>,
        tile: impl Into<Tile>,
    ) -> Option<Tile> {
        let grid = self.grids.get_mut(index)?.as_mut()?;
        self.one_way_grids -= usize::from(grid.has_one_way());
        let old = grid.set(cell, tile);
        self.one_way_grids += usize::from(grid.has_one_way());
        old
    }

    /// Whether there are no grids.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.grids.len() == self.vacant.len()
    }

    /// Visits each grid that reaches into an area, with its index.
    #[inline]
    pub fn grids_in(&self, area: Bounds, mut visit: impl FnMut(usize, &TileGrid)) {
        if !self.is_empty() {
            self.boxes.near(area, |index| {
                if let Some(grid) = self.get(index) {
                    visit(index, grid);
                }
            });
        }
    }

    /// These and some other walls, as one store.
    #[inline]
    pub fn with<'a, W: Walls<Id = usize> + ?Sized>(&'a self, walls: &'a W) -> Union<'a, W, Self> {
        Union::new(walls, self)
    }
}

#[inline]
fn id(grid: usize, wall: TileWall) -> ColliderId {
    ColliderId::Tile { grid: grid as u32, wall }
}

impl Walls for TileGrids {
    type Id = ColliderId;

    #[inline]
    fn near(&self, bounds: Bounds, mut visit: impl FnMut(ColliderId, Segment)) {
        self.grids_in(bounds, |index, grid| {
            grid.near(bounds, |wall, side| visit(id(index, wall), side))
        });
    }

    fn along(&self, mut sweep: Sweep, mut visit: impl FnMut(ColliderId, Segment) -> f64) {
        self.grids_in(sweep.bounds(0.0, sweep.length), |index, grid| {
            grid.along(sweep, |wall, side| {
                sweep.length = sweep.length.min(visit(id(index, wall), side));
                sweep.length
            });
        });
    }

    #[inline]
    fn solids_at(&self, point: DVec2, mut visit: impl FnMut(ColliderId)) {
        self.grids_in(Bounds::around(point, 0.0), |index, grid| {
            grid.solids_at(point, |wall| visit(id(index, wall)));
        });
    }

    #[inline]
    fn tile_touched(&self, wall: ColliderId, point: DVec2) -> Option<IVec2> {
        let ColliderId::Tile { grid, wall } = wall else { return None };
        self.get(grid as usize)?.tile_touched(wall, point)
    }

    #[inline]
    fn wall_kind(&self, wall: ColliderId) -> WallKind {
        let ColliderId::Tile { grid, wall } = wall else { return WallKind::default() };
        self.get(grid as usize).map(|grid| grid.wall_kind(wall)).unwrap_or_default()
    }

    #[inline]
    fn has_one_way(&self) -> bool {
        self.one_way_grids > 0
    }
}
