//! Opening, saving and quitting, with a question first wherever work would be lost.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use level::{Error, ErrorKind, Options};

use super::autosave::{self, Autosave, RecoveryAnswer};
use super::opening::{self, Opening, Purpose};
use super::recent::RecentFiles;
use super::source::Source;
use super::state::{Document, IsArtMissing, file_name};
use super::{built_in, given, open};
use crate::app::notices::Notices;
use crate::app::platform::files;
use crate::app::timeline::{History, Recording, playback, recording};

#[derive(Clone, Debug, PartialEq)]
pub enum FileCommand {
    Open(Source),
    /// Files that were dropped or picked together, such as a map with its tilesets and images.
    OpenAmong(Vec<PathBuf>),
    StopOpening,
    NextCourse,
    /// Reads the file again, with other layers or another of its levels.
    Reload(Options),
    /// Reads the file again, since another program has saved it.
    Refresh,
    Quit,
    Save,
    /// Opens the file dialog.
    Choose(DialogPurpose),
    /// The file dialog's answer.
    Chosen(PathBuf),
    CancelDialog,
    AnswerUnsaved(UnsavedAnswer),
    AnswerRecovery(RecoveryAnswer),
}

/// Something that would replace the level, and so may have to wait for a question.
#[derive(Clone, Debug, PartialEq)]
pub enum PendingFileAction {
    /// The first of these that is a level or a recording.
    Open(Vec<Source>),
    Reload(Options),
    Refresh,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UnsavedAnswer {
    Save,
    Discard,
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DialogPurpose {
    Open,
    SaveLevel,
    SaveRecording,
    /// For another editor, as a file with this ending.
    Export(&'static str),
}

/// What the user is being asked.
#[derive(Resource, Default)]
pub struct FileQuestions {
    /// Waits for an answer or, while a file is being chosen, for the save.
    pub pending: Option<PendingFileAction>,
    pub dialog: Option<DialogPurpose>,
}

/// Any failure is shown to the user.
pub fn apply(world: &mut World, command: FileCommand) {
    // The latest wish counts.
    opening::stop(world);
    if let Err(error) = try_apply(world, command) {
        world.resource_mut::<Notices>().report_error(error);
    }
}

fn try_apply(world: &mut World, command: FileCommand) -> Result<(), Error> {
    match command {
        FileCommand::Open(source) => begin(world, PendingFileAction::Open(vec![source])),
        FileCommand::OpenAmong(files) => open_among(world, &files),
        FileCommand::StopOpening => {}
        FileCommand::NextCourse => {
            let name = built_in::next_course(world.resource::<Document>().source.built_in()).name;
            begin(world, PendingFileAction::Open(vec![Source::BuiltIn(name)]));
        }
        FileCommand::Reload(options) => begin(world, PendingFileAction::Reload(options)),
        FileCommand::Refresh => begin(world, PendingFileAction::Refresh),
        FileCommand::Quit => begin(world, PendingFileAction::Quit),
        FileCommand::Save => save(world)?,
        FileCommand::Choose(purpose) => {
            world.resource_mut::<FileQuestions>().dialog = Some(purpose);
        }
        FileCommand::Chosen(file) => use_chosen_file(world, file)?,
        FileCommand::CancelDialog => {
            let mut questions = world.resource_mut::<FileQuestions>();
            if questions.dialog.is_some() {
                *questions = default();
            }
        }
        FileCommand::AnswerUnsaved(answer) => answer_unsaved(world, answer)?,
        FileCommand::AnswerRecovery(answer) => autosave::answer_recovery(world, answer),
    }
    Ok(())
}

fn open_among(world: &mut World, files: &[PathBuf]) {
    let mut levels = given::likely_levels(files);
    let art = world.resource::<Document>().art();
    let is_art =
        |file: &PathBuf| art.as_ref().is_some_and(|art| art.file.file_name() == file.file_name());
    let is_imported = world.resource::<Document>().reading.is_imported;
    if world.resource::<IsArtMissing>().0 && !is_imported && levels.iter().any(is_art) {
        levels.clear();
    }
    let mut sources: Vec<_> = levels.into_iter().map(Source::File).collect();
    let lacked = |(_, error): &&(Source, Error)| {
        files
            .iter()
            .any(|file| error.to_string().to_lowercase().contains(&file_name(file).to_lowercase()))
    };
    let incomplete = world.resource::<Opening>().incomplete.as_ref();
    sources.extend(incomplete.filter(lacked).map(|(source, _)| source.clone()));
    if sources.is_empty() && art.is_some() && files.iter().any(|file| given::may_be_art(file)) {
        // Its picture is then read again. Being in the present keeps its edits counted as unsaved.
        playback::return_to_present(world);
        world.resource_mut::<Document>().set_changed();
        return;
    }
    if sources.is_empty() {
        // Reading it says what it is.
        sources.extend(files.first().cloned().map(Source::File));
    }
    begin(world, PendingFileAction::Open(sources));
}

/// Does the action now if nothing would be lost by it, and otherwise asks first.
fn begin(world: &mut World, action: PendingFileAction) {
    // Edits in the recorded future are work too.
    playback::return_to_present(world);
    let document = world.resource::<Document>();
    let would_lose_work = match action {
        PendingFileAction::Reload(_) | PendingFileAction::Refresh => {
            document.reload_would_lose_work(world.resource())
        }
        PendingFileAction::Open(_) | PendingFileAction::Quit => {
            document.is_unsaved(world.resource())
        }
    };
    if !would_lose_work {
        return carry_out(world, action);
    }
    world.insert_resource(FileQuestions { pending: Some(action), dialog: None });
}

fn answer_unsaved(world: &mut World, answer: UnsavedAnswer) -> Result<(), Error> {
    let mut questions = world.resource_mut::<FileQuestions>();
    match answer {
        // Saving in place would write over what the other program saved.
        UnsavedAnswer::Save if questions.pending == Some(PendingFileAction::Refresh) => {
            questions.dialog = Some(DialogPurpose::SaveLevel);
        }
        UnsavedAnswer::Save => save(world)?,
        UnsavedAnswer::Discard => {
            if let Some(action) = questions.pending.take() {
                carry_out(world, action);
            }
        }
        UnsavedAnswer::Cancel => questions.pending = None,
    }
    Ok(())
}

fn carry_out(world: &mut World, action: PendingFileAction) {
    world.resource_mut::<Notices>().clear();
    let Document { source, options, .. } = world.resource();
    let (purpose, sources, options) = match action {
        PendingFileAction::Open(sources) => (Purpose::Open, sources, default()),
        PendingFileAction::Reload(options) => (Purpose::Reload, vec![source.clone()], options),
        PendingFileAction::Refresh => (Purpose::Refresh, vec![source.clone()], options.clone()),
        PendingFileAction::Quit => {
            world.resource_mut::<Autosave>().discard();
            world.write_message(AppExit::Success);
            return;
        }
    };
    world.resource_mut::<Opening>().start(purpose, sources, options);
}

/// Saves in place if there is one, and otherwise asks where.
fn save(world: &mut World) -> Result<(), Error> {
    if let Some(file) = world.resource::<Document>().save_path().map(Path::to_owned) {
        let pending = world.resource_mut::<FileQuestions>().pending.take();
        return save_then(world, &file, pending);
    }
    world.resource_mut::<FileQuestions>().dialog = Some(DialogPurpose::SaveLevel);
    Ok(())
}

/// Saves, and then does the action that was waiting on that. A failure cancels it.
fn save_then(
    world: &mut World,
    file: &Path,
    pending: Option<PendingFileAction>,
) -> Result<(), Error> {
    playback::return_to_present(world);
    open::save(world, file)?;
    world.resource_mut::<Notices>().tell(format!("Saved {}", file.display()));
    world.resource_mut::<RecentFiles>().add(file);
    match pending {
        Some(action @ (PendingFileAction::Open(_) | PendingFileAction::Quit)) => {
            carry_out(world, action);
        }
        // The copy just saved is now the open file, so there is nothing to read again.
        Some(PendingFileAction::Reload(_) | PendingFileAction::Refresh) | None => {}
    }
    Ok(())
}

fn use_chosen_file(world: &mut World, typed: PathBuf) -> Result<(), Error> {
    let FileQuestions { pending, dialog } = std::mem::take(&mut *world.resource_mut());
    match dialog {
        Some(DialogPurpose::Open) => {
            begin(world, PendingFileAction::Open(vec![Source::File(typed)]));
            Ok(())
        }
        Some(DialogPurpose::SaveLevel) => {
            save_then(world, &with_ending(typed, level::EXTENSION)?, pending)
        }
        Some(DialogPurpose::SaveRecording) => {
            let file = with_ending(typed, recording::EXTENSION)?;
            Recording::of(world.resource(), world.resource()).save(&file)?;
            world.resource_mut::<Notices>().tell(format!("Saved {}", file.display()));
            Ok(())
        }
        Some(DialogPurpose::Export(ending)) => {
            let file = with_ending(typed, ending)?;
            let level = world.resource::<History>().last_level(world.resource()).to_level();
            files::export_level(&level, &file)?;
            let left_out = level.export_warning().unwrap_or_default();
            world
                .resource_mut::<Notices>()
                .tell(format!("Wrote {}. {left_out}", file.display()).trim_end());
            Ok(())
        }
        None => Ok(()),
    }
}

/// Completes a typed name, unless that would replace a file unasked.
fn with_ending(mut file: PathBuf, ending: &str) -> Result<PathBuf, Error> {
    if file.to_string_lossy().to_lowercase().ends_with(ending) {
        return Ok(file);
    }
    // The dialog selects all but the last extension, so typing a name leaves `name.ron`.
    if file.extension().is_some_and(|end| end == "ron") {
        file.set_extension("");
    }
    file.as_mut_os_string().push(ending);
    // The dialog asked only about replacing the name as it was typed.
    if files::exists(&file) {
        return Err(ErrorKind::WouldOverwrite.because(format!(
            "Not saved: {} exists. Pick it by its full name to replace it.",
            file.display()
        )));
    }
    Ok(file)
}
