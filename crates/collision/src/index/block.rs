//! One cache line of a cell: seven walls, each with the box it covers in that cell.

use wide::u8x16;

/// Bits of each coordinate of a box within a cell.
pub const BOX_BITS: u32 = 7;
/// The largest such coordinate.
pub const BOX_MAX: i64 = (1 << BOX_BITS) - 1;
/// Walls in a block. One more lane stands for the link, and overlaps everything if there is one.
pub const LANES: usize = 7;

/// In a lane, a number above any box's, so that it overlaps nothing.
const UNUSED: u8 = 1 << BOX_BITS;

/// A box within a cell, as min x, `BOX_MAX` - max x, min y and `BOX_MAX` - max y. With the maxima
/// turned over, overlap is the same comparison on all four.
pub type CellBox = [u8; 4];

/// One axis of a box within a cell, copied into every lane for [`Block::compare`].
#[inline(always)]
pub fn reach(min: i64, max: i64) -> u8x16 {
    let [low, high] = [max, BOX_MAX - min]
        .map(|limit| (limit as u64 | u64::from(UNUSED)) * 0x0101_0101_0101_0101);
    u8x16::from((u128::from(high) << 64 | u128::from(low)).to_le_bytes())
}

/// Which lanes overlap, given up to four results of [`Block::compare`] side by side: bit 16 × block + lane.
#[inline(always)]
pub fn overlapping(compared: u64) -> u64 {
    compared & (compared >> 8) & 0x00ff_00ff_00ff_00ff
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
    axes: [[u8; 16]; 2],
    /// The last is the link.
    ids: [u32; LANES + 1],
}

impl Block {
    pub const EMPTY: Self = Self { axes: [[UNUSED; 16]; 2], ids: [0; LANES + 1] };

    /// Compares every lane at once with a box, given as its [`reach`] on each axis.
    #[inline(always)]
    pub fn compare(&self, across: u8x16, up: u8x16) -> u64 {
        // A byte keeps its top bit if it did not have to borrow.
        ((across - u8x16::from(self.axes[0])) & (up - u8x16::from(self.axes[1]))).move_mask() as u64
    }

    #[inline(always)]
    pub fn id(&self, lane: usize) -> u32 {
        self.ids[lane]
    }

    /// Used lanes come first.
    #[inline]
    pub fn ids(&self) -> &[u32] {
        &self.ids[..(u8x16::from(self.axes[0]).move_mask().trailing_zeros() as usize).min(LANES)]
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
        let held =
            (self.ids[lane], [0, 1, 2, 3].map(|part| self.axes[part / 2][8 * (part % 2) + lane]));
        self.set(lane, 0, [UNUSED; 4]);
        held
    }

    #[inline]
    pub fn link(&self) -> Link {
        // Block 0 is a top-level cell, so nothing links to it.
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
