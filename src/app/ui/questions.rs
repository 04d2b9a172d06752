//! The questions about unsaved work.

use bevy_egui::egui::{self, Context, Key, RichText};

use crate::app::document::autosave::OfferedWork;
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
        &format!("wallslide ended without saving {title}, which has {wall_count} walls."),
        [("Bring it back", BringBack), ("Delete it", Delete), ("Ask next time", AskNextTime)],
    )
}

/// Asks with a button for each answer. Enter gives the first, and Escape the last.
fn ask<T: Copy + PartialEq>(
    context: &Context,
    question: &str,
    detail: &str,
    answers: [(&str, T); 3],
) -> Option<T> {
    let [(_, first), _, (_, last)] = answers;
    let mut clicked = None;
    egui::Modal::new("question".into()).show(context, |ui| {
        ui.set_max_width(380.0);
        ui.heading(RichText::new(question).strong());
        ui.label(detail);
        ui.add_space(8.0);
        ui.horizontal_wrapped(|ui| {
            for (label, answer) in answers {
                if ui.add(egui::Button::new(label).selected(answer == first)).clicked() {
                    clicked = Some(answer);
                }
            }
        });
    });
    let by_key = |key, answer| context.input(|input| input.key_pressed(key)).then_some(answer);
    clicked.or(by_key(Key::Enter, first)).or(by_key(Key::Escape, last))
}
