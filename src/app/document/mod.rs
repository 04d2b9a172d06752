//! The level as a file: where it came from, undoing edits to it, and never losing them unasked.

pub mod autosave;
pub mod built_in;
pub mod file_commands;
mod given;
pub mod link;
mod open;
pub mod opening;
pub mod read;
mod recent;
mod source;
mod state;
#[cfg(test)]
mod tests;
pub mod undo;

use std::path::PathBuf;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

pub use self::autosave::{Autosave, RecoveryAnswer};
pub use self::file_commands::{
    DialogPurpose, FileCommand, FileQuestions, PendingFileAction, UnsavedAnswer,
};
pub use self::open::LevelOpened;
pub use self::opening::Opening;
pub use self::recent::{LastLevel, RecentFiles};
pub use self::source::Source;
pub use self::state::{Document, IsArtMissing, Reading};
pub use self::undo::{EditCommand, EditGroup, UndoStack, WallsEdited};
use super::platform::FileWatcher;
use super::simulation::EditedLevel;
use super::timeline::{History, Recording, playback};

pub fn plugin(app: &mut App) {
    app.add_plugins((undo::plugin, opening::plugin, autosave::plugin, recent::plugin))
        .init_resource::<Document>()
        .init_resource::<FileQuestions>()
        .init_resource::<IsArtMissing>()
        .init_resource::<HasUnsavedWork>()
        .add_systems(Update, (reload_when_saved_elsewhere, (note_unsaved_work, set_title).chain()))
        .add_systems(Last, finish.run_if(on_message::<AppExit>));
}

/// Where to write a recording on quitting.
#[derive(Resource)]
pub struct RecordTo(pub PathBuf);

/// Whether the level has unsaved changes, counting those in the recorded future.
#[derive(Resource, Default, PartialEq)]
pub struct HasUnsavedWork(pub bool);

/// All that may stand in front of the level for the sake of a file.
#[derive(SystemParam)]
pub struct FileDialogs<'w> {
    pub questions: Res<'w, FileQuestions>,
    pub autosave: Res<'w, Autosave>,
    pub opening: Res<'w, Opening>,
}

impl FileDialogs<'_> {
    pub fn any_is_up(&self) -> bool {
        self.questions.pending.is_some()
            || self.questions.dialog.is_some()
            || self.autosave.offered().is_some()
            || self.opening.is_under_way()
    }
}

#[derive(Default)]
struct Watch {
    watcher: FileWatcher,
    /// Stays set until there is no question up.
    has_changed: bool,
}

fn reload_when_saved_elsewhere(
    mut commands: Commands,
    document: Res<Document>,
    dialogs: FileDialogs,
    mut watch: Local<Watch>,
) {
    if document.is_changed() {
        *watch = Watch { watcher: FileWatcher::new(&document.reading.sources), has_changed: false };
    }
    watch.has_changed |= watch.watcher.poll();
    if watch.has_changed && !dialogs.any_is_up() {
        watch.has_changed = false;
        commands.queue(|world: &mut World| file_commands::apply(world, FileCommand::Refresh));
    }
}

fn note_unsaved_work(
    document: Res<Document>,
    level: Res<EditedLevel>,
    history: Res<History>,
    mut unsaved: ResMut<HasUnsavedWork>,
) {
    if !history.is_rewound() {
        unsaved.set_if_neq(HasUnsavedWork(document.is_unsaved(&level)));
    } else if document.is_changed() {
        // Only a recording opens in the past, and nothing in that is unsaved.
        unsaved.set_if_neq(HasUnsavedWork(false));
    }
}

fn set_title(
    document: Res<Document>,
    level: Res<EditedLevel>,
    unsaved: Res<HasUnsavedWork>,
    mut window: Single<&mut Window>,
) {
    let mark = if unsaved.0 { "*" } else { "" };
    let name = document.title(&level).replace(char::is_control, " ");
    let title = format!("{mark}{name} - wallslide");
    if window.title != title {
        window.title = title;
    }
}

/// Runs however the program ends, Ctrl+C in the terminal included.
fn finish(world: &mut World) {
    playback::return_to_present(world);
    autosave::save_now(world);
    if let Some(RecordTo(file)) = world.remove_resource()
        && let Err(error) = Recording::of(world.resource(), world.resource()).save(&file)
    {
        error!("{error}");
        world.write_message(AppExit::from_code(2));
    }
}
