//! The questions about links.

use bevy_egui::egui::{Button, Context, TextEdit};
use wallslide::inspector::numbers::thousands;

use super::questions::ask_with;
use super::widgets::{hint, warning};
use crate::app::commands::Command;
use crate::app::document::link::{self, LinkKind, SAFE_LENGTH};
use crate::app::document::{FileCommand, Source};
use crate::app::input::bindings;
use crate::app::platform::IS_PAGE;
use crate::app::sharing::{LinkQuestion, ShareCommand};

const CLOSE: Command = Command::Share(ShareCommand::CloseQuestion);
const CANCEL: (&str, Command) = ("Cancel", CLOSE);

/// Any answer closes the question.
pub fn show(context: &Context, question: &mut LinkQuestion) -> Vec<Command> {
    let answer = match question {
        LinkQuestion::TooLong(kind, link) => too_long(context, *kind, link.as_deref()),
        LinkQuestion::Share { page, link_to_open } => return share(context, page, link_to_open),
    };
    match answer {
        Some(file @ Command::File(_)) => vec![CLOSE, file],
        other => other.into_iter().collect(),
    }
}

fn too_long(context: &Context, kind: LinkKind, link: Option<&str>) -> Option<Command> {
    let save = match kind {
        LinkKind::Level => bindings::SAVE_AS,
        LinkKind::Run => bindings::SAVE_RECORDING,
    };
    let mut answers = vec![("Save a file", save), CANCEL];
    let mut detail = "No link can hold it, but you can send it as a file.".to_owned();
    if let Some(link) = link {
        answers.insert(1, ("Copy the link anyway", Command::Share(ShareCommand::CopyAnyway)));
        detail = format!(
            "The link has {} characters, and mail or chat may cut one of over {}. A file is safer.",
            thousands(link.len()),
            thousands(SAFE_LENGTH),
        );
    }
    let question = format!("This {} is large for a link", kind.noun());
    ask_with(context, &question, &answers, |ui| ui.label(detail))
}

fn share(context: &Context, page: &mut String, link_to_open: &mut String) -> Vec<Command> {
    let mut asked = Vec::new();
    let answer = ask_with(context, "Share", &[("Close", ())], |ui| {
        let is_sound = page.trim().is_empty() || link::page_address(page).is_ok();
        ui.horizontal_wrapped(|ui| {
            for (label, kind) in [
                ("Copy a link to the level", LinkKind::Level),
                ("Copy a link to this run", LinkKind::Run),
            ] {
                if ui.add_enabled(is_sound, Button::new(label)).clicked() {
                    asked.extend(
                        [ShareCommand::SetAddress(page.clone()), ShareCommand::CopyLink(kind)]
                            .map(Command::Share),
                    );
                }
            }
        });
        ui.add_space(6.0);
        hint(
            ui,
            if IS_PAGE {
                "A link opens this page, unless you name another:"
            } else {
                "A friend pastes the link into wallslide. For one that opens with a click, name a published copy of the page:"
            },
        );
        ui.add(TextEdit::singleline(page).hint_text("https://…").desired_width(f32::INFINITY));
        if !is_sound {
            warning(ui, "It must begin with https:// or http://, and have no spaces.");
        }
        ui.separator();
        let field =
            TextEdit::singleline(link_to_open).hint_text("Paste a friend's link here to open it");
        ui.add(field.desired_width(f32::INFINITY));
    });
    let is_whole = link_to_open.contains(".end");
    if is_whole || (answer.is_some() && !link_to_open.trim().is_empty()) {
        asked.extend([CLOSE, Command::File(FileCommand::Open(Source::Link(link_to_open.clone())))]);
    } else if answer.is_some() {
        asked.push(Command::Share(ShareCommand::SetAddress(page.clone())));
    }
    asked
}
