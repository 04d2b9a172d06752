//! The file dialog, and the questions about unsaved work.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{self, Context};
use egui_file_dialog::{DialogState, FileDialog, Filter};

use super::{Errand, Files, begin, carry_out, save, save_to};
use crate::session::document::{self, Document, Source};
use crate::session::recording::{self, Recording};
use crate::session::rescue::{self, Rescue};
use crate::session::{notices, stage};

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
            const KINDS: &str = "Levels, maps and recordings";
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
}

pub fn show(context: &Context, world: &mut World) {
    let has_orphans = !world.resource::<Rescue>().orphans.is_empty();
    let files = world.resource_mut::<Files>().into_inner();
    files.offers_rescue = has_orphans;
    if let Some(mut chooser) = files.chooser.take() {
        chooser.dialog.update(context);
        let is_cancelled = *chooser.dialog.state() != DialogState::Open
            || context.input(|input| input.key_pressed(egui::Key::Escape));
        match chooser.dialog.take_picked() {
            Some(file) => use_file(world, chooser.purpose, file),
            None if is_cancelled => files.errand = None,
            None => files.chooser = Some(chooser),
        }
    } else if let Some(errand) = files.errand.clone() {
        ask_about_unsaved(context, world, errand);
    } else if has_orphans {
        offer_rescue(context, world);
    }
}

fn use_file(world: &mut World, purpose: Purpose, typed: PathBuf) {
    if purpose == Purpose::Open {
        return begin(world, Errand::Open(Source::File(typed)));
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
        notices::shown::<()>(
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
        notices::shown(world, saved);
    }
}

/// Asks with a button for each answer. Enter gives the first, and Escape the last.
fn ask(context: &Context, question: &str, detail: &str, answers: &[&str]) -> Option<usize> {
    let modal = egui::Modal::new("question".into()).show(context, |ui| {
        ui.set_max_width(380.0);
        ui.heading(egui::RichText::new(question).strong());
        ui.label(detail);
        ui.add_space(8.0);
        let mut clicked = None;
        ui.horizontal_wrapped(|ui| {
            for (number, answer) in answers.iter().enumerate() {
                if ui.add(egui::Button::new(*answer).selected(number == 0)).clicked() {
                    clicked = Some(number);
                }
            }
        });
        clicked
    });
    let keys = [(egui::Key::Enter, 0), (egui::Key::Escape, answers.len() - 1)];
    modal.inner.or(keys
        .into_iter()
        .find(|(key, _)| context.input(|input| input.key_pressed(*key)))
        .map(|(_, answer)| answer))
}

fn ask_about_unsaved(context: &Context, world: &mut World, errand: Errand) {
    let title = world.resource::<Document>().title(stage::level(world));
    let is_refresh = matches!(errand, Errand::Refresh);
    let answer = match is_refresh {
        true => ask(
            context,
            &format!("{title} was saved elsewhere"),
            "Reloading it would lose your unsaved changes.",
            &["Save mine as…", "Reload", "Keep mine"],
        ),
        false => ask(
            context,
            &format!("Save the changes to {title}?"),
            "They are lost if you do not.",
            &["Save", "Don't save", "Cancel"],
        ),
    };
    match answer {
        None => {}
        Some(0) => save(world, is_refresh),
        Some(answer) => {
            world.resource_mut::<Files>().errand = None;
            if answer == 1 {
                carry_out(world, errand);
            }
        }
    }
}

fn offer_rescue(context: &Context, world: &mut World) {
    let Some((_, unsaved)) = world.resource::<Rescue>().orphans.last() else { return };
    let detail = format!(
        "wallslide ended without saving {}, which has {} walls.",
        unsaved.title,
        unsaved.level.walls.len()
    );
    let Some(answer) = ask(
        context,
        "Bring back unsaved work?",
        &detail,
        &["Bring it back", "Delete it", "Ask next time"],
    ) else {
        return;
    };
    let orphans = &mut world.resource_mut::<Rescue>().into_inner().orphans;
    let Some((copy, unsaved)) = orphans.pop() else { return };
    if answer == 0 {
        // Any others wait for the next run, since there is one level open at a time.
        orphans.clear();
        document::restore(world, unsaved.level, unsaved.save_path);
    }
    if answer == 1 || (answer == 0 && rescue::keep_copy_now(world)) {
        rescue::discard(&copy);
    }
}
