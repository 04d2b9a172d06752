//! The endless squares that tiles are painted in, and that bodies and doors snap to.

use bevy::math::IVec2;
use collision::{Bounds, DVec2};
use level::Tiles;

use super::walls::LevelQuery;

/// Cell (0, 0) has its lower left corner at the origin, and y goes up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    pub origin: DVec2,
    pub cell: DVec2,
}

impl Lattice {
    fn of_tiles(tiles: &Tiles) -> Self {
        Self { origin: tiles.bounds().min, cell: tiles.grid.tile_size() }
    }

    fn square(step: f64) -> Self {
        Self { origin: DVec2::ZERO, cell: DVec2::splat(step) }
    }

    /// It stays well within what a cell's numbers can hold.
    pub fn cell_at(self, point: DVec2) -> IVec2 {
        ((point - self.origin) / self.cell)
            .floor()
            .clamp(DVec2::splat(-1e9), DVec2::splat(1e9))
            .as_ivec2()
    }

    /// The lower left one.
    pub fn corner_of(self, cell: IVec2) -> DVec2 {
        self.origin + cell.as_dvec2() * self.cell
    }

    pub fn centre_of(self, cell: IVec2) -> DVec2 {
        self.corner_of(cell) + 0.5 * self.cell
    }

    /// The area of the cells from `first` to `last`.
    pub fn bounds(self, first: IVec2, last: IVec2) -> Bounds {
        Bounds::spanning(self.corner_of(first), self.corner_of(last + 1))
    }

    pub fn nearest_corner(self, point: DVec2) -> DVec2 {
        self.corner_of(self.cell_at(point + 0.5 * self.cell))
    }
}

impl LevelQuery<'_, '_> {
    fn grid_at(&self, point: DVec2) -> Option<&Tiles> {
        self.edited.grids().find(|tiles| tiles.bounds().contains(Bounds::around(point, 0.0)))
    }

    /// That of the grid at this point, or else of any grid, or else of the map. `None` in a level with no tiles.
    pub fn tile_lattice(&self, point: DVec2) -> Option<Lattice> {
        let grid = self.grid_at(point).or(self.edited.grids().next());
        grid.map(Lattice::of_tiles).or(self.snapping.map_step.map(Lattice::square))
    }

    /// The same, or else that of the snapping grid.
    pub fn lattice(&self, point: DVec2) -> Lattice {
        self.tile_lattice(point).unwrap_or(Lattice::square(self.snapping.grid_step()))
    }

    /// The middle of the cell that a body snaps to: over any grid, and on a map's tiles if snapping is on.
    pub fn cell_middle(&self, point: DVec2) -> Option<DVec2> {
        let snaps = self.snapping.to_grid || self.grid_at(point).is_some();
        let lattice = self.tile_lattice(point).filter(|_| snaps)?;
        Some(lattice.centre_of(lattice.cell_at(point)))
    }
}
