//! A browser: files that are given and downloaded, its store, web workers, and a canvas.
//!
//! The scripts in `web/` do the talking to the browser. Each file here declares those that it calls.

mod autosave_slot;
mod file_dialog;
pub mod files;
pub mod fonts;
pub mod page;
mod storage;
pub mod window;
pub mod worker;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::EguiClipboard;

pub use self::autosave_slot::{AbandonedCopy, AutosaveSlot};
pub use self::file_dialog::FileDialog;
pub use self::page::address as usual_page_address;
pub use self::storage::{Storage, StoredFile};
pub use self::worker::Worker;

/// The keys that are left to the browser, since its user expects them to work or a page cannot have them.
pub const RESERVED_KEYS: &[&str] = &["Ctrl+N", "Ctrl+Q", "Ctrl+R", "Ctrl+=", "Ctrl+-"];

pub fn plugin(app: &mut App) {
    app.insert_resource(Storage);
}

pub fn copy_text(clipboard: &mut EguiClipboard, text: &str) {
    // A page may not read the clipboard, so Paste in the menu has only this to go by.
    clipboard.set_text_internal(text);
    page::copy_text(text);
}

/// A page is never told that a file has changed. Its user gives it the file again.
#[derive(Default)]
pub struct FileWatcher {}

impl FileWatcher {
    pub fn new(_files: &[PathBuf]) -> Self {
        Self {}
    }

    pub fn poll(&mut self) -> bool {
        false
    }
}
