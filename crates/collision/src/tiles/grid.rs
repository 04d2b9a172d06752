//! A grid of tiles, and where it stands.

use std::sync::Arc;

use glam::{DAffine2, DVec2, IVec2, UVec2};

use super::Tile;
use super::cell::{ACROSS, Cell, SLOPE};
use crate::limits::{COORDINATE, GRID_SIDE, GRID_TILES, TILE_SIZE};
use crate::{Bounds, OutOfRange, WallKind};

/// Solid ground made of tiles, any of which can be changed at a cost that does not grow with the grid.
///
/// Cell (0, 0) has its lower left corner at the origin, x goes right and y goes up. Outside the grid is open.
/// A tile takes two bytes, and clones share them until one is changed.
///
/// ```
/// use collision::{DVec2, Tile, TileGrid, Walls, cast_ray};
///
/// let mut cave = TileGrid::from_rows(DVec2::splat(16.0), ["####", "#..#", "####"])?;
/// let hit = cast_ray(&cave, DVec2::new(24.0, 24.0), DVec2::X * 99.0)?;
/// if let Some(cell) = hit.and_then(|hit| cave.tile_touched(hit.wall, hit.point)) {
///     cave.set(cell, Tile::OPEN);
/// }
/// assert_eq!(cave.get([3, 1]), Tile::OPEN);
/// # Ok::<(), collision::ShapeError>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "tilemap", alias = "voxels")]
pub struct TileGrid {
    pub(super) size: IVec2,
    /// Row by row, from the bottom.
    pub(super) cells: Arc<Vec<Cell>>,
    pub(super) ledges: usize,
    tile_size: DVec2,
    /// From columns and rows to the world, and back.
    pub(super) to_world: DAffine2,
    pub(super) to_cells: DAffine2,
    pub(super) is_mirrored: bool,
    bounds: Bounds,
    pub(super) kind: WallKind,
}

impl PartialEq for TileGrid {
    fn eq(&self, other: &Self) -> bool {
        self.is_placed_like(other) && self.cells == other.cells
    }
}

/// A grid with no cells.
impl Default for TileGrid {
    fn default() -> Self {
        Self {
            size: IVec2::ZERO,
            cells: Arc::default(),
            ledges: 0,
            tile_size: DVec2::ONE,
            to_world: DAffine2::IDENTITY,
            to_cells: DAffine2::IDENTITY,
            is_mirrored: false,
            bounds: Bounds::around(DVec2::ZERO, 0.0),
            kind: WallKind::default(),
        }
    }
}

impl TileGrid {
    /// So many columns and rows of open tiles, each of this width and height.
    pub fn new(size: impl Into<UVec2>, tile_size: impl Into<DVec2>) -> Result<Self, OutOfRange> {
        let size = size.into();
        let tile_size = TILE_SIZE.check_point("a tile's width or height", tile_size.into())?;
        GRID_SIDE.check_point("the number of a grid's columns or rows", size.as_dvec2())?;
        let count =
            GRID_TILES.check("the number of a grid's tiles", size.as_dvec2().element_product())?;
        let empty = Self { size: size.as_ivec2(), tile_size, ..Self::default() };
        let placed = empty.at(DVec2::ZERO)?;
        Ok(Self { cells: Arc::new(vec![Cell::default(); count as usize]), ..placed })
    }

    /// The same, with the tile that `tile_at` gives for each cell: a [`Tile`], or `true` for a solid one.
    pub fn from_fn<T: Into<Tile>>(
        size: impl Into<UVec2>,
        tile_size: impl Into<DVec2>,
        mut tile_at: impl FnMut(IVec2) -> T,
    ) -> Result<Self, OutOfRange> {
        let mut grid = Self::new(size, tile_size)?;
        let size = grid.size;
        let stored = Arc::make_mut(&mut grid.cells);
        for cell in cells_between(IVec2::ZERO, size - 1) {
            let tile = tile_at(cell).into();
            grid.ledges += usize::from(tile.shape().is_ledge());
            if tile != Tile::OPEN {
                put(stored, size, cell, tile);
            }
        }
        Ok(grid)
    }

    /// The same tiles, with the grid moved, turned, scaled or mirrored from where it is.
    pub fn placed(&self, placement: DAffine2) -> Result<Self, OutOfRange> {
        self.with_cells_at(placement * self.to_world)
    }

    /// `to_world` is from columns and rows.
    pub(super) fn with_cells_at(&self, to_world: DAffine2) -> Result<Self, OutOfRange> {
        let area = to_world.matrix2.determinant();
        for side in [to_world.matrix2.x_axis, to_world.matrix2.y_axis] {
            TILE_SIZE.check("a tile's width or height", area.abs() / side.length())?;
        }
        let corners = Bounds::spanning(DVec2::ZERO, self.size.as_dvec2()).corners();
        let mut bounds = Bounds::around(to_world.translation, 0.0);
        for corner in corners.map(|corner| to_world.transform_point2(corner)) {
            COORDINATE.check_point("a coordinate of a grid's corner", corner)?;
            bounds = bounds.union(Bounds::around(corner, 0.0));
        }
        Ok(Self {
            to_world,
            to_cells: to_world.inverse(),
            is_mirrored: area < 0.0,
            bounds,
            ..self.clone()
        })
    }

    /// The same tiles, upright and at their own size, with the grid's lower left corner at this point.
    pub fn at(&self, corner: impl Into<DVec2>) -> Result<Self, OutOfRange> {
        self.with_cells_at(DAffine2::from_cols(
            self.tile_size.with_y(0.0),
            self.tile_size.with_x(0.0),
            corner.into(),
        ))
    }

    /// Sets the layer of the tiles that are on layer 0, and whether every wall is one-way.
    #[must_use]
    pub fn with_kind(self, kind: WallKind) -> Self {
        Self { kind, ..self }
    }

    /// How many columns and rows it has.
    pub fn size(&self) -> UVec2 {
        self.size.as_uvec2()
    }

    /// A tile's width and height, before the grid is [`placed`](Self::placed).
    pub fn tile_size(&self) -> DVec2 {
        self.tile_size
    }

    /// The smallest box that holds it.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Whether a cell is one of the grid's.
    #[inline]
    pub fn has_cell(&self, cell: impl Into<IVec2>) -> bool {
        index_of(self.size, cell.into()).is_some()
    }

    /// The tile in a cell. Outside the grid, it is open.
    #[inline]
    pub fn get(&self, cell: impl Into<IVec2>) -> Tile {
        self.cell(cell.into()).tile()
    }

    /// Changes the tile in a cell, and returns the one that was there. Outside the grid, it does nothing and
    /// returns `None`.
    pub fn set(&mut self, cell: impl Into<IVec2>, tile: impl Into<Tile>) -> Option<Tile> {
        let (cell, tile) = (cell.into(), tile.into());
        let old = self.cells[index_of(self.size, cell)?].tile();
        if old != tile {
            self.ledges += usize::from(tile.shape().is_ledge());
            self.ledges -= usize::from(old.shape().is_ledge());
            put(Arc::make_mut(&mut self.cells).as_mut_slice(), self.size, cell, tile);
        }
        Some(old)
    }

    /// The cell that a point is in, whether or not the grid has it.
    pub fn cell_at(&self, point: DVec2) -> IVec2 {
        self.to_cells.transform_point2(point).floor().as_ivec2()
    }

    /// The middle of a cell.
    pub fn centre_of(&self, cell: impl Into<IVec2>) -> DVec2 {
        self.point_in(cell.into(), DVec2::splat(0.5))
    }

    /// A point of a cell, given as shares of its width and height.
    #[inline]
    pub fn point_in(&self, cell: IVec2, share: DVec2) -> DVec2 {
        self.to_world.transform_point2(cell.as_dvec2() + share)
    }

    /// Every cell, row by row from the bottom.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> + Clone + use<> {
        cells_between(IVec2::ZERO, self.size - 1)
    }

    /// The grid's cells that reach into an area.
    pub fn cells_in(&self, area: Bounds) -> impl Iterator<Item = IVec2> + Clone + use<> {
        let (first, last) = self.cell_range(area).unwrap_or((IVec2::ZERO, IVec2::NEG_ONE));
        cells_between(first.max(IVec2::ZERO), last.min(self.size - 1))
    }

    /// Whether the two differ at most in their tiles.
    pub fn is_placed_like(&self, other: &Self) -> bool {
        (self.size, self.tile_size, self.to_world, self.kind)
            == (other.size, other.tile_size, other.to_world, other.kind)
    }

    /// The heap memory in use.
    pub fn memory_bytes(&self) -> usize {
        self.cells.capacity() * size_of::<Cell>()
    }

    #[inline]
    pub(super) fn cell(&self, cell: IVec2) -> Cell {
        index_of(self.size, cell).map_or_else(Cell::default, |index| self.cells[index])
    }
}

/// Both corners are included.
fn cells_between(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> + Clone {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
}

#[inline]
fn index_of(size: IVec2, cell: IVec2) -> Option<usize> {
    // A negative number becomes a very large one.
    cell.as_uvec2().cmplt(size.as_uvec2()).all().then(|| (cell.y * size.x + cell.x) as usize)
}

/// Stores a tile, and decides again which of its sides and its neighbours' are walls.
#[inline]
fn put(cells: &mut [Cell], size: IVec2, cell: IVec2, tile: Tile) {
    let mut own = Cell::new(tile).beside(SLOPE, Cell::default());
    for (side, across) in (0..).zip(ACROSS) {
        let mut outside = Cell::default();
        let neighbour =
            index_of(size, cell + across).map_or(&mut outside, |index| &mut cells[index]);
        *neighbour = neighbour.beside((side + 2) % 4, own);
        own = own.beside(side, *neighbour);
    }
    if let Some(index) = index_of(size, cell) {
        cells[index] = own;
    }
}
