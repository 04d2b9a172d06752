//! Which of a collision layer's closed shapes are rooms. The rest are solid blocks.

use collision::{Bounds, DVec2, Segment, WallIndex, Walls};
use kurbo::{PathEl, Shape};

/// A shape that has this many others standing free inside it is a room with things in it. With one, it is
/// more often a block that was drawn over.
const FURNISHED: usize = 2;

/// A closed shape, which has at least one corner.
pub struct Block {
    pub corners: Vec<DVec2>,
}

impl Block {
    fn bounds(&self) -> Bounds {
        Bounds::of_points(self.corners.iter().copied()).unwrap_or(Bounds::around(DVec2::ZERO, 0.0))
    }

    fn holds(&self, point: DVec2) -> bool {
        let corners = self.corners.iter().map(|corner| kurbo::Point::new(corner.x, corner.y));
        let mut ring: Vec<_> = corners.map(PathEl::LineTo).chain([PathEl::ClosePath]).collect();
        ring[0] = PathEl::MoveTo((self.corners[0].x, self.corners[0].y).into());
        Shape::contains(&ring.as_slice(), (point.x, point.y).into())
    }
}

/// For each shape, whether it is a room: it holds the player, or the rest of the level, or several other
/// shapes. `others` is the box round whatever else is a wall.
pub fn rooms(blocks: &[Block], player: Option<DVec2>, others: Option<Bounds>) -> Vec<bool> {
    let boxes: Vec<_> = blocks.iter().map(Block::bounds).collect();
    let whole = boxes.iter().copied().chain(others).reduce(Bounds::union);
    // Each shape stands in the index as its first corner. One past the limits is refused later.
    let firsts = blocks.iter().map(|block| Segment::new(block.corners[0], block.corners[0]));
    let index = WallIndex::build(firsts).unwrap_or_default();
    let holds_the_rest = |block: &Block| {
        let centres = boxes.iter().zip(blocks).filter(|(_, other)| !std::ptr::eq(*other, block));
        centres.map(|(bounds, _)| bounds.centre()).all(|centre| block.holds(centre))
    };
    let outermost = boxes
        .iter()
        .position(|&bounds| Some(bounds) == whole)
        .filter(|&place| holds_the_rest(&blocks[place]));
    let is_room = |(block, &bounds): (&Block, &Bounds)| {
        if outermost.is_some() && Some(bounds) == whole {
            return true;
        }
        let mut inside = Vec::new();
        index.near(bounds, |other, _| {
            let is_free = bounds.min.cmplt(boxes[other].min).all()
                && boxes[other].max.cmplt(bounds.max).all();
            if inside.len() < FURNISHED
                && is_free
                && !inside.contains(&other)
                && block.holds(boxes[other].centre())
            {
                inside.push(other);
            }
        });
        inside.len() == FURNISHED || player.is_some_and(|player| block.holds(player))
    };
    blocks.iter().zip(&boxes).map(is_room).collect()
}
