//! A grid of tiles, where it stands in a level.

use collision::{Bounds, DVec2, OutOfRange, Segment, SolidShape, TileGrid, WallKind, Walls};

/// A grid of tiles in a level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tiles {
    /// Where its top left corner is.
    pub origin: DVec2,
    /// The tiles. Where the grid itself has been placed does not count.
    pub grid: TileGrid,
}

impl Tiles {
    /// This grid, with its top left corner at `origin`.
    pub fn new(origin: DVec2, grid: TileGrid) -> Self {
        Self { origin, grid }
    }

    /// The area that it covers.
    pub fn bounds(&self) -> Bounds {
        let size = self.grid.size().as_dvec2() * self.grid.tile_size();
        Bounds::spanning(self.origin, self.origin + DVec2::new(size.x, -size.y))
    }

    /// The grid where it stands in the level, to move among.
    pub fn placed(&self) -> Result<TileGrid, OutOfRange> {
        self.grid.at(self.bounds().min)
    }

    /// The same tiles at another size and place.
    pub(crate) fn scaled(&self, factor: f64) -> Result<Self, OutOfRange> {
        let grid = TileGrid::from_fn(self.grid.size(), self.grid.tile_size() * factor, |cell| {
            self.grid.get(cell)
        })?;
        Ok(Self::new(self.origin * factor, grid))
    }

    /// Its exposed sides and its ledges, in a group of this kind. It has none if it is past the limits.
    pub(crate) fn walls(&self, kind: WallKind) -> Vec<(Segment, WallKind)> {
        let grid = self.placed().unwrap_or_default().with_kind(kind);
        let mut walls = Vec::new();
        grid.near(Bounds::EVERYTHING, |id, wall| walls.push((wall, grid.wall_kind(id))));
        walls
    }
}

/// Thin walls, then the sides of solids, then those of tiles, in a group of this kind.
pub(crate) fn walls_with_kinds<'a>(
    walls: &'a [Segment],
    solids: &'a [SolidShape],
    tiles: &'a [Tiles],
    kind: WallKind,
) -> impl Iterator<Item = (Segment, WallKind)> + use<'a> {
    let thin = walls.iter().map(move |&wall| (wall, kind.with_solid(false)));
    let sides =
        solids.iter().flat_map(SolidShape::sides).map(move |side| (side, kind.with_solid(true)));
    thin.chain(sides).chain(tiles.iter().flat_map(move |tiles| tiles.walls(kind)))
}
