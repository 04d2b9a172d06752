//! The questions about links.

use bevy_egui::egui::{Context, TextEdit, Ui};

use super::questions::ask_with;
use super::widgets::warning;
use crate::app::commands::Command;
use crate::app::document::link::{self, LinkKind, SAFE_LENGTH};
use crate::app::document::{FileCommand, Source};
use crate::app::input::bindings;
use crate::app::numbers::thousands;
use crate::app::platform;
use crate::app::sharing::{LinkQuestion, ShareCommand};

const CLOSE: Command = Command::Share(ShareCommand::CloseQuestion);
const CANCEL: (&str, Command) = ("Cancel", CLOSE);

/// Any answer closes the question.
pub fn show(context: &Context, question: &mut LinkQuestion) -> Vec<Command> {
    let answer = match question {
        LinkQuestion::TooLong(kind, link) => too_long(context, *kind, link.as_deref()),
        LinkQuestion::LinkToOpen(typed) => link_to_open(context, typed),
        LinkQuestion::PageAddress(typed) => page_address(context, typed),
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

fn link_to_open(context: &Context, typed: &mut String) -> Option<Command> {
    let answers = [("Open", true), ("Cancel", false)];
    let is_confirmed =
        ask_with(context, "Open a link", &answers, |ui| field(ui, typed, "Paste it here"))?;
    let open = Command::File(FileCommand::Open(Source::Link(typed.clone())));
    Some(if is_confirmed && !typed.trim().is_empty() { open } else { CLOSE })
}

fn page_address(context: &Context, typed: &mut String) -> Option<Command> {
    let answers = [("Use this page", true), ("Cancel", false)];
    let mut is_sound = true;
    let is_confirmed = ask_with(context, "Which page do links open?", &answers, |ui| {
        ui.label("Give the address at which wallslide's page is published.");
        field(ui, typed, &platform::usual_page_address());
        is_sound = typed.trim().is_empty() || link::page_address(typed).is_ok();
        if !is_sound {
            warning(ui, "It must begin with https:// or http://, and have no spaces.");
        }
    })?;
    if !is_confirmed {
        return Some(CLOSE);
    }
    is_sound.then(|| Command::Share(ShareCommand::SetAddress(typed.clone())))
}

fn field(ui: &mut Ui, typed: &mut String, hint: &str) {
    let field = ui.add(TextEdit::singleline(typed).hint_text(hint).desired_width(f32::INFINITY));
    if !field.has_focus() {
        field.request_focus();
    }
}
