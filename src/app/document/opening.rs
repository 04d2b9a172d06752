//! Opening takes some frames: a worker reads the file, and a recording is then played into history.

use std::time::Duration;

use bevy::prelude::*;
use level::{Error, ErrorKind, Options};

use super::open;
use super::read::{Opened, ReadFile, Unread};
use super::source::Source;
use super::state::{Document, file_name};
use crate::app::notices::Notices;
use crate::app::platform::{Stopwatch, Worker};
use crate::app::timeline::Replay;

/// How much of each frame goes to playing a recording into history.
const REPLAY_PER_FRAME: Duration = Duration::from_millis(50);

/// A shorter wait is not worth a message.
const UNNOTICED_WAIT: Duration = Duration::from_millis(300);

pub fn plugin(app: &mut App) {
    app.init_resource::<Opening>().add_systems(PreUpdate, (finish_reading, replay_some).chain());
}

#[derive(Resource, Default)]
pub struct Opening {
    reader: Worker<ReadFile>,
    stage: Option<(Stage, Stopwatch)>,
    /// The last source, if it failed for want of a file. The error names that file.
    pub(super) incomplete: Option<(Source, Error)>,
    /// The files that were given to choose from.
    candidates: Vec<Source>,
}

enum Stage {
    Reading(Purpose),
    Replaying(Replay),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Open,
    /// The open file again, with other options.
    Reload,
    /// The open file again, since another program has saved it.
    Refresh,
}

/// A wait that is long enough to show.
pub enum Wait {
    Reading,
    /// With the share that is done.
    Replaying(f32),
}

impl Opening {
    /// Meanwhile the level must not be edited, since it is about to be replaced with no further question.
    pub fn is_under_way(&self) -> bool {
        self.stage.is_some()
    }

    pub fn wait(&self) -> Option<Wait> {
        let (stage, started) = self.stage.as_ref()?;
        (started.elapsed() > UNNOTICED_WAIT).then(|| match stage {
            Stage::Reading(_) => Wait::Reading,
            Stage::Replaying(replay) => {
                Wait::Replaying(replay.ticks_done as f32 / replay.tick_count.max(1) as f32)
            }
        })
    }

    pub(super) fn start(&mut self, purpose: Purpose, sources: Vec<Source>, options: Options) {
        self.candidates.clone_from(&sources);
        self.reader.ask((sources, options));
        self.stage = Some((Stage::Reading(purpose), Stopwatch::start()));
        self.incomplete = None;
    }
}

/// Puts what was read in the current level's place.
pub fn present(world: &mut World, opened: Opened) {
    match opened {
        Opened::Level { source, options, loaded } => open::level(world, source, options, loaded),
        Opened::Recording { source, recording } => {
            let replay = open::start_recording(world, &source, recording);
            let stage = (Stage::Replaying(replay), Stopwatch::start());
            world.resource_mut::<Opening>().stage = Some(stage);
        }
    }
}

/// Gives up a reading. Of a recording, it keeps as much as has been played.
pub(super) fn stop(world: &mut World) {
    let mut opening = world.resource_mut::<Opening>();
    opening.reader.cancel();
    if let Some((Stage::Replaying(replay), _)) = opening.stage.take() {
        open::finish_recording(world, replay);
    }
}

fn finish_reading(world: &mut World) {
    let mut opening = world.resource_mut::<Opening>();
    let Some(answer) = opening.reader.poll() else { return };
    let Some((Stage::Reading(purpose), _)) = opening.stage.take() else { return };
    let read = answer.and_then(|read| {
        read.map_err(|Unread { source, error }| {
            let is_incomplete = purpose == Purpose::Open && error.kind == ErrorKind::NotFound;
            opening.incomplete = is_incomplete.then(|| (source, error.clone()));
            error
        })
    });
    if let Err(error) = use_reading(world, purpose, read) {
        world.resource_mut::<Notices>().report_error(error);
    }
}

fn use_reading(
    world: &mut World,
    purpose: Purpose,
    read: Result<Opened, Error>,
) -> Result<(), Error> {
    if purpose == Purpose::Refresh {
        // Unnoticed by the watcher, which must go on watching for the file to come back.
        world.resource_mut::<Document>().bypass_change_detection().is_file_lost = read.is_err();
    }
    match read? {
        Opened::Level { options, loaded, .. } if purpose != Purpose::Open => {
            open::same_file_again(world, options, loaded)?;
        }
        opened => {
            present(world, opened);
            name_the_rest(world);
        }
    }
    if purpose == Purpose::Refresh {
        world.resource_mut::<Notices>().tell("Reloaded, since the file was saved elsewhere.");
    }
    Ok(())
}

/// Only one of several levels that are given at once can be open.
fn name_the_rest(world: &mut World) {
    const MOST_NAMED: usize = 5;
    let open = &world.resource::<Document>().source;
    let others = world.resource::<Opening>().candidates.iter().filter(|&source| source != open);
    let names: Vec<_> = others.filter_map(Source::file).map(file_name).collect();
    if let Some(first) = open.file().map(file_name).filter(|_| !names.is_empty()) {
        let named = names[..names.len().min(MOST_NAMED)].join(", ");
        let more = if names.len() > MOST_NAMED { " and more" } else { "" };
        world
            .resource_mut::<Notices>()
            .tell(format!("Opened {first}. To open {named}{more}, give each by itself."));
    }
}

fn replay_some(world: &mut World) {
    let is_replaying = |(stage, _): &mut (Stage, _)| matches!(stage, Stage::Replaying(_));
    let stage = world.resource_mut::<Opening>().stage.take_if(is_replaying);
    let Some((Stage::Replaying(mut replay), started)) = stage else { return };
    let frame = Stopwatch::start();
    while frame.elapsed() < REPLAY_PER_FRAME {
        // Every action was checked in reading, so none is refused.
        if !replay.advance(world).unwrap_or(false) {
            return open::finish_recording(world, replay);
        }
    }
    open::mark_as_saved(world);
    world.resource_mut::<Opening>().stage = Some((Stage::Replaying(replay), started));
}
