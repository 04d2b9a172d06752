//! One cache line of a cell: seven walls, each with the box it covers in that cell.

use wide::{CmpGt, i8x16};

/// Bits of each coordinate of a box within a cell.
pub const BOX_BITS: u32 = 6;
/// The largest such coordinate.
pub const BOX_MAX: i64 = (1 << BOX_BITS) - 1;
/// Walls in a block. One more lane stands for the link, and overlaps everything if there is one.
pub const LANES: usize = 7;

/// In a lane, a number so large that no search reaches both sides of it.
const UNUSED: i8 = i8::MAX;

/// A box within a cell, as min x, `BOX_MAX` - max x, min y and `BOX_MAX` - max y. With the maxima
/// turned over, overlap is the same comparison on all four.
pub type CellBox = [i8; 4];

/// The bits of [`overlapping`] that stand for links.
pub const LINK_LANES: u64 = 0x0001_0001_0001_0001 << LANES;

/// One axis of a search's box, from a cell's corner, copied into every lane.
#[derive(Clone, Copy)]
pub struct Reach(i8x16);

impl Reach {
    /// `min` is within the cell, and `max` within it or the next.
    #[inline(always)]
    pub fn new(min: i64, max: i64) -> Self {
        let [low, high] = [max, BOX_MAX - min].map(|limit| limit as u64 * 0x0101_0101_0101_0101);
        Self(i8x16::from(
            (u128::from(high) << 64 | u128::from(low)).to_le_bytes().map(u8::cast_signed),
        ))
    }

    /// The same, from the next cell's corner.
    #[inline(always)]
    pub fn in_next_cell(self) -> Self {
        let cell = 1 << BOX_BITS;
        Self(self.0 + i8x16::from(std::array::from_fn(|lane| if lane < 8 { -cell } else { cell })))
    }
}

/// Which lanes overlap, given up to four results of [`Block::misses`] side by side: bit 16 × block + lane.
#[inline(always)]
pub fn overlapping(misses: u64) -> u64 {
    !(misses | misses >> 8) & 0x00ff_00ff_00ff_00ff
}

/// The places of the ones in `bits`, lowest first.
#[inline(always)]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// What follows a block.
#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    None,
    /// The cell has more walls, in this block.
    More(usize),
    /// The cell is divided, and its parts start at this block.
    Parts(usize),
}

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Block {
    /// For each axis, eight lanes of minima and then eight of maxima.
    axes: [[i8; 16]; 2],
    /// The last is the link.
    ids: [u32; LANES + 1],
}

impl Block {
    pub const EMPTY: Self = Self { axes: [[UNUSED; 16]; 2], ids: [0; LANES + 1] };

    /// Compares every lane at once with a box. A set bit is a side that the box does not reach.
    #[inline(always)]
    pub fn misses(&self, across: Reach, up: Reach) -> u64 {
        let [x, y] = self.axes.map(i8x16::from);
        (x.cmp_gt(across.0) | y.cmp_gt(up.0)).move_mask() as u64
    }

    /// The walls whose boxes overlap a box within the cell.
    #[inline(always)]
    pub fn hits(&self, across: Reach, up: Reach) -> impl Iterator<Item = usize> {
        set_bits(overlapping(self.misses(across, up)) & !LINK_LANES & 0xff)
            .map(|lane| self.id(lane))
    }

    #[inline(always)]
    pub fn id(&self, lane: usize) -> usize {
        self.ids[lane] as usize
    }

    /// Used lanes come first.
    #[inline]
    pub fn ids(&self) -> &[u32] {
        let unused = i8x16::from(self.axes[0]).cmp_gt(i8x16::splat(BOX_MAX as i8)).move_mask();
        &self.ids[..(unused.trailing_zeros() as usize).min(LANES)]
    }

    #[inline]
    pub fn set(&mut self, lane: usize, id: u32, area: CellBox) {
        self.ids[lane] = id;
        for (part, value) in area.into_iter().enumerate() {
            self.axes[part / 2][8 * (part % 2) + lane] = value;
        }
    }

    /// Empties a lane, and returns what it held.
    #[inline]
    pub fn take(&mut self, lane: usize) -> (u32, CellBox) {
        let held = (self.ids[lane], self.area(lane));
        self.set(lane, 0, [UNUSED; 4]);
        held
    }

    /// The box that the wall in this lane covers.
    #[inline]
    pub fn area(&self, lane: usize) -> CellBox {
        [0, 1, 2, 3].map(|part| self.axes[part / 2][8 * (part % 2) + lane])
    }

    #[inline]
    pub fn link(&self) -> Link {
        // The low bit tells parts from more walls. Block 0 is a top-level cell, so nothing
        // links to it.
        match (self.ids[LANES] as usize >> 1, self.ids[LANES] & 1) {
            (0, _) => Link::None,
            (block, 0) => Link::More(block),
            (block, _) => Link::Parts(block),
        }
    }

    #[inline]
    pub fn set_link(&mut self, link: Link) {
        match link {
            Link::None => self.set(LANES, 0, [UNUSED; 4]),
            Link::More(block) => self.set(LANES, (block as u32) << 1, [0; 4]),
            Link::Parts(block) => self.set(LANES, (block as u32) << 1 | 1, [0; 4]),
        }
    }
}
