//! Numbered things, joined into groups.

/// For each thing, an earlier one of its group, or itself.
pub struct Groups(Vec<usize>);

impl Groups {
    /// Things from 0 up to `count`, each alone.
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    /// Adds a thing, alone, and returns its number.
    pub fn add(&mut self) -> usize {
        self.0.push(self.0.len());
        self.0.len() - 1
    }

    pub fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.first_of(one), self.first_of(other));
        self.0[one.max(other)] = one.min(other);
    }

    /// The lowest number in the group of `this`.
    pub fn first_of(&mut self, mut this: usize) -> usize {
        while self.0[this] != this {
            self.0[this] = self.0[self.0[this]];
            this = self.0[this];
        }
        this
    }
}
