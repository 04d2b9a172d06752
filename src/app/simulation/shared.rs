//! A value that is copied only when it is changed, so that it is quick to keep and to compare.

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
