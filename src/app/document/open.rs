//! Opening, reloading and saving, once any question has been answered.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use level::{Error, Level, Loaded, Options};

use super::source::Source;
use super::state::{Document, Reading, file_name};
use crate::app::notices::Notices;
use crate::app::platform::files;
use crate::app::simulation::{Action, EditedLevel, PlayerState, RaceClock, player};
use crate::app::timeline::{Recording, playback, recording};

/// The player has been put in a level. Reading the same one again round the player is not this.
#[derive(Event)]
pub struct LevelOpened {
    pub is_recording: bool,
}

/// A file that has been read, and is ready to take the current level's place.
pub enum Opened {
    Level { source: Source, options: Options, loaded: Loaded },
    Recording { name: String, recording: Recording },
}

/// Reads a level or a recording, and changes nothing.
pub fn read(source: Source, mut options: Options) -> Result<Opened, Error> {
    // The window can ask which layers are walls.
    options.allows_no_walls = true;
    if let Some(file) = source.file()
        && recording::is_named(file)
    {
        return read_recording(file);
    }
    match source.load(&options) {
        Ok(loaded) => Ok(Opened::Level { source, options, loaded }),
        // A recording may have been given any name.
        Err(error) => source.file().and_then(|file| read_recording(file).ok()).ok_or(error),
    }
}

fn read_recording(file: &Path) -> Result<Opened, Error> {
    Ok(Opened::Recording { name: file_name(file), recording: Recording::load(file)? })
}

/// Puts what was read in the current level's place.
pub fn present(world: &mut World, opened: Opened) -> Result<(), Error> {
    let is_recording = matches!(opened, Opened::Recording { .. });
    match opened {
        Opened::Level { source, options, loaded } => {
            let player = PlayerState::at(loaded.level.start);
            install(world, source, options, loaded, player);
        }
        Opened::Recording { name, recording } => install_recording(world, name, recording)?,
    }
    world.trigger(LevelOpened { is_recording });
    Ok(())
}

/// Opens a level or a recording. On failure the current level stays.
pub fn open(world: &mut World, source: Source) -> Result<(), Error> {
    present(world, read(source, default())?)
}

/// Reads the file again with these options. A player that has left the start stays where it is, unless
/// they choose another of the file's levels.
pub fn reload(world: &mut World, options: Options) -> Result<(), Error> {
    let document = world.resource::<Document>();
    let source = document.source.clone();
    let keeps_place = options.level == document.options.level;
    let choices = choices_in_import(world.resource(), &document.reading, keeps_place);

    let player = player::state(world);
    let is_at_guessed_start =
        document.reading.is_imported && player.position == document.reading.start;

    let loaded = source.load(&options)?;
    if keeps_place {
        // Other walls may have put the old guess in rock.
        let player = if is_at_guessed_start {
            PlayerState::at(loaded.level.start)
        } else {
            PlayerState { race_clock: RaceClock::Spoilt, ..player }
        };
        install(world, source, options, loaded, player);
    } else {
        present(world, Opened::Level { source, options, loaded })?;
    }
    for choice in choices {
        playback::act(world, choice)?;
    }
    Ok(())
}

/// What the user has set in an import, which its own editor knows nothing of.
fn choices_in_import(level: &EditedLevel, reading: &Reading, is_same_place: bool) -> Vec<Action> {
    let choices = [
        (level.tuning != reading.tuning).then_some(Action::Tune(level.tuning)),
        (is_same_place && level.start != reading.start).then_some(Action::Start(level.start)),
        (is_same_place && level.goal != reading.goal).then_some(Action::Goal(level.goal)),
    ];
    choices.into_iter().flatten().filter(|_| reading.is_imported).collect()
}

/// Puts back work that was never saved.
pub fn restore(world: &mut World, level: Level, save_path: Option<PathBuf>) {
    let player = PlayerState::at(level.start);
    let mut loaded = Loaded::default();
    loaded.level = level;
    loaded.sources.extend(save_path.clone());
    install(world, save_path.map_or(Source::Nowhere, Source::File), default(), loaded, player);
    world.resource_mut::<Document>().saved = None;
    world.trigger(LevelOpened { is_recording: false });
}

pub fn save(world: &mut World, path: &Path) -> Result<(), Error> {
    let level = world.resource::<EditedLevel>();
    let saved = world.resource::<Document>().level_to_save(level);
    files::save_level(&saved, path)?;
    world.insert_resource(Document {
        source: Source::File(path.to_owned()),
        options: default(),
        reading: Reading {
            tuning: level.tuning,
            art: saved.art,
            files: vec![path.to_owned()],
            ..default()
        },
        saved: Some(level.fingerprint()),
        is_file_lost: false,
    });
    Ok(())
}

fn install(
    world: &mut World,
    source: Source,
    options: Options,
    loaded: Loaded,
    player: PlayerState,
) {
    let (level, reading) = Reading::split(loaded);
    playback::begin(world, level, player);
    let saved = Some(world.resource::<EditedLevel>().fingerprint());
    world.insert_resource(Document { source, options, reading, saved, is_file_lost: false });
}

/// Plays the whole recording into history, and goes back to its start.
fn install_recording(world: &mut World, name: String, recording: Recording) -> Result<(), Error> {
    let reading = Reading { tuning: recording.first_tuning(), recording: Some(name), ..default() };
    let missed = recording.play(world, |_, _| Ok::<_, Error>(()))?;
    let saved = Some(world.resource::<EditedLevel>().fingerprint());
    world.insert_resource(Document { reading, saved, ..default() });
    playback::seek(world, 0);
    if let Some(missed) = missed {
        world.resource_mut::<Notices>().report_error(missed);
    }
    Ok(())
}
