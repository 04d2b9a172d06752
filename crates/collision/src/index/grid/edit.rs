//! Listing walls in cells and taking them out, and dividing the cells that get crowded.

use super::Grid;
use super::block::{Block, CellBox, LANES, Link};
use super::patch::{Cell, PARTS, Patch};
use crate::Segment;
use crate::walls::PreparedWall;

/// A cell with more blocks than this is divided.
const CROWDED_BLOCKS: usize = 4;

/// ...unless its walls would be listed this many times over: dividing cannot part long walls.
const MOST_COPIES: usize = 3;

impl Grid {
    pub fn insert(&mut self, id: usize, walls: &[PreparedWall]) {
        self.listings += self.insert_into(self.top, id as u32, walls);
    }

    pub fn remove(&mut self, id: usize, walls: &[PreparedWall]) {
        self.listings -= self.remove_from(self.top, id as u32, self.in_units(walls[id].wall));
    }

    /// Returns the number of the patch's cells that the wall is in.
    fn insert_into(&mut self, patch: Patch, id: u32, walls: &[PreparedWall]) -> usize {
        let mut cells = 0;
        patch.cover(self.in_units(walls[id as usize].wall), |cell, area| {
            cells += 1;
            if let Link::Parts(first) = self.blocks[cell.block].link() {
                self.insert_into(cell.parts(first), id, walls);
                return;
            }
            let has_grown = self.push(cell.block, id, area);
            // Only as it becomes crowded, so that a cell that cannot be divided is not tried again.
            if has_grown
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
            if let Link::Parts(first) = self.blocks[cell.block].link() {
                self.remove_from(cell.parts(first), id, wall);
            } else {
                self.pull(cell.block, id);
            }
        });
        cells
    }

    /// Lists a wall in a cell, whose first block is the only one with free lanes. Returns whether
    /// that took another block.
    #[inline]
    pub(super) fn push(&mut self, head: usize, id: u32, area: CellBox) -> bool {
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

    /// Takes a wall out of a cell, filling its lane with the last wall of the first block.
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
        if last == 0
            && let Link::More(next) = self.blocks[head].link()
        {
            self.blocks[head] = self.blocks[next];
            self.spare_blocks.push(next);
        }
    }

    pub(super) fn divide_crowded(&mut self, patch: Patch, walls: &[PreparedWall]) {
        for cell in patch.all_cells() {
            if self.chain(cell.block).nth(CROWDED_BLOCKS).is_some() {
                self.divide(cell, walls);
            }
        }
    }

    fn divide(&mut self, cell: Cell, walls: &[PreparedWall]) {
        if !cell.can_divide() {
            return;
        }
        let chain: Vec<usize> = self.chain(cell.block).collect();
        let parts = cell.parts(self.blocks.len());
        let mut listed = Vec::new();
        let mut count = 0;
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
