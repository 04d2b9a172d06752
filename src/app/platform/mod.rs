//! All that needs a desktop: files, locks, watching, threads, clocks, fonts and the window. Another
//! platform would replace this folder, and nothing else.

#![expect(clippy::disallowed_types, clippy::disallowed_methods, reason = "this is their place")]

mod autosave_slot;
mod file_dialog;
pub mod files;
pub mod fonts;
#[cfg(target_os = "macos")]
mod macos;
mod stopwatch;
mod storage;
mod watch;
pub mod window;

use bevy::prelude::*;

pub use self::autosave_slot::{AbandonedCopy, AutosaveSlot};
pub use self::file_dialog::{DialogAnswer, FileDialog};
pub use self::stopwatch::Stopwatch;
pub use self::storage::{Storage, StoredFile};
pub use self::watch::FileWatcher;

pub fn plugin(app: &mut App) {
    app.insert_resource(Storage::of_user());
    #[cfg(target_os = "macos")]
    app.add_systems(Startup, macos::remove_quit_from_menu);
}
