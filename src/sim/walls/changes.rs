//! The log of where fixed walls have changed. Each reader keeps a cursor into it.

use std::collections::VecDeque;

use collision::Bounds;

/// A reader that is further behind than this is quicker to start again.
const MOST_CHANGES: usize = 1000;

/// A fixed wall was added or removed. One that moves is both.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallChange {
    /// The box round the wall.
    pub bounds: Bounds,
    /// The wall's layer.
    pub layer: u8,
}

/// How far one reader has got in [`WallQuery::changes`](crate::WallQuery::changes).
#[derive(Clone, Copy, Debug, Default)]
pub struct ChangeCursor(Option<u64>);

#[derive(Default)]
pub struct ChangeLog {
    recent: VecDeque<WallChange>,
    /// How many changes came before those.
    dropped: u64,
}

impl ChangeLog {
    pub fn push(&mut self, change: WallChange) {
        if self.recent.len() == MOST_CHANGES {
            self.recent.pop_front();
            self.dropped += 1;
        }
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
