//! Records every tick, and moves about in what was recorded.

mod history;
pub mod playback;
pub mod recording;
mod rerun;
#[cfg(test)]
mod tests;
mod tick_record;

use bevy::prelude::*;

pub use self::history::History;
pub use self::playback::{RunFinished, Steering};
pub use self::recording::{Recording, Replay};
pub use self::tick_record::TickRecord;
use super::notices::Notices;
use super::simulation::Action;

pub fn plugin(app: &mut App) {
    app.init_resource::<History>()
        .init_resource::<Steering>()
        .add_systems(FixedUpdate, playback::play_tick.run_if(not(is_paused)).in_set(Playing));
}

/// Runs the ticks of play.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Playing;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimelineCommand {
    /// Returns the player to the start, in the present, and plays on.
    Restart,
    TogglePause,
    StepBack,
    StepOn,
    PreviousLoss,
    NextLoss,
    /// Pauses when this many of the recorded ticks have happened.
    Seek(usize),
    /// Slow motion, as a share of the usual speed.
    SetSpeed(f32),
}

pub fn apply(world: &mut World, command: TimelineCommand) {
    let mut history = world.resource_mut::<History>();
    match command {
        TimelineCommand::Restart => {
            playback::return_to_present(world);
            // A restart is never refused.
            playback::act(world, Action::Restart).ok();
            let mut history = world.resource_mut::<History>();
            history.rerun = default();
            history.is_paused = false;
        }
        TimelineCommand::TogglePause => history.is_paused = !history.is_paused,
        TimelineCommand::StepBack => {
            let cursor = history.cursor.saturating_sub(1);
            playback::seek(world, cursor);
        }
        TimelineCommand::StepOn => playback::step(world),
        TimelineCommand::PreviousLoss => {
            let cursor = history.previous_loss_of_speed();
            seek_loss(world, cursor);
        }
        TimelineCommand::NextLoss => {
            let cursor = history.next_loss_of_speed();
            seek_loss(world, cursor);
        }
        TimelineCommand::Seek(cursor) => playback::seek(world, cursor),
        TimelineCommand::SetSpeed(speed) => {
            world.resource_mut::<Time<Virtual>>().set_relative_speed(speed);
        }
    }
}

fn seek_loss(world: &mut World, cursor: Option<usize>) {
    match cursor {
        Some(cursor) => playback::seek(world, cursor),
        None => world.resource_mut::<Notices>().tell("No wall cost any speed that way."),
    }
}

fn is_paused(history: Res<History>) -> bool {
    history.is_paused
}
