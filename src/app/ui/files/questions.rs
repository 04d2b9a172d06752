//! The questions about unsaved work.

use super::{Files, PendingFileAction, carry_out, save};
use crate::app::document::autosave::{self as rescue, Autosave};
use crate::app::document::{self, Document};
use crate::app::simulation::entities as stage;
use bevy::prelude::*;
use bevy_egui::egui::{self, Context};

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

pub fn ask_about_unsaved(context: &Context, world: &mut World, errand: PendingFileAction) {
    let title = world.resource::<Document>().title(stage::level(world));
    let is_refresh = matches!(errand, PendingFileAction::Refresh);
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

pub fn offer_rescue(context: &Context, world: &mut World) {
    let Some((_, unsaved)) = world.resource::<Autosave>().orphans.last() else { return };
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
    let orphans = &mut world.resource_mut::<Autosave>().into_inner().orphans;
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
