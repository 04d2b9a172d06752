//! The recent past, tick by tick, and moving about in it.
//!
//! Each tick keeps the actions made before it, with their inverses, and the player's state after
//! it. Going back applies the inverses and restores a state. The tick arrived at is then run again,
//! so that its slide report is the real one.

use std::collections::VecDeque;

use bevy::prelude::*;
use collision::DVec2;
use level::{Error, Level};

use super::layout::{Action, Layout};
use super::stage::{self, PlayerState, Stage};
use super::undo::UndoStack;
use super::{notices, race, tick};
use crate::sim::{Drawn, Intent, Position, SlideReport};

/// Ticks older than this are dropped, a minute's worth at a time.
const KEPT_SECONDS: f64 = 11.0 * 60.0;

/// What the keys or the gamepad ask of the player. A dash waits here for the next tick.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Steering(pub Intent);

#[derive(Clone)]
pub struct Change {
    pub action: Action,
    inverse: Action,
}

#[derive(Clone)]
pub struct Frame {
    /// Made before the tick.
    pub changes: Vec<Change>,
    pub intent: Intent,
    pub after: PlayerState,
    /// Seconds from the level's start to the end of the tick.
    pub time: f64,
    pub wanted_speed: f64,
    pub achieved_speed: f64,
}

impl Frame {
    pub fn restarts(&self) -> bool {
        self.changes.iter().any(|change| change.action == Action::Restart)
    }

    fn speed_kept(&self) -> f64 {
        if self.wanted_speed > 0.0 { self.achieved_speed / self.wanted_speed } else { 1.0 }
    }
}

#[derive(Resource)]
pub struct History {
    pub frames: VecDeque<Frame>,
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
    pub(super) is_stepping: bool,
    intent: Intent,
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
    pub fn first_layout(&self, mut layout: Layout) -> Layout {
        let pending = self.pending.iter().filter(|_| !self.is_rewound());
        for change in
            self.frames.range(..self.cursor).flat_map(|frame| &frame.changes).chain(pending).rev()
        {
            layout.apply(&change.inverse).ok();
        }
        layout
    }

    fn record(&mut self, frame: Frame) {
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

/// Puts a level on the stage, with nothing behind it to undo or rewind.
pub fn begin(world: &mut World, level: Level, player: PlayerState) {
    stage::set_level(world, level);
    stage::set_player_state(world, player);
    let revision = world.resource::<History>().revision + 1;
    world.insert_resource(History { base: (player, 0.0), revision, ..default() });
    world.insert_resource(UndoStack::default());
}

/// Applies and records an action, and returns its inverse. In the past, this starts a new future.
pub fn act(world: &mut World, action: Action) -> Result<Action, Error> {
    branch(world);
    let inverse = stage::apply(world, &action)?;
    let pending = &mut world.resource_mut::<History>().into_inner().pending;
    match (pending.last_mut(), &action) {
        // A slider dragged while paused would otherwise grow the list without end.
        (Some(Change { action: last @ Action::Tune(_), .. }), Action::Tune(_)) => *last = action,
        _ => pending.push(Change { action, inverse: inverse.clone() }),
    }
    Ok(inverse)
}

/// Drops the recorded future, if rewound. Its edits go on the redo stack, so that none is lost.
pub fn branch(world: &mut World) {
    let history = world.resource_mut::<History>().into_inner();
    if !history.is_rewound() {
        return;
    }
    let tick = history.tick();
    let future = history
        .frames
        .drain(history.cursor..)
        .flat_map(|frame| frame.changes)
        .chain(history.pending.drain(..));
    let edits: Vec<_> =
        future.map(|change| change.action).filter(|action| *action != Action::Restart).collect();
    history.revision += 1;
    if !edits.is_empty() {
        notices::tell(world, "The edits made after this point are undone. Redo brings them back.");
    }
    world.resource_mut::<UndoStack>().rewind(tick, edits);
}

/// Pauses at the moment when `target` frames have happened.
pub fn seek(world: &mut World, target: usize) {
    world.resource_scope(|world, mut history: Mut<History>| {
        history.is_paused = true;
        let before = target.min(history.frames.len()).saturating_sub(1);
        if history.frames.is_empty() {
            return;
        } else if !history.is_rewound() {
            replay(world, history.pending.iter().rev().map(|change| &change.inverse));
        }
        let changes = |from: usize, to: usize| {
            history.frames.range(from..to.max(from)).flat_map(|frame| &frame.changes)
        };
        replay(world, changes(before, history.cursor).rev().map(|change| &change.inverse));
        replay(world, changes(history.cursor, before).map(|change| &change.action));
        stage::set_player_state(world, history.at(before).0);
        history.cursor = before;
    });
    if target > 0 && world.resource::<History>().is_rewound() {
        tick(world);
    }
}

/// Comes back from the past, if rewound.
pub fn return_to_present(world: &mut World) {
    if world.resource::<History>().is_rewound() {
        seek(world, usize::MAX);
    }
}

/// Pauses, and goes one tick on: through the recording, or past its end with the keys held now.
pub fn step(world: &mut World) {
    world.resource_mut::<History>().is_paused = true;
    tick(world);
}

fn replay<'a>(world: &mut World, actions: impl Iterator<Item = &'a Action>) {
    for action in actions {
        // Each was accepted once, in this same state.
        stage::apply(world, action).ok();
    }
}

pub fn begin_tick(world: &mut World) {
    let dash = std::mem::replace(&mut world.resource_mut::<Steering>().dash, false);
    let live = Intent { dash, ..world.resource::<Steering>().0 };
    if live != Intent::default() && !world.resource::<History>().is_stepping {
        branch(world);
    }
    world.resource_scope(|world, mut history: Mut<History>| {
        let recorded = history.frames.get(history.cursor);
        replay(
            world,
            recorded.iter().flat_map(|frame| &frame.changes).map(|change| &change.action),
        );
        history.intent = recorded.map_or(live, |frame| frame.intent);
        if let Some(mut intent) = world.get_mut::<Intent>(world.resource::<Stage>().player) {
            *intent = history.intent;
        }
    });
}

pub fn end_tick(world: &mut World) {
    let has_finished = race::run_clock(world);
    let (after, seconds) =
        (stage::player_state(world), world.resource::<Time<Fixed>>().timestep().as_secs_f64());
    let report = stage::player::<SlideReport>(world);
    let history = world.resource_mut::<History>().into_inner();
    if history.is_rewound() {
        history.cursor += 1;
        if !history.is_rewound() {
            arrive_at_present(world);
        }
        return;
    }
    let wanted_speed = report.wanted.length() / seconds;
    let (changes, time) =
        (std::mem::take(&mut history.pending), history.at(history.cursor).1 + seconds);
    history.record(Frame {
        changes,
        intent: history.intent,
        after,
        time,
        wanted_speed,
        achieved_speed: wanted_speed * report.speed_kept(),
    });
    if has_finished && !history.is_stepping {
        race::finish(world);
    }
}

/// Playback stops at the end of the recording, with the edits made since its last tick.
fn arrive_at_present(world: &mut World) {
    world.resource_scope(|world, mut history: Mut<History>| {
        history.is_paused = true;
        replay(world, history.pending.iter().map(|change| &change.action));
    });
}

/// With no ticks there is nothing to ease between.
pub fn hold_still(history: Res<History>, mut bodies: Query<(&Position, &mut Drawn)>) {
    if history.is_paused {
        bodies.iter_mut().for_each(|(position, mut drawn)| drawn.previous = position.0);
    }
}
