//! Putting a level or a recording that has been read in the current one's place, and saving.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use level::{Error, Level, Loaded, Options};
use wallslide::BodyState;

use super::source::Source;
use super::state::{Document, Reading, file_name};
use crate::app::notices::Notices;
use crate::app::platform::files;
use crate::app::simulation::{Action, EditedLevel, GameState, ObjectId};
use crate::app::timeline::{History, Recording, Replay, playback};

/// The player has been put in a level. Reading the same one again round the player is not this.
#[derive(Event)]
pub struct LevelOpened {
    pub is_recording: bool,
}

pub(super) fn level(world: &mut World, source: Source, options: Options, loaded: Loaded) {
    install(world, source, options, loaded, None);
    world.trigger(LevelOpened { is_recording: false });
}

/// A player that has left the start stays where it is, unless the options choose another of the file's
/// levels.
pub(super) fn same_file_again(
    world: &mut World,
    options: Options,
    loaded: Loaded,
) -> Result<(), Error> {
    let document = world.resource::<Document>();
    let source = document.source.clone();
    let keeps_place = options.level == document.options.level;
    let choices = choices_in_import(world.resource(), &document.reading, keeps_place);

    let player = GameState::take(world).player().clone();
    let is_at_guessed_start =
        document.reading.is_imported && player.position == document.reading.level.start;

    if keeps_place {
        // Other walls may have put the old guess in rock.
        install(world, source, options, loaded, (!is_at_guessed_start).then_some(player));
    } else {
        level(world, source, options, loaded);
    }
    for choice in choices {
        playback::act(world, choice)?;
    }
    Ok(())
}

/// What the user has set in an import, which its own editor knows nothing of.
fn choices_in_import(level: &EditedLevel, reading: &Reading, is_same_place: bool) -> Vec<Action> {
    let choices = [
        (level.tuning != reading.level.tuning).then_some(Action::Tune(level.tuning)),
        (is_same_place && level.start != reading.level.start).then_some(Action::Start(level.start)),
        (is_same_place && level.goal != reading.level.goal).then_some(Action::Goal(level.goal)),
        level.grid_step.map(|step| Action::GridStep(Some(step))),
    ];
    choices.into_iter().flatten().filter(|_| reading.is_imported).collect()
}

/// Puts back work that was never saved.
pub fn restore(world: &mut World, level: Level, save_path: Option<PathBuf>) {
    let mut loaded = Loaded::default();
    loaded.level = level;
    loaded.sources.extend(save_path.clone());
    install(world, save_path.map_or(Source::Nowhere, Source::File), default(), loaded, None);
    world.resource_mut::<Document>().saved = None;
    world.trigger(LevelOpened { is_recording: false });
}

pub fn save(world: &mut World, path: &Path) -> Result<(), Error> {
    let level = world.resource::<EditedLevel>();
    let mut loaded = Loaded::default();
    loaded.level = world.resource::<Document>().level_to_save(level);
    loaded.sources.push(path.to_owned());
    files::save_level(&loaded.level, path)?;
    let (_, mut reading) = Reading::split(loaded);
    // The sliders are scaled to this tuning, and must not jump.
    let before = &world.resource::<Document>().reading;
    reading.level.tuning = before.level.tuning;
    reading.tile_size = before.tile_size;
    world.insert_resource(Document { source: Source::File(path.to_owned()), reading, ..default() });
    mark_as_saved(world);
    Ok(())
}

fn install(
    world: &mut World,
    source: Source,
    options: Options,
    loaded: Loaded,
    player: Option<BodyState<ObjectId>>,
) {
    let (level, reading) = Reading::split(loaded);
    playback::begin(world, level, player);
    let saved = Some(world.resource::<EditedLevel>().fingerprint());
    world.insert_resource(Document { source, options, reading, saved, is_file_lost: false });
}

pub(super) fn start_recording(world: &mut World, source: &Source, recording: Recording) -> Replay {
    let name = source.file().map_or_else(|| "shared run".to_owned(), file_name);
    let mut reading = Reading::default();
    reading.level.tuning = recording.first_level().tuning;
    reading.recording = Some(name);
    let replay = Replay::start(recording, world);
    // No tick of play may come between the recording's own.
    world.resource_mut::<History>().is_paused = true;
    // A file's name is not kept, so that Save never writes a level over the recording.
    let source = if source.link().is_some() { source.clone() } else { Source::Nowhere };
    world.insert_resource(Document { source, reading, ..default() });
    mark_as_saved(world);
    replay
}

/// The edits that a recording makes are not the user's work.
pub(super) fn mark_as_saved(world: &mut World) {
    let saved = world.resource::<EditedLevel>().fingerprint();
    world.resource_mut::<Document>().saved = Some(saved);
}

/// Goes back to its start.
pub(super) fn finish_recording(world: &mut World, replay: Replay) {
    mark_as_saved(world);
    playback::seek(world, 0);
    world.trigger(LevelOpened { is_recording: true });
    let mut notices = world.resource_mut::<Notices>();
    if let Some(note) = replay.note() {
        notices.tell(note);
    }
    if let Some(missed) = replay.missed {
        notices.report_error(missed);
    }
}
