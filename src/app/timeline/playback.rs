//! Making history and moving about in it.
//!
//! Going back applies each action's inverse and restores a snapshot. The tick arrived at is then run
//! again, so that its slide report is the real one.

use bevy::prelude::*;
use collision::DVec2;
use level::{Error, Level};
use wallslide::gizmos::shapes::lines_of;
use wallslide::{BodyState, Intent, SlideReport};

use super::history::History;
use super::tick_record::{Change, Correction, TickRecord};
use crate::app::notices::Notices;
use crate::app::simulation::{
    self, Action, BodiesWait, EditedLevel, GameState, ObjectId, RaceClock, TickEvents, player,
};

/// What the keys or the gamepad ask of the player. A dash waits here for the next tick.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Steering(pub Intent);

impl Steering {
    fn take_intent(&mut self) -> Intent {
        let intent = self.0;
        self.dash = false;
        intent
    }
}

/// The player has reached the goal in play, and not by stepping or in a replay.
#[derive(Event)]
pub struct RunFinished {
    pub ticks: usize,
}

/// Starts on a level, with nothing behind it to rewind. The player is at the start, unless it is given.
pub fn begin(world: &mut World, level: Level, player: Option<BodyState<ObjectId>>) {
    simulation::replace_level(world, level);
    let mut start = GameState::at_start(world.resource());
    if let Some(player) = player {
        *start.player_mut() = player;
        // A run counts only from the start.
        start.race_clock = RaceClock::Spoilt;
    }
    begin_from(world, start, BodiesWait(true));
}

/// Starts history afresh, on the present level and in this state.
pub(super) fn begin_from(world: &mut World, start: GameState, bodies_wait: BodiesWait) {
    start.restore(world);
    world.insert_resource(bodies_wait);
    let revision = world.resource::<History>().revision + 1;
    world.insert_resource(History { start, bodies_wait, revision, ..default() });
}

/// Applies and records an action, and returns its inverse. In the past, this starts a new future.
pub fn act(world: &mut World, action: Action) -> Result<Action, Error> {
    if world.resource::<History>().is_rewound() {
        // Tried on a copy first, so that an action which is refused costs no future.
        let try_on_copy = |world: &World| world.resource::<EditedLevel>().clone().apply(&action);
        let replaced = try_on_copy(world)?;
        branch(world);
        if try_on_copy(world) != Ok(replaced) {
            let cause = "Your later edits are back, and that would have undone one of them. Make the change again.";
            return Err(Error::new(cause));
        }
    }
    let inverse = simulation::apply(world, &action)?;
    let pending = &mut world.resource_mut::<History>().pending;
    // A slider dragged while paused would otherwise grow the list without end.
    if let Some(last) = pending.last_mut()
        && matches!((&last.action, &action), (Action::Tune(_), Action::Tune(_)))
    {
        last.action = action;
    } else {
        pending.push(Change { action, inverse: inverse.clone() });
    }
    Ok(inverse)
}

/// One tick of play. When rewound, the recording plays back until the user steers.
pub fn play_tick(world: &mut World) {
    let intent = world.resource_mut::<Steering>().take_intent();
    world.resource_mut::<History>().was_stepped = false;
    if intent != Intent::default() {
        branch(world);
        world.resource_mut::<History>().rerun = default();
    }
    if world.resource::<History>().is_rewound() {
        replay_tick(world);
        return;
    }
    if rerun_tick(world) {
        return;
    }
    let clock_before = *player::get::<RaceClock>(world);
    record_tick(world, intent);
    let clock = *player::get::<RaceClock>(world);
    if let RaceClock::Finished(ticks) = clock
        && clock != clock_before
    {
        world.trigger(RunFinished { ticks });
    }
}

/// Pauses, and goes one tick on: through the recording, or past its end with the keys held now.
pub fn step(world: &mut World) {
    let intent = world.resource_mut::<Steering>().take_intent();
    let mut history = world.resource_mut::<History>();
    history.is_paused = true;
    history.was_stepped = true;
    if history.is_rewound() {
        replay_tick(world);
    } else if !rerun_tick(world) {
        record_tick(world, intent);
    }
}

/// Plays on with the input of the dropped future. Returns whether there is any.
pub fn run_again(world: &mut World) -> bool {
    let mut history = world.resource_mut::<History>();
    let has_input = history.rerun.has_input();
    if has_input {
        history.rerun.is_running = true;
        history.is_paused = false;
    }
    has_input
}

/// Makes a new tick of input that is being run again, if any is. Like playback, it pauses at its end.
fn rerun_tick(world: &mut World) -> bool {
    let mut history = world.resource_mut::<History>();
    let Some(input) = history.rerun.take() else { return false };
    history.is_paused |= !history.rerun.has_input();
    if input.restarts {
        // A restart is never refused.
        act(world, Action::Restart).ok();
    }
    record_tick(world, input.intent);
    true
}

/// Pauses at the moment when `target` ticks have happened.
pub fn seek(world: &mut World, target: usize) {
    world.resource_scope(|world, mut history: Mut<History>| {
        history.is_paused = true;
        if history.ticks.is_empty() {
            return;
        }
        // One tick short, so that the last can be run again.
        let cursor = target.min(history.ticks.len()).saturating_sub(1);
        apply_again(world, history.inverses_back_to(cursor));
        apply_again(world, history.changes(history.cursor..cursor).map(|change| &change.action));
        history.at(cursor).restore(world);
        history.cursor = cursor;
    });
    if target > 0 && world.resource::<History>().is_rewound() {
        replay_tick(world);
    }
}

/// Comes back from the past, if rewound.
pub fn return_to_present(world: &mut World) {
    if world.resource::<History>().is_rewound() {
        seek(world, usize::MAX);
    }
}

/// Runs a new tick, and adds it to the end of history.
pub(super) fn record_tick(world: &mut World, intent: Intent) {
    simulation::run_tick(world, intent);
    let seconds = world.resource::<Time<Fixed>>().timestep().as_secs_f64();
    let report = player::get::<SlideReport>(world);
    let wanted_speed = report.asked.length() / seconds;
    let achieved_speed = wanted_speed * report.share_achieved();
    let bends = bends(report, world.resource::<EditedLevel>().tuning.radius());
    let after = GameState::take(world);
    let is_sent_back = world.resource::<TickEvents>().is_sent_back;
    let mut history = world.resource_mut::<History>();
    let changes = std::mem::take(&mut history.pending);
    history.record(TickRecord {
        changes,
        intent,
        after,
        bends,
        wanted_speed,
        achieved_speed,
        is_sent_back,
        correction: None,
    });
}

/// Replaces the result of the newest tick with a state that a recording has stored.
pub(super) fn correct_last_tick(world: &mut World, correction: Correction, state: &GameState) {
    state.correct(world);
    // Taken again, since a keyframe may name things that the level does not have.
    let after = GameState::take(world);
    if let Some(tick) = world.resource_mut::<History>().ticks.back_mut() {
        tick.after = after;
        tick.correction = Some(correction);
    }
}

/// None for a short move, whose path looks no different from a straight line.
fn bends(report: &SlideReport, radius: f64) -> Vec<DVec2> {
    if report.wanted.length() < 0.5 * radius {
        return Vec::new();
    }
    report.path().iter().flat_map(lines_of).skip(1).map(|line| line.a).collect()
}

/// Runs the next recorded tick again.
fn replay_tick(world: &mut World) {
    world.resource_scope(|world, mut history: Mut<History>| {
        let tick = &history.ticks[history.cursor];
        apply_again(world, tick.changes.iter().map(|change| &change.action));
        simulation::run_tick(world, tick.intent);
        if tick.correction.is_some() {
            tick.after.correct(world);
        }
        history.cursor += 1;
        // Playback stops at the end of the recording, with the edits made since its last tick.
        if !history.is_rewound() {
            history.is_paused = true;
            apply_again(world, history.pending.iter().map(|change| &change.action));
        }
    });
}

/// Drops the recorded future, if rewound. The edits that were made in it are made now, so that none is lost.
/// Playback that is under way goes on with its input.
pub fn branch(world: &mut World) {
    let history = world.resource_mut::<History>().into_inner();
    if !history.is_rewound() {
        return;
    }
    let edits: Vec<_> =
        history.later_actions().filter(|&action| *action != Action::Restart).cloned().collect();
    let future: Vec<_> = history.ticks.drain(history.cursor..).collect();
    history.pending.clear();
    history.rerun.keep(&future);
    history.rerun.is_running = !history.is_paused;
    history.revision += 1;
    if !edits.is_empty() {
        world.resource_mut::<Notices>().tell("Your later edits are kept.");
    }
    for edit in edits {
        // Each was accepted once, after these same edits.
        act(world, edit).ok();
    }
}

fn apply_again<'a>(world: &mut World, actions: impl Iterator<Item = &'a Action>) {
    for action in actions {
        // Each was accepted once, in this same state.
        simulation::apply(world, action).ok();
    }
}
