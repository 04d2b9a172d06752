//! Checks a grid against the walls that it should list.

use super::Grid;
use super::block::{CellBox, LANES, Link};
use super::patch::{PARTS, Patch};
use crate::Segment;
use crate::walls::PreparedWall;

/// A wall in a cell: the cell's first block, the wall's number, and the box that it covers there.
type Listing = (usize, u32, CellBox);

impl Grid {
    /// Checks that the grid lists each of `members` in just the cells that it passes through, and
    /// that every block is in one cell or is spare.
    pub fn validate(&self, walls: &[PreparedWall], members: &[usize]) -> Result<(), &'static str> {
        let mut listed = Vec::new();
        let mut blocks = self.spare_blocks.clone();
        self.read_cells(self.top, &mut listed, &mut blocks)?;
        blocks.sort_unstable();
        if !blocks.into_iter().eq(0..self.blocks.len()) {
            return Err("a block is lost, or is used twice");
        }

        let mut expected = Vec::new();
        let mut top_listings = 0;
        for &id in members {
            let wall = self.in_units(walls[id].wall);
            self.top.cover(wall, |_, _| top_listings += 1);
            self.expect_listings(self.top, id as u32, wall, &mut expected);
        }
        listed.sort_unstable();
        expected.sort_unstable();
        if listed != expected {
            return Err("the cells do not list the walls that pass through them");
        }
        if top_listings != self.listings {
            return Err("the count of listings is wrong");
        }
        Ok(())
    }

    /// Collects what the cells of a patch list, and the blocks that they take.
    fn read_cells(
        &self,
        patch: Patch,
        listed: &mut Vec<Listing>,
        blocks: &mut Vec<usize>,
    ) -> Result<(), &'static str> {
        if patch.bits < self.finest_bits {
            return Err("a cell is smaller than the smallest on record");
        }
        for cell in patch.all_cells() {
            for block in self.chain(cell.block) {
                blocks.push(block);
                if blocks.len() > self.blocks.len() {
                    return Err("blocks are linked in a loop");
                }
                let ids = self.blocks[block].ids();
                if block != cell.block && ids.len() != LANES {
                    return Err("a block after a cell's first has a free lane");
                }
                for (lane, &id) in ids.iter().enumerate() {
                    listed.push((cell.block, id, self.blocks[block].area(lane)));
                }
            }
            if let Link::Parts(first) = self.blocks[cell.block].link() {
                if first + PARTS > self.blocks.len() {
                    return Err("a cell's parts are past the last block");
                }
                self.read_cells(cell.parts(first), listed, blocks)?;
            }
        }
        Ok(())
    }

    fn expect_listings(&self, patch: Patch, id: u32, wall: Segment, expected: &mut Vec<Listing>) {
        patch.cover(wall, |cell, area| {
            if let Link::Parts(first) = self.blocks[cell.block].link() {
                self.expect_listings(cell.parts(first), id, wall, expected);
            } else {
                expected.push((cell.block, id, area));
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::super::block::Block;
    use super::*;
    use crate::Bounds;

    /// What the validator says of a grid of twenty walls through one point, once it is damaged.
    fn verdict_after(damage: impl FnOnce(&mut Grid)) -> Result<(), &'static str> {
        let spoke = |end| PreparedWall::new(Segment::new([0.0, 0.0], [9.0, f64::from(end)]));
        let walls: Vec<_> = (0..20).map(spoke).collect();
        let members: Vec<_> = (0..20).collect();
        let bounds = Bounds::around(glam::DVec2::ZERO, 20.0);
        let mut grid = Grid::new(bounds, &walls, members.iter().copied());
        damage(&mut grid);
        grid.validate(&walls, &members)
    }

    fn fullest_cell(grid: &Grid) -> usize {
        let heads = grid.top.all_cells().map(|cell| cell.block);
        heads.max_by_key(|&head| grid.chain(head).count()).unwrap()
    }

    #[test]
    fn each_kind_of_damage_is_found() {
        assert_eq!(verdict_after(|_| {}), Ok(()));
        let damages: [(fn(&mut Grid), &str); 5] = [
            (|grid| grid.blocks.push(Block::EMPTY), "is lost"),
            (|grid| grid.listings += 1, "count of listings"),
            (|grid| grid.finest_bits += 1, "smaller than"),
            (|grid| grid.blocks[0].set(0, 3, [0; 4]), "do not list"),
            (
                |grid| {
                    let last = grid.chain(fullest_cell(grid)).last().unwrap();
                    grid.blocks[last].set_link(Link::More(last));
                },
                "loop",
            ),
        ];
        for (damage, words) in damages {
            let fault = verdict_after(damage).unwrap_err();
            assert!(fault.contains(words), "{fault}");
        }
    }
}
