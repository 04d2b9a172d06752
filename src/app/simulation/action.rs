//! The changes that can be made between ticks.

use std::fmt;

use bevy::prelude::*;
use collision::{DVec2, Segment};
use level::{Goal, Tuning};

/// A wall's name, which it keeps through edits, undo and rewinding. A level's walls are numbered in
/// order from 0, and each new wall takes a number never used before.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WallId(pub usize);

impl fmt::Display for WallId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Anything that changes the level, the tuning or the player's place.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Sets, or with `None` removes, the wall of each id.
    Walls(Vec<(WallId, Option<Segment>)>),
    Tune(Tuning),
    Start(DVec2),
    Goal(Option<Goal>),
    Name(String),
    /// Returns the player to the start.
    Restart,
}

impl Action {
    pub fn set_walls(walls: impl IntoIterator<Item = (WallId, Segment)>) -> Self {
        Self::Walls(walls.into_iter().map(|(id, wall)| (id, Some(wall))).collect())
    }

    pub fn remove_walls(ids: impl IntoIterator<Item = WallId>) -> Self {
        Self::Walls(ids.into_iter().map(|id| (id, None)).collect())
    }
}
