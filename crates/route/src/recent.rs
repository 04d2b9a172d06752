//! A small least-recently-used cache.

/// The most recently used is last.
pub struct Recent<T, const CAPACITY: usize>(Vec<T>);

impl<T, const CAPACITY: usize> Default for Recent<T, CAPACITY> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const CAPACITY: usize> Recent<T, CAPACITY> {
    pub fn latest(&self) -> Option<&T> {
        self.0.last()
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut()
    }

    pub fn remove_oldest(&mut self) -> Option<T> {
        (!self.0.is_empty()).then(|| self.0.remove(0))
    }

    /// Finds an item, or makes it. `make` is given the item that had to go, to reuse its memory.
    pub fn find_or_make(
        &mut self,
        is_wanted: impl Fn(&T) -> bool,
        make: impl FnOnce(Option<T>) -> T,
    ) -> &mut T {
        if let Some(place) = self.0.iter().rposition(is_wanted) {
            self.0[place..].rotate_left(1);
        } else {
            let oldest = (self.0.len() == CAPACITY).then(|| self.0.remove(0));
            self.0.push(make(oldest));
        }
        let last = self.0.len() - 1;
        &mut self.0[last]
    }
}
