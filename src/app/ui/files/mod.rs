//! Opening, saving and quitting, without ever losing work unasked.

mod chooser;
mod questions;

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use bevy_egui::egui::Context;
use level::Options;

use self::chooser::{Chooser, Purpose};
use super::lab::Lab;
use super::preferences::{Panels, RecentFiles};
use crate::app::document::autosave::{self as rescue, Autosave};
use crate::app::document::{self, Document, Source};
use crate::app::notices;
use crate::app::platform::watch::Watch;
use crate::app::simulation::entities as stage;
use crate::app::timeline::history::History;
use crate::app::timeline::playback;
use crate::app::timeline::recording::Recording;

/// Something that would replace the level, and so may have to wait for a question.
#[derive(Clone)]
pub enum PendingFileAction {
    Open(Source),
    Reload(Options),
    /// The file has been saved by another program.
    Refresh,
    Quit,
}

#[derive(Resource, Default)]
struct Files {
    /// Waits for an answer or, while a file is being chosen, for the save.
    errand: Option<PendingFileAction>,
    chooser: Option<Chooser>,
}

/// The file that `--record` named.
#[derive(Resource)]
pub struct RecordTo(pub PathBuf);

pub fn plugin(app: &mut App) {
    app.init_resource::<Files>()
        .add_systems(Startup, note_opened)
        .add_systems(Update, (hear_the_window, refresh, set_title).chain())
        .add_systems(Last, finish.run_if(on_message::<AppExit>));
}

/// Whether a question or the file dialog is up.
pub fn is_asking(world: &World) -> bool {
    let files = world.resource::<Files>();
    files.errand.is_some()
        || files.chooser.is_some()
        || !world.resource::<Autosave>().orphans.is_empty()
}

pub fn show(context: &Context, world: &mut World) {
    let files = world.resource_mut::<Files>().into_inner();
    match (files.chooser.take(), files.errand.clone()) {
        (Some(chooser), _) => chooser.show(context, world),
        (None, Some(errand)) => questions::ask_about_unsaved(context, world, errand),
        (None, None) => questions::offer_rescue(context, world),
    }
}

/// Does the errand now if nothing would be lost by it, and otherwise asks first.
pub fn begin(world: &mut World, errand: PendingFileAction) {
    // Edits in the recorded future are work too.
    playback::return_to_present(world);
    let would_lose_work = match errand {
        PendingFileAction::Reload(_) | PendingFileAction::Refresh => {
            document::reload_would_lose_work(world)
        }
        PendingFileAction::Open(_) | PendingFileAction::Quit => document::is_unsaved(world),
    };
    if would_lose_work {
        *world.resource_mut::<Files>() = Files { errand: Some(errand), ..default() };
    } else {
        carry_out(world, errand);
    }
}

fn carry_out(world: &mut World, errand: PendingFileAction) {
    world.insert_resource(notices::Notices::default());
    let done = match errand {
        PendingFileAction::Open(source) => {
            document::open(world, source).map(|()| note_opened(world))
        }
        PendingFileAction::Reload(options) => document::reload(world, options),
        PendingFileAction::Refresh => {
            let reloaded = document::reload(world, world.resource::<Document>().options.clone());
            reloaded.map(|()| notices::tell(world, "Reloaded, since the file was saved elsewhere."))
        }
        PendingFileAction::Quit => {
            world.resource_mut::<Autosave>().abandon();
            world.write_message(AppExit::Success);
            Ok(())
        }
    };
    notices::report_error(world, done);
}

fn note_opened(world: &mut World) {
    world.resource_mut::<Lab>().is_open = false;
    if world.resource::<History>().is_rewound() {
        world.resource_mut::<Panels>().timeline = true;
    }
    if let Source::File(file) = world.resource::<Document>().source.clone() {
        world.resource_mut::<RecentFiles>().add(&file);
    }
}

pub fn choose_file_to_open(world: &mut World) {
    Chooser::open(world, Purpose::Open);
}

pub fn choose_recording_file(world: &mut World) {
    Chooser::open(world, Purpose::SaveRecording);
}

pub fn save(world: &mut World, asks_where: bool) {
    match world.resource::<Document>().save_path().filter(|_| !asks_where).map(Path::to_owned) {
        Some(file) => save_to(world, &file),
        None => Chooser::open(world, Purpose::SaveLevel),
    }
}

/// Saves, and then does the errand that was waiting on that. A failure cancels it.
fn save_to(world: &mut World, file: &Path) {
    playback::return_to_present(world);
    let (saved, errand) =
        (document::save(world, file), world.resource_mut::<Files>().errand.take());
    if notices::report_error(world, saved).is_some() {
        world.resource_mut::<RecentFiles>().add(file);
        // The copy just saved is now the open file, so there is nothing to read again.
        errand
            .into_iter()
            .filter(|errand| matches!(errand, PendingFileAction::Open(_) | PendingFileAction::Quit))
            .for_each(|errand| carry_out(world, errand));
    }
}

fn hear_the_window(
    mut commands: Commands,
    mut closes: MessageReader<WindowCloseRequested>,
    mut drops: MessageReader<FileDragAndDrop>,
) {
    let dropped = drops.read().filter_map(|event| match event {
        FileDragAndDrop::DroppedFile { path_buf, .. } => {
            Some(PendingFileAction::Open(Source::File(path_buf.clone())))
        }
        _ => None,
    });
    if let Some(errand) = dropped.chain(closes.read().map(|_| PendingFileAction::Quit)).last() {
        commands.queue(move |world: &mut World| begin(world, errand));
    }
}

fn refresh(world: &mut World) {
    if !is_asking(world) && std::mem::take(&mut world.resource_mut::<Watch>().has_changed) {
        begin(world, PendingFileAction::Refresh);
    }
}

fn set_title(world: &mut World) {
    let mark = if document::is_unsaved(world) { "*" } else { "" };
    let title = format!(
        "{mark}{} - wallslide",
        world.resource::<Document>().title(stage::level(world)).replace(char::is_control, " ")
    );
    for mut window in
        world.query::<&mut Window>().iter_mut(world).filter(|window| window.title != title)
    {
        window.title.clone_from(&title);
    }
}

/// Runs however the program ends, Ctrl+C in the terminal included.
fn finish(world: &mut World) {
    playback::return_to_present(world);
    rescue::keep_copy_now(world);
    if let Some(RecordTo(file)) = world.remove_resource()
        && let Err(error) = Recording::of(world).save(&file)
    {
        error!("{error}");
        world.write_message(AppExit::from_code(2));
    }
}
