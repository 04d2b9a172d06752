//! The recent past: for each tick, the actions made before it, with their inverses, its intent, and
//! the player's state after it.

use std::collections::VecDeque;

use bevy::prelude::*;
use collision::DVec2;

use crate::app::simulation::edited_level::{Action, EditedLevel};
use crate::app::simulation::entities::PlayerState;
use crate::sim::Intent;

/// Ticks older than this are dropped, a minute's worth at a time.
const KEPT_SECONDS: f64 = 11.0 * 60.0;

/// What the keys or the gamepad ask of the player. A dash waits here for the next tick.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Steering(pub Intent);

#[derive(Clone)]
pub struct Change {
    pub action: Action,
    pub inverse: Action,
}

#[derive(Clone)]
pub struct TickRecord {
    /// Made before the tick.
    pub changes: Vec<Change>,
    pub intent: Intent,
    pub after: PlayerState,
    /// Seconds from the level's start to the end of the tick.
    pub time: f64,
    pub wanted_speed: f64,
    pub achieved_speed: f64,
}

impl TickRecord {
    pub fn restarts(&self) -> bool {
        self.changes.iter().any(|change| change.action == Action::Restart)
    }

    fn speed_kept(&self) -> f64 {
        if self.wanted_speed > 0.0 { self.achieved_speed / self.wanted_speed } else { 1.0 }
    }
}

#[derive(Resource)]
pub struct History {
    pub frames: VecDeque<TickRecord>,
    /// The player before the first frame, and the time then.
    pub base: (PlayerState, f64),
    /// How many frames have been dropped from the front.
    pub dropped: usize,
    /// How many of the frames have happened. Fewer than all, when rewound.
    pub cursor: usize,
    /// Made since the last frame. In effect only while not rewound.
    pub pending: Vec<Change>,
    pub is_paused: bool,
    /// Changes whenever frames already recorded do.
    pub revision: u64,
    pub is_stepping: bool,
    /// That of the tick under way.
    pub intent: Intent,
}

impl Default for History {
    fn default() -> Self {
        Self {
            frames: VecDeque::new(),
            base: (PlayerState::at(DVec2::ZERO), 0.0),
            dropped: 0,
            cursor: 0,
            pending: Vec::new(),
            is_paused: false,
            revision: 0,
            is_stepping: false,
            intent: default(),
        }
    }
}

impl History {
    pub fn is_running(&self) -> bool {
        !self.is_paused || self.is_stepping
    }

    pub fn is_rewound(&self) -> bool {
        self.cursor < self.frames.len()
    }

    /// The number of the last tick that has happened, counted from the level's start.
    pub fn tick(&self) -> usize {
        self.dropped + self.cursor
    }

    /// The player and the time once `cursor` frames have happened.
    pub fn at(&self, cursor: usize) -> (PlayerState, f64) {
        cursor
            .checked_sub(1)
            .and_then(|last| self.frames.get(last))
            .map_or(self.base, |frame| (frame.after, frame.time))
    }

    /// The cursor at which this time is reached.
    pub fn cursor_at(&self, time: f64) -> usize {
        self.frames.partition_point(|frame| frame.time <= time)
    }

    /// The cursor just after the next, or the previous, tick on which a wall began to cost speed.
    pub fn loss_of_speed(&self, forward: bool) -> Option<usize> {
        const NOTICEABLE: f64 = 0.02;
        let drops = |frame: usize| {
            frame.checked_sub(1).map_or(1.0, |before| self.frames[before].speed_kept())
                - self.frames[frame].speed_kept()
                > NOTICEABLE
        };
        let begins = |&cursor: &usize| drops(cursor - 1) && (cursor < 2 || !drops(cursor - 2));
        if forward {
            (self.cursor + 1..=self.frames.len()).find(begins)
        } else {
            (1..self.cursor).rfind(begins)
        }
    }

    /// The level as it was before the first frame, given how it is now.
    pub fn first_layout(&self, mut layout: EditedLevel) -> EditedLevel {
        let pending = self.pending.iter().filter(|_| !self.is_rewound());
        for change in
            self.frames.range(..self.cursor).flat_map(|frame| &frame.changes).chain(pending).rev()
        {
            layout.apply(&change.inverse).ok();
        }
        layout
    }

    pub fn record(&mut self, frame: TickRecord) {
        let oldest = frame.time - KEPT_SECONDS;
        self.frames.push_back(frame);
        if self.base.1 < oldest - 60.0 {
            let count = self.cursor_at(oldest);
            self.base = self.at(count);
            self.frames.drain(..count);
            self.dropped += count;
            self.revision += 1;
        }
        self.cursor = self.frames.len();
    }
}
