//! The log of where fixed walls have changed. Each reader keeps a cursor into it.

use std::collections::VecDeque;

use collision::{Bounds, Layers};

/// A reader that is further behind than this is quicker to start again.
const MOST_CHANGES: usize = 1000;

/// A fixed wall, a solid or a grid was added or removed, or a tile was changed. One that moves is both.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallChange {
    /// The box round it.
    pub bounds: Bounds,
    /// The layers that it may be on.
    pub layers: Layers,
    /// Whether it is solid ground, so that what is inside the box may have changed too.
    pub is_solid: bool,
}

const EVERY_LAYER: Layers = Layers(u32::MAX);

impl WallChange {
    /// A layer that cannot be ignored counts as all of them.
    pub(super) fn new(
        bounds: Bounds,
        layers: impl IntoIterator<Item = u8>,
        is_solid: bool,
    ) -> Self {
        Self { bounds, layers: Layers::of(layers).unwrap_or(EVERY_LAYER), is_solid }
    }

    pub(super) fn of_grid(bounds: Bounds) -> Self {
        Self { bounds, layers: EVERY_LAYER, is_solid: true }
    }
}

/// How far one reader has got in [`WallQuery::changes`](crate::WallQuery::changes).
#[derive(Clone, Copy, Debug, Default)]
pub struct ChangeCursor(Option<u64>);

#[derive(Default)]
pub struct ChangeLog {
    recent: VecDeque<WallChange>,
    /// How many changes came before those.
    dropped: u64,
    /// How many of them all were to solid ground.
    pub solid_changes: u64,
}

impl ChangeLog {
    pub fn push(&mut self, change: WallChange) {
        if self.recent.len() == MOST_CHANGES {
            self.recent.pop_front();
            self.dropped += 1;
        }
        self.solid_changes += u64::from(change.is_solid);
        self.recent.push_back(change);
    }

    /// `None` if the cursor is new, or some of its changes have been dropped.
    pub fn read(
        &self,
        cursor: &mut ChangeCursor,
    ) -> Option<impl Iterator<Item = WallChange> + use<'_>> {
        let read = cursor.0.replace(self.dropped + self.recent.len() as u64)?;
        Some(self.recent.iter().skip(read.checked_sub(self.dropped)? as usize).copied())
    }
}
