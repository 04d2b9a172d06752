//! The level as a file: where it came from, undoing edits to it, and never losing them unasked.

pub mod autosave;
pub mod built_in;
pub mod file_commands;
pub mod open;
mod recent;
mod source;
mod state;
#[cfg(test)]
mod tests;
pub mod undo;

use std::path::PathBuf;

use bevy::prelude::*;

pub use self::autosave::{Autosave, RecoveryAnswer};
pub use self::file_commands::{
    DialogPurpose, FileCommand, FileQuestions, PendingFileAction, UnsavedAnswer,
};
pub use self::open::LevelOpened;
pub use self::recent::RecentFiles;
pub use self::source::Source;
pub use self::state::{Document, Reading};
pub use self::undo::{EditCommand, EditGroup, UndoStack, WallsEdited};
use super::platform::FileWatcher;
use super::simulation::EditedLevel;
use super::timeline::{Recording, playback};

pub fn plugin(app: &mut App) {
    app.add_plugins((undo::plugin, autosave::plugin, recent::plugin))
        .init_resource::<Document>()
        .init_resource::<FileQuestions>()
        .add_systems(Update, (reload_when_saved_elsewhere, set_title))
        .add_systems(Last, finish.run_if(on_message::<AppExit>));
}

/// Where to write a recording on quitting.
#[derive(Resource)]
pub struct RecordTo(pub PathBuf);

/// Whether a question or the file dialog is up.
pub fn is_asking(questions: &FileQuestions, autosave: &Autosave) -> bool {
    questions.pending.is_some() || questions.dialog.is_some() || autosave.offered().is_some()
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
    questions: Res<FileQuestions>,
    autosave: Res<Autosave>,
    mut watch: Local<Watch>,
) {
    if document.is_changed() {
        *watch = Watch { watcher: FileWatcher::new(&document.reading.files), has_changed: false };
    }
    watch.has_changed |= watch.watcher.poll();
    if watch.has_changed && !is_asking(&questions, &autosave) {
        watch.has_changed = false;
        commands.queue(|world: &mut World| file_commands::apply(world, FileCommand::Refresh));
    }
}

fn set_title(document: Res<Document>, level: Res<EditedLevel>, mut window: Single<&mut Window>) {
    let mark = if document.is_unsaved(&level) { "*" } else { "" };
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
