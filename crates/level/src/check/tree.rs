//! Walls in a tree of [`Hull`]s.
//!
//! A grid is quickest for moves. But among long slanted walls each of its cells holds a share of them all,
//! so finding every crossing with one would be quadratic.

use std::ops::Range;

use collision::{Bounds, DVec2, Segment, Sweep, Walls};

use super::hull::Hull;

const MOST_IN_LEAF: usize = 6;

pub struct WallTree {
    /// Each with its index in the level. A node holds a range of them.
    walls: Vec<(usize, Segment)>,
    /// Children come before their parents, so the root is last.
    nodes: Vec<Node>,
}

struct Node {
    hull: Hull,
    content: Content,
}

enum Content {
    Walls(Range<usize>),
    Children([usize; 2]),
}

impl WallTree {
    pub fn new(walls: &[(usize, Segment)]) -> Self {
        let mut tree = Self { walls: walls.to_vec(), nodes: Vec::new() };
        tree.add_node(0..walls.len());
        tree
    }

    /// Returns the node's index, unless it would be empty.
    fn add_node(&mut self, run: Range<usize>) -> Option<usize> {
        let walls = &mut self.walls[run.clone()];
        let hull = Hull::of(walls.iter().flat_map(|(_, wall)| [wall.a, wall.b]))?;
        let content = if walls.len() <= MOST_IN_LEAF {
            Content::Walls(run)
        } else {
            let middle = run.start + halve(walls)?;
            Content::Children([self.add_node(run.start..middle)?, self.add_node(middle..run.end)?])
        };
        self.nodes.push(Node { hull, content });
        self.nodes.len().checked_sub(1)
    }

    fn sweep_node(
        &self,
        node: usize,
        sweep: &mut Sweep,
        visit: &mut impl FnMut(usize, Segment) -> f64,
    ) {
        let Node { hull, content } = &self.nodes[node];
        if !hull.may_meet(*sweep) {
            return;
        }
        match content {
            Content::Walls(run) => {
                for &(id, wall) in &self.walls[run.clone()] {
                    sweep.length = sweep.length.min(visit(id, wall));
                }
            }
            Content::Children(children) => {
                for &child in children {
                    self.sweep_node(child, sweep, visit);
                }
            }
        }
    }
}

/// Puts half of the walls on each side of a line across their middles, and returns where they part.
fn halve(walls: &mut [(usize, Segment)]) -> Option<usize> {
    let middle = |(_, wall): &(usize, Segment)| wall.a.midpoint(wall.b);
    let axis = Bounds::of_points(walls.iter().map(middle))?.size().max_position();
    let half = walls.len() / 2;
    walls.select_nth_unstable_by(half, |p, q| middle(p)[axis].total_cmp(&middle(q)[axis]));
    Some(half)
}

impl Walls for WallTree {
    type Id = usize;

    fn near(&self, bounds: Bounds, mut visit: impl FnMut(usize, Segment)) {
        let radius = 0.5 * bounds.size().length();
        let circle = Sweep { from: bounds.centre(), direction: DVec2::X, length: 0.0, radius };
        self.along(circle, |id, wall| {
            visit(id, wall);
            0.0
        });
    }

    fn along(&self, mut sweep: Sweep, mut visit: impl FnMut(usize, Segment) -> f64) {
        if let Some(root) = self.nodes.len().checked_sub(1) {
            self.sweep_node(root, &mut sweep, &mut visit);
        }
    }
}

#[cfg(test)]
mod tests {
    use collision::walls_meeting;

    use super::*;

    #[test]
    fn it_finds_what_a_look_at_every_wall_finds() {
        let mut rng = fastrand::Rng::with_seed(1);
        for count in 0..200 {
            let origin = DVec2::splat(if count % 2 == 0 { 0.0 } else { 9e5 });
            // On a grid, so that many walls only just touch.
            let mut point = || origin + DVec2::new(rng.u8(..12).into(), rng.u8(..12).into()) * 0.1;
            let walls: Vec<_> = (0..count).map(|_| Segment::new(point(), point())).collect();
            let numbered: Vec<_> = walls.iter().copied().enumerate().collect();
            let tree = WallTree::new(&numbered);

            let line = Segment::new(point(), point());
            assert_eq!(walls_meeting(&tree, line), walls_meeting(&walls, line));
        }
    }
}
