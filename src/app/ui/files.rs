//! Puts the open question about a file in front of the user, and hears what the window asks for.

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use bevy_egui::EguiContexts;

use super::{links, questions};
use crate::app::commands::Command;
use crate::app::document::{DialogPurpose, Document, FileCommand, FileDialogs};
use crate::app::platform::{DialogAnswer, FileDialog, files};
use crate::app::sharing::Sharing;
use crate::app::simulation::EditedLevel;
use crate::app::timeline::recording;

pub fn show_questions(
    mut contexts: EguiContexts,
    dialogs: FileDialogs,
    mut sharing: ResMut<Sharing>,
    document: Res<Document>,
    level: Res<EditedLevel>,
    mut dialog: Local<Option<FileDialog>>,
    mut commands: MessageWriter<Command>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let FileDialogs { questions: open, autosave, opening } = dialogs;
    if open.dialog.is_none() {
        *dialog = None;
    }
    let answer = if opening.is_under_way() {
        let is_stopped = opening.wait().is_some_and(|wait| questions::waiting(context, &wait));
        is_stopped.then_some(FileCommand::StopOpening)
    } else if let Some(purpose) = open.dialog {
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
        if let Some(question) = &mut sharing.question {
            commands.write_batch(links::show(context, question));
        }
        None
    };
    commands.write_batch(answer.map(Command::File));
}

fn new_dialog(purpose: DialogPurpose, document: &Document, level: &EditedLevel) -> FileDialog {
    let folder = document.source.file().and_then(files::folder_of);
    let stem = document.file_stem(level);
    match purpose {
        DialogPurpose::Open => FileDialog::to_open(folder),
        DialogPurpose::SaveLevel => FileDialog::to_save(folder, &(stem + level::EXTENSION)),
        DialogPurpose::SaveRecording => FileDialog::to_save(folder, &(stem + recording::EXTENSION)),
        // Never the name of the map that the level came from.
        DialogPurpose::Export(ending) => {
            FileDialog::to_create(folder, &format!("{stem} walls{ending}"))
        }
    }
}

pub fn hear_window(
    mut closes: MessageReader<WindowCloseRequested>,
    mut drops: MessageReader<FileDragAndDrop>,
    mut commands: MessageWriter<Command>,
) {
    let mut dropped = Vec::new();
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            dropped.push(path_buf.clone());
        }
    }
    if closes.read().count() > 0 {
        commands.write(Command::File(FileCommand::Quit));
    } else if !dropped.is_empty() {
        commands.write(Command::File(FileCommand::OpenAmong(dropped)));
    }
}
