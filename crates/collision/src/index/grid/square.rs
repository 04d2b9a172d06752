//! The search that nearly every move makes: a box within 2 × 2 cells. Always testing four blocks
//! leaves no loop over cells to mispredict.

use super::block::{BOX_BITS, Block, LINK_LANES, Link, Reach, overlapping, set_bits};

/// One block of each of the four cells, row by row, and the box that is searched for.
pub struct Square<'a> {
    all: &'a [Block],
    pub blocks: [&'a Block; 4],
    across: Reach,
    up: Reach,
}

impl<'a> Square<'a> {
    /// The cells' first blocks, if the box is within so few. Its corners are in a cell's box units,
    /// from the corner of a grid that is `width` cells wide.
    #[inline(always)]
    pub fn new(all: &'a [Block], width: usize, min: [u64; 2], max: [u64; 2]) -> Option<Self> {
        let [column, row] = min.map(|value| value >> BOX_BITS);
        let in_first = |[x, y]: [u64; 2]| {
            [x.wrapping_sub(column << BOX_BITS), y.wrapping_sub(row << BOX_BITS)]
        };
        let [left, bottom] = in_first(min);
        let [right, top] = in_first(max);
        if (right | top) >> BOX_BITS > 1 {
            return None;
        }
        // A cell that the box does not enter matches nothing, so one that is in the cache stands in.
        let first = row as usize * width + column as usize;
        let beside = (right >> BOX_BITS) as usize;
        let above = (top >> BOX_BITS) as usize * width;
        Some(Self {
            all,
            blocks: [0, beside, above, above + beside].map(|step| &all[first + step]),
            across: Reach::new(left as i64, right as i64),
            up: Reach::new(bottom as i64, top as i64),
        })
    }

    /// Visits the walls whose boxes overlap. Gives up, with `None`, at a cell that is divided.
    #[inline(always)]
    pub fn search(mut self, mut visit: impl FnMut(usize)) -> Option<()> {
        let mut hits = self.compare();
        loop {
            for bit in set_bits(hits & !LINK_LANES) {
                visit(self.blocks[bit >> 4].id(bit & 7));
            }
            if hits & LINK_LANES == 0 {
                return Some(());
            }
            hits = self.compare_next()?;
        }
    }

    /// The walls that a search would visit in the cells' first blocks, which are usually all of them.
    #[inline(always)]
    pub fn likely_walls(self) -> impl Iterator<Item = usize> {
        set_bits(self.compare() & !LINK_LANES).map(move |bit| self.blocks[bit >> 4].id(bit & 7))
    }

    #[inline(always)]
    fn compare(&self) -> u64 {
        let right = self.across.in_next_cell();
        let upper = self.up.in_next_cell();
        overlapping(
            self.blocks[0].misses(self.across, self.up)
                | self.blocks[1].misses(right, self.up) << 16
                | self.blocks[2].misses(self.across, upper) << 32
                | self.blocks[3].misses(right, upper) << 48,
        )
    }

    /// Moves on to each cell's next block.
    #[inline(never)]
    fn compare_next(&mut self) -> Option<u64> {
        for block in &mut self.blocks {
            *block = match block.link() {
                Link::None => &Block::EMPTY,
                Link::More(next) => &self.all[next],
                Link::Parts(_) => return None,
            };
        }
        Some(self.compare())
    }
}
