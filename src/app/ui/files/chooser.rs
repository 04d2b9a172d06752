//! The file dialog.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{self, Context};
use egui_file_dialog::{DialogState, FileDialog, Filter};

use super::{Files, PendingFileAction, begin, save_to};
use crate::app::document::{Document, Source};
use crate::app::notices;
use crate::app::simulation::entities as stage;
use crate::app::timeline::recording::{self, Recording};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Open,
    SaveLevel,
    SaveRecording,
}

impl Purpose {
    fn ending(self) -> &'static str {
        if self == Self::SaveRecording { recording::EXTENSION } else { level::EXTENSION }
    }
}

pub struct Chooser {
    purpose: Purpose,
    dialog: FileDialog,
}

impl Chooser {
    pub fn open(world: &mut World, purpose: Purpose) {
        let document = world.resource::<Document>();
        let title = document.title(stage::level(world));
        let name = title.split('.').next().unwrap_or_default().replace(['/', '\\'], " ")
            + purpose.ending();
        let mut dialog = FileDialog::new()
            .anchor(egui::Align2::CENTER_CENTER, [0.0; 2])
            .default_file_name(&name);
        if let Source::File(file) = &document.source
            && let Some(folder) = std::path::absolute(file).ok().as_deref().and_then(Path::parent)
        {
            dialog = dialog.initial_directory(folder.to_owned());
        }
        if purpose == Purpose::Open {
            const KINDS: &str = "Levels and maps";
            let is_read = |file: &Path| {
                file.extension().is_some_and(|end| {
                    level::extensions().iter().any(|known| end.eq_ignore_ascii_case(known))
                })
            };
            dialog = dialog.add_file_filter(KINDS, Filter::new(is_read)).default_file_filter(KINDS);
            dialog.pick_file();
        } else {
            dialog.save_file();
        }
        world.resource_mut::<Files>().chooser = Some(Self { purpose, dialog });
    }

    /// Shows the dialog, and puts it back for the next frame unless it is done with.
    pub fn show(mut self, context: &Context, world: &mut World) {
        self.dialog.update(context);
        let is_cancelled = *self.dialog.state() != DialogState::Open
            || context.input(|input| input.key_pressed(egui::Key::Escape));
        match self.dialog.take_picked() {
            Some(file) => use_file(world, self.purpose, file),
            None if is_cancelled => world.resource_mut::<Files>().errand = None,
            None => world.resource_mut::<Files>().chooser = Some(self),
        }
    }
}

fn use_file(world: &mut World, purpose: Purpose, typed: PathBuf) {
    if purpose == Purpose::Open {
        return begin(world, PendingFileAction::Open(Source::File(typed)));
    }
    let mut file = typed.clone();
    if !typed.to_string_lossy().to_lowercase().ends_with(purpose.ending()) {
        // The dialog selects all but the last extension, so typing a name leaves `name.ron`.
        if file.extension().is_some_and(|end| end == "ron") {
            file.set_extension("");
        }
        file.as_mut_os_string().push(purpose.ending());
    }
    // The dialog asked only about replacing the name as it was typed.
    if file != typed && file.exists() {
        world.resource_mut::<Files>().errand = None;
        notices::report_error::<()>(
            world,
            Err(format!(
                "Not saved: {} exists. Pick it by its full name to replace it.",
                file.display()
            )),
        );
    } else if purpose == Purpose::SaveLevel {
        save_to(world, &file);
    } else {
        let saved = Recording::of(world)
            .save(&file)
            .map(|()| notices::tell(world, format!("Saved {}", file.display())));
        notices::report_error(world, saved);
    }
}
