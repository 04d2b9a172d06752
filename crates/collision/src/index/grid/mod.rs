//! A grid over a fixed area, whose crowded cells divide.
//!
//! A wall is listed in each cell that it passes through, so a long slanted wall costs a search no
//! more than a short one. Finding a cell is arithmetic, whatever the size of the level.

mod block;
mod edit;
mod patch;
mod search;
mod square;
mod validate;

use glam::DVec2;

use self::block::{Block, LANES, Link};
use self::patch::{Patch, TOP_BITS};
use crate::walls::PreparedWall;
use crate::{Bounds, Segment};

/// Walls for each top-level cell, on average. Real levels are crowded in parts, and with this few
/// even those cells seldom need a second block.
const WALLS_PER_CELL: f64 = 0.6;
/// Cells are at least so large that the average wall passes through this many borders.
const BORDERS_PER_WALL: f64 = 3.0;
/// Cells along one side, so that their units stay within what [`round_to_int`] takes.
const MOST_COLUMNS: f64 = (1 << 24) as f64;

#[derive(Clone, Debug)]
pub struct Grid {
    bounds: Bounds,
    /// Grid units in one world unit.
    scale: f64,
    top: Patch,
    /// The `bits` of the smallest cells.
    finest_bits: u32,
    blocks: Vec<Block>,
    /// Blocks that have been freed.
    spare_blocks: Vec<usize>,
    /// Walls in top-level cells, counting each wall once a cell.
    listings: usize,
    /// `listings` when the grid was built.
    planned_listings: usize,
}

impl Grid {
    /// A grid over `bounds` with the `members` of `walls`, which must all be inside.
    pub fn new(
        bounds: Bounds,
        walls: &[PreparedWall],
        members: impl Iterator<Item = usize> + Clone,
    ) -> Self {
        let mut count = 0.0;
        let mut length = 0.0;
        for id in members.clone() {
            count += 1.0;
            length += walls[id].wall.bounds().size().element_sum();
        }
        let scale = (1u64 << TOP_BITS) as f64 / cell_width(bounds.size(), count, length);
        let cells = round_to_int(bounds.size() * scale).map(|units| (units >> TOP_BITS) + 1);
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

    #[inline]
    fn in_units(&self, wall: Segment) -> Segment {
        Segment::new(
            (wall.a - self.bounds.min) * self.scale,
            (wall.b - self.bounds.min) * self.scale,
        )
    }

    /// The blocks of the cell whose first block is `head`.
    fn chain(&self, head: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(head), |&block| match self.blocks[block].link() {
            Link::More(next) => Some(next),
            Link::None | Link::Parts(_) => None,
        })
    }
}

/// The width of a top-level cell, for `count` walls in an area of this `size`. `length` is the sum
/// of their widths and heights.
fn cell_width(size: DVec2, count: f64, length: f64) -> f64 {
    let cells = (count / WALLS_PER_CELL).max(1.0);
    let by_area = (size.element_product() / cells).sqrt();
    let by_longer_side = size.max_element() / cells.min(MOST_COLUMNS);
    let by_wall_length = length / (BORDERS_PER_WALL * count.max(1.0));
    by_area.max(by_longer_side).max(by_wall_length)
}

/// Rounds grid units, which are within ±2^51, to whole numbers. Adding 1.5 × 2^52 leaves just
/// that number in the low bits, which is several times quicker than a checked cast.
#[inline(always)]
fn round_to_int(units: DVec2) -> [i64; 2] {
    const SHIFT: f64 = (3u64 << 51) as f64;
    (units + SHIFT).to_array().map(|shifted| shifted.to_bits().wrapping_sub(SHIFT.to_bits()) as i64)
}
