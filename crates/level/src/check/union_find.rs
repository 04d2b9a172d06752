//! Numbered things, joined into groups.

/// For each thing, an earlier one of its group, or itself.
pub struct UnionFind(Vec<usize>);

impl UnionFind {
    /// Things from 0 up to `count`, each alone.
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    /// Adds a thing, alone, and returns its number.
    pub fn add(&mut self) -> usize {
        self.0.push(self.0.len());
        self.0.len() - 1
    }

    pub fn union(&mut self, one: usize, other: usize) {
        let (one, other) = (self.find(one), self.find(other));
        self.0[one.max(other)] = one.min(other);
    }

    /// The lowest number in the group of `this`.
    pub fn find(&mut self, mut this: usize) -> usize {
        while self.0[this] != this {
            self.0[this] = self.0[self.0[this]];
            this = self.0[this];
        }
        this
    }
}
