//! The dialog for choosing a file.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Align2, Context, Key};
use egui_file_dialog::{DialogState, Filter};

use crate::app::platform::DialogAnswer;

pub struct FileDialog(egui_file_dialog::FileDialog);

impl FileDialog {
    /// Asks for a level, a map or a recording that exists.
    pub fn to_open(folder: Option<PathBuf>) -> Self {
        const KINDS: &str = "Levels and maps";
        let is_read = |file: &Path| {
            let extension = file.extension().unwrap_or_default();
            level::extensions().iter().any(|known| extension.eq_ignore_ascii_case(known))
        };
        let mut dialog = starting_in(folder)
            .add_file_filter(KINDS, Filter::new(is_read))
            .default_file_filter(KINDS);
        dialog.pick_file();
        Self(dialog)
    }

    /// Asks where to save, and offers this name.
    pub fn to_save(folder: Option<PathBuf>, name: &str) -> Self {
        let mut dialog = starting_in(folder).default_file_name(name);
        dialog.save_file();
        Self(dialog)
    }

    /// The same, for a file that must be new.
    pub fn to_create(folder: Option<PathBuf>, name: &str) -> Self {
        let mut dialog = starting_in(folder).default_file_name(name).allow_file_overwrite(false);
        dialog.save_file();
        Self(dialog)
    }

    /// Call each frame until there is an answer.
    pub fn show(&mut self, context: &Context) -> Option<DialogAnswer> {
        self.0.update(context);
        if let Some(file) = self.0.take_picked() {
            return Some(DialogAnswer::Picked(file));
        }
        let is_closed = *self.0.state() != DialogState::Open;
        let is_escaped = context.input(|input| input.key_pressed(Key::Escape));
        (is_closed || is_escaped).then_some(DialogAnswer::Cancelled)
    }
}

fn starting_in(folder: Option<PathBuf>) -> egui_file_dialog::FileDialog {
    let dialog = egui_file_dialog::FileDialog::new().anchor(Align2::CENTER_CENTER, [0.0; 2]);
    match folder {
        Some(folder) => dialog.initial_directory(folder),
        None => dialog,
    }
}
