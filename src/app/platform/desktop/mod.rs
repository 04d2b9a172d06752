//! The desktop: the disk, locks, threads, the system's fonts, and a window.

mod autosave_slot;
mod file_dialog;
pub mod files;
pub mod fonts;
#[cfg(target_os = "macos")]
mod macos;
mod storage;
mod watch;
pub mod window;
mod worker;

use bevy::prelude::*;

pub use self::autosave_slot::{AbandonedCopy, AutosaveSlot};
pub use self::file_dialog::FileDialog;
pub use self::storage::{Storage, StoredFile};
pub use self::watch::FileWatcher;
pub use self::worker::Worker;

pub fn plugin(app: &mut App) {
    app.insert_resource(Storage::of_user());
    #[cfg(target_os = "macos")]
    app.add_systems(Startup, macos::remove_quit_from_menu);
}
