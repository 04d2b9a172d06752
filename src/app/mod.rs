//! One sitting with the prototype: the level being edited, the player, and their history.
//! It needs no window, and `simulate` and `replay` run it too.

pub mod document;
pub mod editor;
pub mod input;
pub mod notices;
pub mod numbers;
pub mod platform;
pub mod simulation;
#[cfg(test)]
mod tests;
pub mod timeline;
pub mod tools;
pub mod ui;
pub mod view;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;

use self::document::{autosave as rescue, undo_stack};
use self::platform::{storage, watch};
use self::simulation::entities as stage;
use self::timeline::history::{self, History};
use self::timeline::playback;
use self::tools::{crowd, ghosts, level_check as survey, race};
use crate::sim::{WallslidePlugin, WallslideSystems};

/// The steps of a tick in the prototype, round the library's own.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tick {
    /// Settles the player's intent: from the keys, or from the recorded future.
    Begin,
    Simulate,
    /// Runs the race clock and records the tick.
    End,
}

pub fn plugin(app: &mut App) {
    let is_running = |history: Res<History>| history.is_running();
    app.add_plugins(WallslidePlugin)
        .init_resource::<stage::LevelEntities>()
        .init_resource::<History>()
        .init_resource::<history::Steering>()
        .init_resource::<undo_stack::UndoStack>()
        .init_resource::<notices::Notices>()
        .init_resource::<document::Document>()
        .init_resource::<race::Race>()
        .init_resource::<crowd::Crowd>()
        .init_resource::<storage::Storage>()
        .configure_sets(
            FixedUpdate,
            (Tick::Begin, Tick::Simulate, Tick::End).chain().run_if(is_running),
        )
        .configure_sets(
            FixedUpdate,
            (WallslideSystems::Move, WallslideSystems::Slide).in_set(Tick::Simulate),
        )
        .add_systems(FixedUpdate, (playback::begin_tick, crowd::wander).chain().in_set(Tick::Begin))
        .add_systems(FixedUpdate, (crowd::time_tick, playback::end_tick).chain().in_set(Tick::End))
        // The tick is one chain, so threads between its systems would be all cost.
        .edit_schedule(FixedUpdate, |schedule| {
            _ = schedule.set_executor(SingleThreadedExecutor::new())
        });
}

/// What a session needs when a person is at it: files of its own, and work done once a frame.
pub fn interactive_plugin(app: &mut App) {
    let storage = storage::Storage::of_platform();
    app.insert_resource(rescue::Autosave::new(&storage))
        .insert_resource(storage)
        .init_resource::<ghosts::Ghosts>()
        .init_resource::<survey::LevelCheck>()
        .init_resource::<watch::Watch>()
        .add_systems(
            Update,
            (
                playback::hold_still,
                crowd::resize,
                race::find_best,
                ghosts::run_ghosts,
                survey::check_level,
                watch::watch_files,
                rescue::keep_copy,
            )
                .chain(),
        );
}

/// A session with no window and no files of its own, ticked by hand.
pub fn headless() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, plugin));
    app
}
