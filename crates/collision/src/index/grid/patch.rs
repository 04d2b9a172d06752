//! A rectangle of equal cells in a grid's whole-number coordinates, and which of them a wall covers.

use super::block::{BOX_BITS, BOX_MAX, CellBox};
use crate::Segment;

/// A crowded cell is divided into 4 × 4 parts.
pub const PART_BITS: u32 = 2;
/// Blocks that those parts take.
pub const PARTS: usize = 1 << (2 * PART_BITS);
/// A top-level cell is 2^this units wide, which leaves room to divide it ten times.
pub const TOP_BITS: u32 = BOX_BITS + 10 * PART_BITS;

#[derive(Clone, Copy, Debug)]
pub struct Patch {
    /// The block of the first cell. The rest follow row by row.
    pub first: usize,
    pub corner: [i64; 2],
    pub cells: [i64; 2],
    /// A cell is 2^this units wide.
    pub bits: u32,
}

/// One cell of a patch.
#[derive(Clone, Copy)]
pub struct Cell {
    pub block: usize,
    pub corner: [i64; 2],
    pub bits: u32,
}

impl Cell {
    #[inline]
    pub fn parts(self, first: usize) -> Patch {
        Patch {
            first,
            corner: self.corner,
            cells: [1 << PART_BITS; 2],
            bits: self.bits - PART_BITS,
        }
    }

    pub fn can_divide(self) -> bool {
        self.bits > BOX_BITS
    }

    /// A point as a coordinate of a box within this cell, or the nearest one.
    #[inline]
    pub fn within(self, point: [i64; 2]) -> [i64; 2] {
        [0, 1].map(|axis| {
            ((point[axis] - self.corner[axis]) >> (self.bits - BOX_BITS)).clamp(0, BOX_MAX)
        })
    }
}

impl Patch {
    #[inline]
    pub fn cell(&self, column: i64, row: i64) -> Cell {
        Cell {
            block: self.first + (row * self.cells[0] + column) as usize,
            corner: [self.corner[0] + (column << self.bits), self.corner[1] + (row << self.bits)],
            bits: self.bits,
        }
    }

    /// Every cell, row by row.
    pub fn all_cells(self) -> impl Iterator<Item = Cell> {
        let [columns, rows] = self.cells;
        (0..rows).flat_map(move |row| (0..columns).map(move |column| self.cell(column, row)))
    }

    /// The columns or rows from `min` to `max` on one axis.
    #[inline]
    pub fn span(&self, axis: usize, min: i64, max: i64) -> std::ops::Range<i64> {
        let at = |value: i64| (value - self.corner[axis]) >> self.bits;
        at(min).max(0)..(at(max) + 1).min(self.cells[axis])
    }

    /// Visits each cell that `wall` passes through, with the box that it covers there. The wall is
    /// in grid units, and is widened by one of them, which is far more than any rounding.
    #[inline]
    pub fn cover(&self, wall: Segment, mut visit: impl FnMut(Cell, CellBox)) {
        let whole = wall.bounds();
        let min = whole.min.to_array();
        let max = whole.max.to_array();
        let start = wall.a.to_array();
        let span = (wall.b - wall.a).to_array();
        // What the wall covers on the other axis while it is in one row or column.
        let across = |axis: usize, edge: i64| {
            let other = 1 - axis;
            let low = (edge - 1) as f64;
            let high = (edge + (1 << self.bits) + 1) as f64;
            if span[0] == 0.0 || span[1] == 0.0 || (low <= min[axis] && max[axis] <= high) {
                return (min[other] as i64 - 1, max[other] as i64 + 1);
            }
            let [p, q] = [low, high].map(|value| {
                let share = (value.max(min[axis]).min(max[axis]) - start[axis]) / span[axis];
                (start[other] + share * span[other]) as i64
            });
            (p.min(q) - 1, p.max(q) + 1)
        };
        for row in self.span(1, min[1] as i64 - 1, max[1] as i64 + 1) {
            let (left, right) = across(1, self.corner[1] + (row << self.bits));
            for column in self.span(0, left, right) {
                let cell = self.cell(column, row);
                let (bottom, top) = across(0, cell.corner[0]);
                let low = cell.within([left, bottom]);
                let high = cell.within([right, top]);
                let area = [low[0], BOX_MAX - high[0], low[1], BOX_MAX - high[1]];
                visit(cell, area.map(|side| side as i8));
            }
        }
    }
}
