//! A list that needs no allocation while it is short.

use std::fmt;
use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

/// Unlike a `SmallVec`, it is cleared with no branch and pushed to with one. With a `SmallVec`, a move
/// takes 2 to 5% more instructions.
#[derive(Clone)]
pub struct InlineVec<T, const N: usize> {
    first: ArrayVec<T, N>,
    /// Every item, once there are more than `N`.
    all: Vec<T>,
}

impl<T: Copy, const N: usize> InlineVec<T, N> {
    #[inline(always)]
    pub fn push(&mut self, item: T) {
        if self.first.len() < N {
            self.first.push(item)
        } else {
            std::hint::cold_path();
            self.spill();
            self.all.push(item)
        }
    }

    #[cold]
    #[inline(never)]
    fn spill(&mut self) {
        if self.all.is_empty() {
            self.all.extend_from_slice(&self.first);
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        // Its own `clear` first asks whether there is anything to drop.
        self.first = ArrayVec::new();
        self.all.clear();
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.first.is_empty()
    }

    /// Starts fetching the list's counts and its first items.
    #[inline(always)]
    pub fn prefetch(&self) {
        crate::prefetch::prefetch(&self.all);
        crate::prefetch::prefetch(&self.first);
    }

    /// The first `N` items, or fewer.
    #[inline(always)]
    pub fn inline_items(&self) -> &[T] {
        &self.first
    }

    /// Every item, if there have been more than `N`.
    #[inline(always)]
    pub fn spilled(&mut self) -> Option<&mut Vec<T>> {
        (!self.all.is_empty()).then_some(&mut self.all)
    }
}

impl<T, const N: usize> Default for InlineVec<T, N> {
    #[inline(always)]
    fn default() -> Self {
        Self { first: ArrayVec::new(), all: Vec::new() }
    }
}

impl<T: Copy, const N: usize> FromIterator<T> for InlineVec<T, N> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::default();
        items.into_iter().for_each(|item| list.push(item));
        list
    }
}

impl<T, const N: usize> Deref for InlineVec<T, N> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        if self.all.is_empty() { &self.first } else { &self.all }
    }
}

impl<T, const N: usize> DerefMut for InlineVec<T, N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        if self.all.is_empty() { &mut self.first } else { &mut self.all }
    }
}

impl<T: PartialEq, const N: usize> PartialEq for InlineVec<T, N> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: fmt::Debug, const N: usize> fmt::Debug for InlineVec<T, N> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(formatter)
    }
}
