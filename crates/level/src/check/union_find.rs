//! Union-find, over the numbers from 0.

/// Disjoint sets. Each set's root is its lowest number.
pub struct UnionFind {
    parents: Vec<usize>,
}

impl UnionFind {
    /// `count` sets of one.
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    pub fn union(&mut self, one: usize, other: usize) {
        let one = self.find(one);
        let other = self.find(other);
        self.parents[one.max(other)] = one.min(other);
    }

    /// The root of the set that holds `item`.
    pub fn find(&mut self, mut item: usize) -> usize {
        while self.parents[item] != item {
            // Halving the path keeps the trees shallow.
            self.parents[item] = self.parents[self.parents[item]];
            item = self.parents[item];
        }
        item
    }
}
