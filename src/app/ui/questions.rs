//! The questions about unsaved work, and the wait for a file.

use bevy_egui::egui::{self, Context, Key, RichText, Ui};
use wallslide::inspector::numbers::counted;

use crate::app::document::autosave::OfferedWork;
use crate::app::document::opening::Wait;
use crate::app::document::{PendingFileAction, RecoveryAnswer, UnsavedAnswer};

pub fn unsaved(
    context: &Context,
    title: &str,
    pending: &PendingFileAction,
) -> Option<UnsavedAnswer> {
    use UnsavedAnswer::{Cancel, Discard, Save};
    if *pending == PendingFileAction::Refresh {
        return ask(
            context,
            &format!("{title} was saved elsewhere"),
            "Reloading it would lose your unsaved changes.",
            [("Save mine as…", Save), ("Reload", Discard), ("Keep mine", Cancel)],
        );
    }
    ask(
        context,
        &format!("Save the changes to {title}?"),
        "They are lost if you do not.",
        [("Save", Save), ("Don't save", Discard), ("Cancel", Cancel)],
    )
}

pub fn recovery(context: &Context, work: &OfferedWork) -> Option<RecoveryAnswer> {
    use RecoveryAnswer::{AskNextTime, BringBack, Delete};
    let OfferedWork { title, wall_count } = work;
    ask(
        context,
        "Bring back unsaved work?",
        &format!(
            "wallslide ended without saving {title}, which has {}.",
            counted(*wall_count, "wall")
        ),
        [("Bring it back", BringBack), ("Delete it", Delete), ("Ask next time", AskNextTime)],
    )
}

/// Returns whether to stop.
pub fn waiting(context: &Context, wait: &Wait) -> bool {
    let stop = match wait {
        Wait::Reading => "Cancel",
        Wait::Replaying(_) => "Stop here",
    };
    let answer = ask_with(context, "Opening…", &[(stop, ())], |ui| match *wait {
        Wait::Reading => ui.spinner(),
        Wait::Replaying(share) => ui.add(egui::ProgressBar::new(share).show_percentage()),
    });
    answer.is_some()
}

fn ask<T: Clone>(
    context: &Context,
    question: &str,
    detail: &str,
    answers: [(&str, T); 3],
) -> Option<T> {
    ask_with(context, question, &answers, |ui| ui.label(detail))
}

/// Asks with a button for each answer. Enter gives the first, and Escape the last.
pub fn ask_with<T: Clone, R>(
    context: &Context,
    question: &str,
    answers: &[(&str, T)],
    detail: impl FnOnce(&mut Ui) -> R,
) -> Option<T> {
    let mut chosen = None;
    egui::Modal::new(egui::Id::new(("question", question))).show(context, |ui| {
        ui.set_max_width(380.0f32.min(context.viewport_rect().width() - 40.0));
        ui.heading(RichText::new(question).strong());
        detail(ui);
        ui.add_space(8.0);
        ui.horizontal_wrapped(|ui| {
            for (place, answer @ (label, _)) in answers.iter().enumerate() {
                if ui.add(egui::Button::new(*label).selected(place == 0)).clicked() {
                    chosen = Some(answer);
                }
            }
        });
    });
    if context.input(|input| input.key_pressed(Key::Enter)) {
        chosen = chosen.or(answers.first());
    } else if context.input(|input| input.key_pressed(Key::Escape)) {
        chosen = chosen.or(answers.last());
    }
    chosen.map(|(_, answer)| answer.clone())
}
