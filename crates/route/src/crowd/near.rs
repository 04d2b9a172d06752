//! Finding the bodies near one.

use collision::DVec2;
use collision::motion::BoxGrid;
use smallvec::SmallVec;

use super::member::Member;
use crate::walls::point_key;

/// A body pays no heed to any but the nearest few.
const MOST_NEAR: usize = 10;

pub type Near = SmallVec<[usize; MOST_NEAR]>;

pub struct Finder {
    grid: BoxGrid,
    found: Vec<(f64, usize)>,
}

impl Finder {
    pub fn new(members: &[Member]) -> Self {
        let mut grid = BoxGrid::default();
        grid.reset(members.iter().map(Member::area));
        Self { grid, found: Vec::new() }
    }

    /// The nearest first, in an order that does not depend on their indices.
    pub fn near(&mut self, index: usize, members: &[Member]) -> Near {
        let own = &members[index];
        let Some(area) = own.area() else { return Near::new() };
        self.found.clear();
        self.grid.near(area, |other| {
            let member = &members[other];
            let gap =
                own.shape.plus(member.shape).distance_to_point(member.position - own.position);
            if other != index
                && own.layers.meets(member.layers)
                && gap < own.sight() + member.sight()
            {
                self.found.push((gap, other));
            }
        });
        let key = |&(gap, other): &(f64, usize)| {
            (point_key(DVec2::splat(gap))[0], point_key(members[other].position))
        };
        if self.found.len() > MOST_NEAR {
            self.found.select_nth_unstable_by_key(MOST_NEAR, key);
            self.found.truncate(MOST_NEAR);
        }
        self.found.sort_unstable_by_key(key);
        self.found.iter().map(|&(_, other)| other).collect()
    }
}
