//! Making history and moving about in it.
//!
//! Going back applies each action's inverse and restores the player's state. The tick arrived at is
//! then run again, so that its slide report is the real one.

use crate::app::document::undo_stack::UndoStack;
use crate::app::notices;
use crate::app::simulation::edited_level::Action;
use crate::app::simulation::entities::{self as stage, LevelEntities, PlayerState};
use crate::app::timeline::history::{Change, History, Steering, TickRecord};
use crate::app::tools::race;
use crate::sim::WallContact;
use crate::sim::{Intent, Interpolation, Position, SlideReport};
use bevy::prelude::*;
use level::{Error, Level};

/// Runs one tick now, even while paused.
pub fn tick(world: &mut World) {
    world.resource_mut::<History>().is_stepping = true;
    world.run_schedule(FixedUpdate);
    world.resource_mut::<History>().is_stepping = false;
    world.resource_mut::<Messages<WallContact>>().update();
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
        if let Some(mut intent) = world.get_mut::<Intent>(world.resource::<LevelEntities>().player)
        {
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
    history.record(TickRecord {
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
pub fn hold_still(history: Res<History>, mut bodies: Query<(&Position, &mut Interpolation)>) {
    if history.is_paused {
        bodies.iter_mut().for_each(|(position, mut drawn)| drawn.ease(position.0, position.0));
    }
}
