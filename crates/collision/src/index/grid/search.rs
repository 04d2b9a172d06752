//! Finding the walls in a box, or along a sweep.

use super::block::{BOX_BITS, Link, Reach};
use super::patch::{Patch, TOP_BITS};
use super::square::Square;
use super::{Grid, round_to_int};
use crate::{Bounds, Sweep};

impl Grid {
    /// The 2 × 2 cells that hold `bounds`, if so few do.
    #[inline(always)]
    pub fn square(&self, bounds: Bounds) -> Option<Square<'_>> {
        let in_box_units =
            |corner: [i64; 2]| corner.map(|units| units as u64 >> (TOP_BITS - BOX_BITS));
        let [min, max] = self.corners(bounds).map(in_box_units);
        Square::new(&self.blocks, self.top.cells[0] as usize, min, max)
    }

    /// Visits every wall with a point in `bounds`, once for each cell that it is found in.
    #[inline(never)]
    pub fn near(&self, bounds: Bounds, visit: &mut impl FnMut(usize)) {
        if self.bounds.overlaps(bounds) {
            let [min, max] = self.corners(bounds);
            self.search(&self.top, min, max, visit);
        }
    }

    /// The corners of `bounds` in grid units, each moved onto the grid.
    #[inline(always)]
    fn corners(&self, bounds: Bounds) -> [[i64; 2]; 2] {
        let Bounds { min, max } = self.bounds;
        [bounds.min, bounds.max]
            .map(|corner| round_to_int((corner.max(min).min(max) - min) * self.scale))
    }

    /// Searches piece by piece from the near end of `sweep`, up to the distance `visit` returns.
    pub fn along(&self, sweep: Sweep, visit: &mut impl FnMut(usize) -> f64) {
        // Clip the sweep to the grid.
        let mut start = 0.0f64;
        let mut end = sweep.length;
        let reachable = self.bounds.grown(2.0 * sweep.radius);
        for axis in 0..2 {
            if sweep.direction[axis] != 0.0 {
                let [p, q] = [reachable.min, reachable.max]
                    .map(|corner| (corner[axis] - sweep.from[axis]) / sweep.direction[axis]);
                start = start.max(p.min(q));
                end = end.min(p.max(q));
            }
        }
        // Pieces begin as short as the smallest cells, and double up to a top-level cell.
        let width = |bits: u32| ((1u64 << bits) as f64 / self.scale).max(2.0 * sweep.radius);
        let mut piece = width(self.finest_bits);
        // Counted, so that it ends even if a piece is too short to add to `start`.
        let most_pieces =
            self.top.cells[0] + self.top.cells[1] + i64::from(2 * TOP_BITS - BOX_BITS);
        for _ in 0..most_pieces {
            if start > end {
                return;
            }
            self.near(sweep.bounds(start, end.min(start + piece)), &mut |id| {
                end = end.min(visit(id))
            });
            start += piece;
            piece = (2.0 * piece).min(width(TOP_BITS));
        }
        self.near(sweep.bounds(start.min(end), end), &mut |id| {
            visit(id);
        });
    }

    fn search(&self, patch: &Patch, min: [i64; 2], max: [i64; 2], visit: &mut impl FnMut(usize)) {
        for row in patch.span(1, min[1], max[1]) {
            for column in patch.span(0, min[0], max[0]) {
                let cell = patch.cell(column, row);
                if let Link::Parts(first) = self.blocks[cell.block].link() {
                    self.search(&cell.parts(first), min, max, visit);
                    continue;
                }
                let [left, bottom] = cell.within(min);
                let [right, top] = cell.within(max);
                let across = Reach::new(left, right);
                let up = Reach::new(bottom, top);
                for block in self.chain(cell.block) {
                    self.blocks[block].hits(across, up).for_each(&mut *visit);
                }
            }
        }
    }
}
