//! One cache line of a cell: seven walls, each with the box it covers in that cell.

/// Bits of each coordinate of a box within a cell.
pub const BOX_BITS: u32 = 7;
/// The largest such coordinate.
pub const BOX_MAX: i64 = (1 << BOX_BITS) - 1;
/// Walls in a block.
pub const LANES: usize = 7;

const EACH_LANE: u64 = 0x0001_0101_0101_0101;
const TOP_BITS: u64 = EACH_LANE << 7;

/// A box within a cell, as min x, min y, `BOX_MAX` - max x and `BOX_MAX` - max y. With the maxima
/// turned over, overlap is the same comparison on all four.
pub type CellBox = [u8; 4];

/// One axis of a box within a cell, copied into every lane for [`Block::overlapping`].
#[inline(always)]
pub fn reach(min: i64, max: i64) -> [u64; 2] {
    [max, BOX_MAX - min].map(|limit| (limit as u64 * EACH_LANE) | TOP_BITS)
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
#[repr(align(64))]
pub struct Block {
    /// One byte a wall in each of a `CellBox`'s four numbers. An unused lane has its top bit set.
    planes: [u64; 4],
    ids: [u32; LANES],
    link: u32,
}

impl Block {
    pub const EMPTY: Self = Self { planes: [TOP_BITS; 4], ids: [0; LANES], link: 0 };

    /// Which walls' boxes overlap a box, all seven at once: the top bit of each lane's byte.
    /// `across` and `up` are the box's [`reach`] on each axis.
    #[inline(always)]
    pub fn overlapping(&self, across: [u64; 2], up: [u64; 2]) -> u64 {
        let [min_x, min_y, max_x, max_y] = self.planes;
        // A byte keeps its top bit if it did not have to borrow.
        TOP_BITS & (across[0] - min_x) & (across[1] - max_x) & (up[0] - min_y) & (up[1] - max_y)
    }

    #[inline(always)]
    pub fn id(&self, lane: usize) -> u32 {
        self.ids[lane]
    }

    /// Used lanes come first.
    #[inline]
    pub fn ids(&self) -> &[u32] {
        &self.ids[..((self.planes[0] & TOP_BITS).trailing_zeros() as usize / 8).min(LANES)]
    }

    #[inline]
    pub fn set(&mut self, lane: usize, id: u32, area: CellBox) {
        self.ids[lane] = id;
        for (plane, value) in self.planes.iter_mut().zip(area) {
            *plane = *plane & !(0xff << (8 * lane)) | u64::from(value) << (8 * lane);
        }
    }

    /// Empties a lane, and returns what it held.
    #[inline]
    pub fn take(&mut self, lane: usize) -> (u32, CellBox) {
        let held = (self.ids[lane], self.planes.map(|plane| (plane >> (8 * lane)) as u8));
        self.set(lane, 0, [0x80; 4]);
        held
    }

    #[inline]
    pub fn link(&self) -> Link {
        // Block 0 is a top-level cell, so nothing links to it.
        match (self.link as usize >> 1, self.link & 1) {
            (0, _) => Link::None,
            (block, 0) => Link::More(block),
            (block, _) => Link::Parts(block),
        }
    }

    #[inline]
    pub fn set_link(&mut self, link: Link) {
        self.link = match link {
            Link::None => 0,
            Link::More(block) => (block as u32) << 1,
            Link::Parts(block) => (block as u32) << 1 | 1,
        };
    }
}
