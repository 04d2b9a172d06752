//! A value that is copied only when it is changed, so that it is quick to keep and to compare.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::Deref;

#[derive(Clone, Debug, Default, Deref)]
pub struct Shared<T>(Arc<T>);

impl<T: Clone> Shared<T> {
    pub(super) fn edit(&mut self) -> &mut T {
        Arc::make_mut(&mut self.0)
    }
}

impl<T: PartialEq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

/// Sets, or with `None` removes, the value of each key. Returns the changes that undo that.
pub(super) fn set_all<K: Copy + Ord, V>(
    map: &mut BTreeMap<K, V>,
    changes: Vec<(K, Option<V>)>,
) -> Vec<(K, Option<V>)> {
    let set = |(key, value)| match value {
        Some(value) => (key, map.insert(key, value)),
        None => (key, map.remove(&key)),
    };
    let mut old: Vec<_> = changes.into_iter().map(set).collect();
    // Last first, in case one key is changed twice.
    old.reverse();
    old
}
