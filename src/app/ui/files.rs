//! Puts the open question about a file in front of the user, and hears what the window asks for.

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use bevy_egui::EguiContexts;

use super::questions;
use crate::app::commands::Command;
use crate::app::document::{Autosave, DialogPurpose, Document, FileCommand, FileQuestions, Source};
use crate::app::platform::{DialogAnswer, FileDialog, files};
use crate::app::simulation::EditedLevel;
use crate::app::timeline::recording;

pub fn show_questions(
    mut contexts: EguiContexts,
    open: Res<FileQuestions>,
    autosave: Res<Autosave>,
    document: Res<Document>,
    level: Res<EditedLevel>,
    mut dialog: Local<Option<FileDialog>>,
    mut commands: MessageWriter<Command>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    if open.dialog.is_none() {
        *dialog = None;
    }
    let answer = if let Some(purpose) = open.dialog {
        let dialog = dialog.get_or_insert_with(|| new_dialog(purpose, &document, &level));
        dialog.show(context).map(|answer| match answer {
            DialogAnswer::Picked(file) => FileCommand::Chosen(file),
            DialogAnswer::Cancelled => FileCommand::CancelDialog,
        })
    } else if let Some(pending) = &open.pending {
        questions::unsaved(context, &document.title(&level), pending)
            .map(FileCommand::AnswerUnsaved)
    } else if let Some(work) = autosave.offered() {
        questions::recovery(context, &work).map(FileCommand::AnswerRecovery)
    } else {
        None
    };
    commands.write_batch(answer.map(Command::File));
}

fn new_dialog(purpose: DialogPurpose, document: &Document, level: &EditedLevel) -> FileDialog {
    let folder = document.source.file().and_then(files::folder_of);
    let title = document.title(level);
    let stem = title.split('.').next().unwrap_or_default().replace(['/', '\\'], " ");
    match purpose {
        DialogPurpose::Open => FileDialog::to_open(folder),
        DialogPurpose::SaveLevel => FileDialog::to_save(folder, &(stem + level::EXTENSION)),
        DialogPurpose::SaveRecording => FileDialog::to_save(folder, &(stem + recording::EXTENSION)),
        DialogPurpose::Export(ending) => FileDialog::to_save(folder, &(stem + ending)),
    }
}

/// Of several files dropped at once, the last is opened.
pub fn hear_window(
    mut closes: MessageReader<WindowCloseRequested>,
    mut drops: MessageReader<FileDragAndDrop>,
    mut commands: MessageWriter<Command>,
) {
    let mut asked = None;
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            asked = Some(FileCommand::Open(Source::File(path_buf.clone())));
        }
    }
    if closes.read().count() > 0 {
        asked = Some(FileCommand::Quit);
    }
    commands.write_batch(asked.map(Command::File));
}
