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
use bevy_egui::EguiClipboard;

pub use self::autosave_slot::{AbandonedCopy, AutosaveSlot};
pub use self::file_dialog::FileDialog;
pub use self::storage::{Storage, StoredFile};
pub use self::watch::FileWatcher;
pub use self::worker::Worker;

/// The keys that the program cannot have.
pub const RESERVED_KEYS: &[&str] = &[];

/// No page is known to be published, so a link is one to paste into the program or into any copy of the page.
pub fn usual_page_address() -> String {
    "wallslide:".to_owned()
}

pub fn copy_text(clipboard: &mut EguiClipboard, text: &str) {
    clipboard.set_text(text);
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Storage::of_user());
    #[cfg(target_os = "macos")]
    app.add_systems(Startup, macos::remove_quit_from_menu);
}
