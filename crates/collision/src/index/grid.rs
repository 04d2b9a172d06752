//! A grid over a fixed area, whose crowded cells divide.
//!
//! A wall is listed in each cell that it passes through, so a long slanted wall costs a search no
//! more than a short one. Finding a cell is arithmetic, whatever the size of the level.

use glam::DVec2;

use super::block::{BOX_BITS, Block, CellBox, LANES, Link, Reach};
use super::patch::{Cell, PARTS, Patch, TOP_BITS};
use super::square::Square;
use crate::shape::Shape;
use crate::{Bounds, Segment, Sweep};

/// Walls for each top-level cell, on average. Real levels are crowded in parts, and with this few
/// even those cells seldom need a second block.
const WALLS_PER_CELL: f64 = 0.6;
/// Cells are at least so large that the average wall passes through this many borders.
const BORDERS_PER_WALL: f64 = 3.0;
/// Cells along one side, so that their units stay within what [`whole`] takes.
const MOST_COLUMNS: f64 = (1 << 24) as f64;
/// A cell with more blocks than this is divided.
const CROWDED_BLOCKS: usize = 4;
/// ...unless its walls would be listed this many times over: dividing cannot part long walls.
const MOST_COPIES: usize = 3;

#[derive(Clone, Debug)]
pub struct Grid {
    bounds: Bounds,
    /// Grid units in one world unit.
    scale: f64,
    top: Patch,
    finest_bits: u32,
    blocks: Vec<Block>,
    spare_blocks: Vec<usize>,
    /// Walls in top-level cells, counting each wall once a cell.
    listings: usize,
    planned_listings: usize,
}

impl Grid {
    /// A grid over `bounds` with the `members` of `walls`, which must all be inside.
    pub fn new(
        bounds: Bounds,
        walls: &[Shape],
        members: impl Iterator<Item = usize> + Clone,
    ) -> Self {
        let (count, length) = members.clone().fold((0.0, 0.0), |(count, length), id| {
            (count + 1.0, length + walls[id].wall.bounds().size().element_sum())
        });
        let (size, cells) = (bounds.size(), (count / WALLS_PER_CELL).max(1.0));
        let cell = (size.element_product() / cells)
            .sqrt()
            .max(size.max_element() / cells.min(MOST_COLUMNS))
            .max(length / (BORDERS_PER_WALL * count.max(1.0)));
        let scale = (1u64 << TOP_BITS) as f64 / cell;
        let cells = whole(size * scale).map(|units| (units >> TOP_BITS) + 1);
        let mut grid = Self {
            bounds,
            scale,
            top: Patch { first: 0, corner: [0; 2], cells, bits: TOP_BITS },
            finest_bits: TOP_BITS,
            blocks: vec![Block::EMPTY; (cells[0] * cells[1]) as usize],
            spare_blocks: Vec::new(),
            listings: 0,
            planned_listings: 0,
        };
        let top = grid.top;
        for id in members {
            top.cover(grid.in_units(walls[id].wall), |cell, area| {
                grid.listings += 1;
                grid.push(cell.block, id as u32, area);
            });
        }
        grid.divide_crowded(top, walls);
        grid.planned_listings = grid.listings;
        grid.blocks.shrink_to_fit();
        grid
    }

    #[inline]
    pub fn holds(&self, wall: Segment) -> bool {
        self.bounds.contains(wall.bounds())
    }

    /// Whether so much has been added that the cells no longer suit the walls.
    pub fn is_outgrown(&self) -> bool {
        self.listings > 2 * self.planned_listings + 4 * LANES
    }

    pub fn memory_bytes(&self) -> usize {
        self.blocks.capacity() * size_of::<Block>()
            + self.spare_blocks.capacity() * size_of::<usize>()
    }

    pub fn insert(&mut self, id: usize, walls: &[Shape]) {
        self.listings += self.insert_into(self.top, id as u32, walls);
    }

    pub fn remove(&mut self, id: usize, walls: &[Shape]) {
        self.listings -= self.remove_from(self.top, id as u32, self.in_units(walls[id].wall));
    }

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
        [bounds.min, bounds.max].map(|corner| whole((corner.max(min).min(max) - min) * self.scale))
    }

    /// Searches piece by piece from the near end of `sweep`, up to the distance `visit` returns.
    pub fn along(&self, sweep: Sweep, visit: &mut impl FnMut(usize) -> f64) {
        let (mut start, mut end) = (0.0f64, sweep.length);
        let reachable = self.bounds.grown(2.0 * sweep.radius);
        for axis in 0..2 {
            if sweep.direction[axis] != 0.0 {
                let [p, q] = [reachable.min, reachable.max]
                    .map(|corner| (corner[axis] - sweep.from[axis]) / sweep.direction[axis]);
                (start, end) = (start.max(p.min(q)), end.min(p.max(q)));
            }
        }
        let width = |bits: u32| ((1u64 << bits) as f64 / self.scale).max(2.0 * sweep.radius);
        let mut piece = width(self.finest_bits);
        // Counted, so that it ends even if a piece is too short to add to `start`.
        for _ in 0..(self.top.cells[0] + self.top.cells[1] + i64::from(2 * TOP_BITS - BOX_BITS)) {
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
                let (min, max) = (cell.within(min), cell.within(max));
                let (across, up) = (Reach::new(min[0], max[0]), Reach::new(min[1], max[1]));
                for block in self.chain(cell.block) {
                    self.blocks[block].hits(across, up).for_each(&mut *visit);
                }
            }
        }
    }

    #[inline]
    fn in_units(&self, wall: Segment) -> Segment {
        Segment::new(
            (wall.a - self.bounds.min) * self.scale,
            (wall.b - self.bounds.min) * self.scale,
        )
    }

    /// Returns the number of the patch's cells that the wall is in.
    fn insert_into(&mut self, patch: Patch, id: u32, walls: &[Shape]) -> usize {
        let mut cells = 0;
        patch.cover(self.in_units(walls[id as usize].wall), |cell, area| {
            cells += 1;
            if let Link::Parts(first) = self.blocks[cell.block].link() {
                self.insert_into(cell.parts(first), id, walls);
            } else if self.push(cell.block, id, area)
                && self.chain(cell.block).take(CROWDED_BLOCKS + 2).count() == CROWDED_BLOCKS + 1
            {
                self.divide(cell, walls);
            }
        });
        cells
    }

    fn remove_from(&mut self, patch: Patch, id: u32, wall: Segment) -> usize {
        let mut cells = 0;
        patch.cover(wall, |cell, _| {
            cells += 1;
            match self.blocks[cell.block].link() {
                Link::Parts(first) => drop(self.remove_from(cell.parts(first), id, wall)),
                _ => self.pull(cell.block, id),
            }
        });
        cells
    }

    /// Lists a wall in a cell, whose first block is the only one with free lanes. Returns whether
    /// that took another block.
    #[inline]
    fn push(&mut self, head: usize, id: u32, area: CellBox) -> bool {
        let used = self.blocks[head].ids().len();
        if used == LANES {
            let full = std::mem::replace(&mut self.blocks[head], Block::EMPTY);
            let next = self.spare_blocks.pop().unwrap_or_else(|| {
                self.blocks.push(Block::EMPTY);
                self.blocks.len() - 1
            });
            self.blocks[next] = full;
            self.blocks[head].set_link(Link::More(next));
        }
        self.blocks[head].set(used % LANES, id, area);
        used == LANES
    }

    fn pull(&mut self, head: usize, id: u32) {
        let lane_in = |block: usize| self.blocks[block].ids().iter().position(|&other| other == id);
        let Some((block, lane)) = self.chain(head).find_map(|block| Some((block, lane_in(block)?)))
        else {
            return;
        };
        let last = self.blocks[head].ids().len() - 1;
        let (moved, area) = self.blocks[head].take(last);
        if moved != id {
            self.blocks[block].set(lane, moved, area);
        }
        if let (0, Link::More(next)) = (last, self.blocks[head].link()) {
            self.blocks[head] = self.blocks[next];
            self.spare_blocks.push(next);
        }
    }

    fn chain(&self, head: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(head), |&block| match self.blocks[block].link() {
            Link::More(next) => Some(next),
            Link::None | Link::Parts(_) => None,
        })
    }

    fn divide_crowded(&mut self, patch: Patch, walls: &[Shape]) {
        for row in 0..patch.cells[1] {
            for column in 0..patch.cells[0] {
                let cell = patch.cell(column, row);
                if self.chain(cell.block).nth(CROWDED_BLOCKS).is_some() {
                    self.divide(cell, walls);
                }
            }
        }
    }

    fn divide(&mut self, cell: Cell, walls: &[Shape]) {
        if !cell.can_divide() {
            return;
        }
        let chain: Vec<usize> = self.chain(cell.block).collect();
        let parts = cell.parts(self.blocks.len());
        let (mut listed, mut count) = (Vec::new(), 0);
        for &id in chain.iter().flat_map(|&block| self.blocks[block].ids()) {
            count += 1;
            parts.cover(self.in_units(walls[id as usize].wall), |part, area| {
                listed.push((part.block, id, area))
            });
        }
        if listed.len() > MOST_COPIES * count {
            return;
        }
        self.spare_blocks.extend(&chain[1..]);
        self.blocks[cell.block] = Block::EMPTY;
        self.blocks[cell.block].set_link(Link::Parts(parts.first));
        self.blocks.resize(parts.first + PARTS, Block::EMPTY);
        self.finest_bits = self.finest_bits.min(parts.bits);
        for (block, id, area) in listed {
            self.push(block, id, area);
        }
        self.divide_crowded(parts, walls);
    }
}

/// Rounds grid units, which are within ±2^51, to whole numbers. Adding 1.5 × 2^52 leaves just
/// that number in the low bits, which is several times quicker than a checked cast.
#[inline(always)]
fn whole(units: DVec2) -> [i64; 2] {
    const SHIFT: f64 = (3u64 << 51) as f64;
    (units + SHIFT).to_array().map(|shifted| shifted.to_bits().wrapping_sub(SHIFT.to_bits()) as i64)
}
