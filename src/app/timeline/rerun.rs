//! The input of a future that an edit has dropped, kept so that it can be run again on the edited level.

use std::collections::VecDeque;

use wallslide::Intent;

use super::tick_record::TickRecord;

#[derive(Default)]
pub struct Rerun {
    input: VecDeque<Input>,
    pub(super) is_running: bool,
}

/// What the user did in one tick, other than edit.
pub(super) struct Input {
    pub intent: Intent,
    pub restarts: bool,
}

impl Rerun {
    pub fn is_running(&self) -> bool {
        self.is_running && self.has_input()
    }

    pub fn has_input(&self) -> bool {
        !self.input.is_empty()
    }

    /// These ticks come before any input that is left from the last time.
    pub(super) fn keep(&mut self, dropped: &[TickRecord]) {
        for tick in dropped.iter().rev() {
            self.input.push_front(Input { intent: tick.intent, restarts: tick.restarts() });
        }
    }

    /// The input for a new tick. If none was asked for, its moment has passed, and the rest is let go.
    pub(super) fn take(&mut self) -> Option<Input> {
        if !self.is_running() {
            *self = Self::default();
        }
        self.input.pop_front()
    }
}
