//! A grid's walls: its exposed sides, joined into runs.

use glam::{DVec2, IVec2};

use super::cell::{BOTTOM, Cell, LEFT, RIGHT, SLOPE, TOP};
use super::{TileGrid, TileShape};
use crate::tolerance::SEARCH_MARGIN;
use crate::{Bounds, Segment, Sweep, TileWall, WallKind, Walls};

/// A run of sides is cut at each multiple of this many cells, so that finding its ends takes a bounded time.
/// Joining them at all keeps most moves clear of a joint, and so on the fast path.
const RUN: i32 = 16;

// Forcing these inline, and the two branches that are avoided below, save 7% of a move.
impl TileGrid {
    /// The first and last cells that an area reaches into. Each may be one outside the grid.
    #[inline(always)]
    pub(super) fn cell_range(&self, area: Bounds) -> Option<(IVec2, IVec2)> {
        // A branch is predicted, so most searches do not wait for the clipping.
        let area =
            if self.bounds().contains(area) { area } else { area.intersection(self.bounds())? };
        let centre = self.to_cells.transform_point2(area.centre());
        let half = self.to_cells.matrix2.abs() * (0.5 * area.size() + SEARCH_MARGIN);
        // Cutting off the fraction rounds down only above zero.
        let floor = |point: DVec2| (point + 1.0).max(DVec2::ZERO).as_ivec2() - 1;
        Some((floor(centre - half), floor(centre + half)))
    }

    /// The last cell of the run that has this side of this cell.
    #[inline]
    fn run_end(&self, mut cell: IVec2, side: u8) -> IVec2 {
        let (own, axis) = (self.cell(cell), axis_along(side));
        while (cell[axis] + 1) % RUN != 0
            && own.has_wall_like(self.cell(cell + IVec2::AXES[axis]), side)
        {
            cell[axis] += 1;
        }
        cell
    }

    #[inline]
    fn continues_run(&self, cell: IVec2, own: Cell, side: u8) -> bool {
        let axis = axis_along(side);
        cell[axis] % RUN != 0 && own.has_wall_like(self.cell(cell - IVec2::AXES[axis]), side)
    }

    /// The wall that has this side of this cell, with the solid on its left.
    #[inline(always)]
    fn wall(&self, cell: IVec2, own: Cell, side: u8) -> (TileWall, Segment) {
        let mut first = cell;
        let ends = if let (SLOPE, &[a, b, _]) = (side, own.shape().corners()) {
            [(cell, a), (cell, b)]
        } else {
            while self.continues_run(first, own, side) {
                first[axis_along(side)] -= 1;
            }
            let last = self.run_end(cell, side);
            // The top and the left run backwards. A table has no branch to mispredict.
            let (from, to) =
                std::hint::select_unpredictable(side < TOP, (first, last), (last, first));
            let corners = TileShape::Full.corners();
            [(from, corners[usize::from(side % 4)]), (to, corners[usize::from((side + 1) % 4)])]
        };
        let [a, b] = ends.map(|(cell, corner)| self.point_in(cell, corner));
        // A ledge blocks from outside its cell.
        let is_reversed = own.is_ledge() != self.is_mirrored;
        (
            tile_wall(first, side),
            if is_reversed { Segment { a: b, b: a } } else { Segment { a, b } },
        )
    }
}

impl Walls for TileGrid {
    type Id = TileWall;

    #[inline(always)]
    fn near(&self, bounds: Bounds, mut visit: impl FnMut(TileWall, Segment)) {
        let Some((low, high)) = self.cell_range(bounds) else { return };
        let (first, last) = (low.max(IVec2::ZERO), high.min(self.size - 1));
        for y in first.y..last.y + 1 {
            let row = &self.cells[(y * self.size.x) as usize..];
            // The outer sides of the outermost cells are beyond the area.
            let beyond = u8::from(y == low.y) << BOTTOM | u8::from(y == high.y) << TOP;
            for x in first.x..last.x + 1 {
                let (cell, own) = (IVec2::new(x, y), row[x as usize]);
                let beyond = beyond | u8::from(x == low.x) << LEFT | u8::from(x == high.x) << RIGHT;
                let mut sides = own.walls() & !beyond;
                while sides != 0 {
                    let side = sides.trailing_zeros() as u8;
                    sides &= sides - 1;
                    let axis = axis_along(side);
                    if side == SLOPE
                        || cell[axis] == first[axis]
                        || !self.continues_run(cell, own, side)
                    {
                        let (id, wall) = self.wall(cell, own, side);
                        visit(id, wall);
                    }
                }
            }
        }
    }

    /// Searches a short stretch at a time, from the near end.
    fn along(&self, mut sweep: Sweep, mut visit: impl FnMut(TileWall, Segment) -> f64) {
        let middle = (self.bounds().centre() - sweep.from).dot(sweep.direction);
        let half = 0.5 * self.bounds().size().length() + sweep.radius;
        let tile = self.to_world.matrix2.x_axis.length().max(self.to_world.matrix2.y_axis.length());
        let stretch = 2.0 * tile.max(sweep.radius);
        let mut start = (middle - half).max(0.0);
        while start <= sweep.length.min(middle + half) {
            let end = (start + stretch).min(sweep.length);
            self.near(sweep.bounds(start, end), |id, wall| {
                sweep.length = sweep.length.min(visit(id, wall))
            });
            start += stretch;
        }
    }

    #[inline]
    fn solids_at(&self, point: DVec2, mut visit: impl FnMut(TileWall)) {
        let local = self.to_cells.transform_point2(point);
        let cell = local.as_ivec2();
        if local.cmpge(DVec2::ZERO).all()
            && self.cell(cell).shape().contains(local - cell.as_dvec2())
        {
            // That side is never part of a run, so the id names this cell alone.
            visit(tile_wall(cell, SLOPE));
        }
    }

    fn tile_touched(&self, wall: TileWall, point: DVec2) -> Option<IVec2> {
        let first = first_cell(wall);
        let mut cell = first;
        if wall.side != SLOPE && self.cell(first).walls() & (1 << wall.side) != 0 {
            let axis = axis_along(wall.side);
            cell[axis] =
                self.cell_at(point)[axis].clamp(first[axis], self.run_end(first, wall.side)[axis]);
        }
        Some(cell)
    }

    #[inline]
    fn wall_kind(&self, wall: TileWall) -> WallKind {
        let tile = self.get(first_cell(wall));
        let layer = if tile.layer() == 0 { self.kind.layer } else { tile.layer() };
        WallKind::new(layer, self.kind.is_one_way || tile.shape().is_ledge()).with_solid(true)
    }

    #[inline]
    fn has_one_way(&self) -> bool {
        self.ledges > 0 || self.kind.is_one_way
    }
}

/// 0 for the bottom and the top, which run along x.
#[inline]
fn axis_along(side: u8) -> usize {
    usize::from(side % 2)
}

#[inline]
fn tile_wall(cell: IVec2, side: u8) -> TileWall {
    TileWall { cell: cell.as_u16vec2().to_array(), side }
}

#[inline]
fn first_cell(wall: TileWall) -> IVec2 {
    wall.cell.map(i32::from).into()
}
