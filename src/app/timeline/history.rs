//! The recent past, tick by tick.
//!
//! A *cursor* is a moment in it: the number of its ticks that have happened.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;

use bevy::prelude::*;

use super::rerun::Rerun;
use super::tick_record::{Change, TickRecord};
use crate::app::simulation::{Action, BodiesWait, EditedLevel, GameState};

/// Older ticks than this are dropped...
const KEPT_SECONDS: f64 = 11.0 * 60.0;
/// ...this many at a time, since each drop makes the ghosts run again.
const DROPPED_SECONDS: f64 = 60.0;

/// Among many bodies and doors, fewer ticks are kept: about this many of their states in all.
const KEPT_STATES: usize = 4_000_000;

/// A fall in the share of speed kept, from one tick to the next, that counts as a loss.
const NOTICEABLE_LOSS: f64 = 0.02;

#[derive(Resource, Default)]
pub struct History {
    pub ticks: VecDeque<TickRecord>,
    /// The state before the first tick.
    pub start: GameState,
    pub bodies_wait: BodiesWait,
    /// How many ticks have been dropped from the front.
    pub(super) dropped: usize,
    /// The present moment. Before the end, when rewound.
    pub cursor: usize,
    /// Made since the last tick. In effect only while not rewound.
    pub(super) pending: Vec<Change>,
    pub is_paused: bool,
    /// Whether the last tick was made by stepping.
    pub was_stepped: bool,
    pub rerun: Rerun,
    /// Changes whenever ticks already recorded do.
    pub revision: u64,
}

impl History {
    pub fn is_rewound(&self) -> bool {
        self.cursor < self.ticks.len()
    }

    /// The number of the last tick that has happened, counted from the level's start.
    pub fn tick_number(&self) -> usize {
        self.dropped + self.cursor
    }

    pub fn at(&self, cursor: usize) -> &GameState {
        let last = cursor.checked_sub(1).and_then(|last| self.ticks.get(last));
        last.map_or(&self.start, |tick| &tick.after)
    }

    pub fn now(&self) -> &GameState {
        self.at(self.cursor)
    }

    pub fn end(&self) -> &GameState {
        self.at(self.ticks.len())
    }

    /// The cursor at which the simulation clock shows this time.
    pub fn cursor_at(&self, seconds: f64) -> usize {
        self.ticks.partition_point(|tick| tick.after.seconds() <= seconds)
    }

    /// The cursor just after the next tick on which a wall began to cost speed.
    pub fn next_loss_of_speed(&self) -> Option<usize> {
        let tick = (self.cursor..self.ticks.len()).find(|&tick| self.begins_loss(tick))?;
        Some(tick + 1)
    }

    /// The same, looking back.
    pub fn previous_loss_of_speed(&self) -> Option<usize> {
        let tick = (0..self.cursor.saturating_sub(1)).rfind(|&tick| self.begins_loss(tick))?;
        Some(tick + 1)
    }

    fn begins_loss(&self, tick: usize) -> bool {
        self.loses_speed(tick) && (tick == 0 || !self.loses_speed(tick - 1))
    }

    fn loses_speed(&self, tick: usize) -> bool {
        let kept_before = if tick == 0 { 1.0 } else { self.ticks[tick - 1].speed_kept() };
        kept_before - self.ticks[tick].speed_kept() > NOTICEABLE_LOSS
    }

    /// The changes between two cursors, in order. None if the range is backwards.
    pub(super) fn changes(
        &self,
        cursors: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = &Change> {
        let end = cursors.end.max(cursors.start);
        self.ticks.range(cursors.start..end).flat_map(|tick| &tick.changes)
    }

    /// The actions that take the level from how it is now back to an earlier cursor.
    pub(super) fn inverses_back_to(&self, cursor: usize) -> impl Iterator<Item = &Action> {
        let pending = if self.is_rewound() { &[][..] } else { &self.pending };
        self.changes(cursor..self.cursor).chain(pending).rev().map(|change| &change.inverse)
    }

    /// The actions of the recorded future, in order.
    pub(super) fn later_actions(&self) -> impl Iterator<Item = &Action> {
        let pending = if self.is_rewound() { &self.pending[..] } else { &[] };
        self.changes(self.cursor..self.ticks.len()).chain(pending).map(|change| &change.action)
    }

    /// The level with every edit that has been made to it, given how it is now.
    pub fn last_level<'a>(&self, now: &'a EditedLevel) -> Cow<'a, EditedLevel> {
        let mut level = Cow::Borrowed(now);
        for action in self.later_actions() {
            // Each was accepted once, in this same state.
            level.to_mut().apply(action).ok();
        }
        level
    }

    /// The level as it was before the first tick, given how it is now.
    pub fn first_level(&self, now: &EditedLevel) -> EditedLevel {
        let mut level = now.clone();
        for inverse in self.inverses_back_to(0) {
            // An inverse only puts back what was accepted before.
            level.apply(inverse).ok();
        }
        level
    }

    pub(super) fn record(&mut self, tick: TickRecord) {
        let oldest_kept = tick.after.seconds() - KEPT_SECONDS;
        let most_ticks = KEPT_STATES / tick.after.size().max(1);
        self.ticks.push_back(tick);
        let is_too_old = self.start.seconds() < oldest_kept - DROPPED_SECONDS;
        if is_too_old || self.ticks.len() > most_ticks + most_ticks / 8 {
            let count =
                self.cursor_at(oldest_kept).max(self.ticks.len().saturating_sub(most_ticks));
            self.start = self.at(count).clone();
            self.ticks.drain(..count);
            self.dropped += count;
            self.revision += 1;
        }
        self.cursor = self.ticks.len();
    }
}
