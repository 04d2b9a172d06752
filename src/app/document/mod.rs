//! Where the level came from, where it is saved, and whether it has been.

pub mod autosave;
pub mod built_in;
pub mod undo;
pub mod undo_stack;

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use level::{Error, Level, Loaded, Options, Tuning};

use crate::app::simulation::edited_level::Action;
use crate::app::simulation::entities::{self as stage, LevelEntities, PlayerState, RaceClock};
use crate::app::timeline::playback;
use crate::app::timeline::recording::{self, Recording};
use crate::app::tools::crowd::{self, Crowd};

use crate::app::notices;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Source {
    /// New, recovered, or from a recording.
    #[default]
    Nowhere,
    BuiltIn(&'static str),
    File(PathBuf),
}

impl Source {
    /// What a `LEVEL` argument means. A file comes before a built-in level of the same name.
    pub fn named(name: &Path) -> Self {
        let built_in =
            built_in::names().find(|built_in| name.as_os_str().eq_ignore_ascii_case(built_in));
        built_in
            .filter(|_| !name.is_file())
            .map_or_else(|| Self::File(name.to_owned()), Self::BuiltIn)
    }

    pub fn load(&self, options: &Options) -> Result<Loaded, Error> {
        match self {
            Self::Nowhere => Ok(Loaded::default()),
            Self::BuiltIn(name) => {
                let bytes = built_in::text(name)?.into_bytes();
                let mut loaded =
                    level::load_with(Path::new(name), options, &mut |_| Ok(bytes.clone()))?;
                loaded.sources.clear();
                Ok(loaded)
            }
            Self::File(path) if path.extension().is_none() && !path.exists() => {
                let names = built_in::names().collect::<Vec<_>>().join(", ");
                Err(Error::new(format!("no such file, and the built-in levels are {names}"))
                    .in_file(path))
            }
            Self::File(path) => level::load(path, options),
        }
    }
}

#[derive(Resource, Default)]
pub struct Document {
    pub source: Source,
    pub options: Options,
    /// What reading the file found. Its level has no walls: they are on the stage.
    pub loaded: Loaded,
    /// Whether the level was read again round the player, so that the view should stay too.
    pub kept_place: bool,
    /// The shape's hash and the tuning, as on disk. `None` if this level is on no disk.
    saved: Option<(u64, Tuning)>,
}

impl Document {
    /// Where Save writes without asking: never a file that was imported, or scaled on the way in.
    pub fn save_path(&self) -> Option<&Path> {
        match &self.source {
            Source::File(path) if !self.loaded.is_imported && self.options.scale.is_none() => {
                Some(path.as_path()).filter(|path| {
                    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ron"))
                })
            }
            _ => None,
        }
    }

    /// A name for the level, with no folder.
    pub fn title(&self, level: &Level) -> String {
        match &self.source {
            Source::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into(),
            Source::BuiltIn(name) => (*name).to_owned(),
            Source::Nowhere if level.name.is_empty() => "untitled".to_owned(),
            Source::Nowhere => level.name.clone(),
        }
    }
}

fn state(world: &World) -> (u64, Tuning) {
    (world.resource::<LevelEntities>().layout.shape_hash(), stage::tuning(world))
}

pub fn is_unsaved(world: &World) -> bool {
    world.resource::<Document>().saved != Some(state(world))
}

/// Whether reading the file again would lose something. Tuning is carried over an import.
pub fn reload_would_lose_work(world: &World) -> bool {
    let document = world.resource::<Document>();
    match document.saved {
        Some((shape, _)) if document.loaded.is_imported => shape != state(world).0,
        _ => is_unsaved(world),
    }
}

/// A file that has been read, and is ready to take the current level's place.
pub enum Opened {
    Level(Box<Document>),
    Recording(Box<Recording>),
}

pub fn read(source: Source, options: Options) -> Result<Opened, Error> {
    Ok(match &source {
        Source::File(path) if recording::is_named(path) => {
            Opened::Recording(Recording::load(path)?.into())
        }
        // A recording may have been given any name.
        _ => match (source.load(&options), &source) {
            (Ok(loaded), _) => {
                Opened::Level(Document { source, options, loaded, ..default() }.into())
            }
            (Err(error), Source::File(path)) => {
                Opened::Recording(Recording::load(path).or(Err(error))?.into())
            }
            (Err(error), _) => return Err(error),
        },
    })
}

pub fn present(world: &mut World, opened: Opened) -> Result<(), Error> {
    match opened {
        Opened::Recording(recording) => open_recording(world, *recording)?,
        Opened::Level(document) => {
            let player = PlayerState::at(document.loaded.level.start);
            install(world, *document, player);
        }
    }
    Ok(())
}

/// Opens a level or a recording. On failure the current level stays.
pub fn open(world: &mut World, source: Source) -> Result<(), Error> {
    present(world, read(source, default())?)
}

fn open_recording(world: &mut World, recording: Recording) -> Result<(), Error> {
    let mut loaded = Loaded::default();
    loaded.level.tuning = recording.level.tuning;
    world.resource_mut::<Crowd>().wanted = 0;
    crowd::resize(world);
    let missed = recording.play(world, |_, _| Ok::<_, Error>(()))?;
    world.insert_resource(Document { loaded, saved: Some(state(world)), ..default() });
    playback::seek(world, 0);
    notices::report_error(world, missed.map_or(Ok(()), Err));
    Ok(())
}

/// Reads the file again with these options, leaving the player where it is.
pub fn reload(world: &mut World, options: Options) -> Result<(), Error> {
    let document = world.resource::<Document>();
    let (source, tuning) = (document.source.clone(), stage::tuning(world));
    let is_retuned = document.loaded.is_imported && tuning != document.loaded.level.tuning;
    let loaded = source.load(&options)?;
    let kept_place = options.level == document.options.level;
    let player = match kept_place {
        true => PlayerState { clock: RaceClock::Spoilt, ..stage::player_state(world) },
        false => PlayerState::at(loaded.level.start),
    };
    install(world, Document { source, options, loaded, kept_place, saved: None }, player);
    if is_retuned {
        playback::act(world, Action::Tune(tuning))?;
    }
    Ok(())
}

/// Puts back work that was never saved.
pub fn restore(world: &mut World, level: Level, save_path: Option<PathBuf>) {
    let mut loaded = Loaded::default();
    let player = PlayerState::at(level.start);
    (loaded.level, loaded.sources) = (level, save_path.iter().cloned().collect());
    install(
        world,
        Document { source: save_path.map_or(Source::Nowhere, Source::File), loaded, ..default() },
        player,
    );
    world.resource_mut::<Document>().saved = None;
}

fn install(world: &mut World, mut document: Document, player: PlayerState) {
    let walls = std::mem::take(&mut document.loaded.level.walls);
    let mut level = document.loaded.level.clone();
    level.walls = walls;
    playback::begin(world, level, player);
    document.saved = Some(state(world));
    world.insert_resource(document);
}

pub fn save(world: &mut World, path: &Path) -> Result<(), Error> {
    world.resource::<LevelEntities>().layout.to_level().save(path)?;
    let mut loaded = Loaded::default();
    loaded.sources.push(path.to_owned());
    loaded.level.tuning = stage::tuning(world);
    world.insert_resource(Document {
        source: Source::File(path.to_owned()),
        loaded,
        saved: Some(state(world)),
        ..default()
    });
    notices::tell(world, format!("Saved {}", path.display()));
    Ok(())
}
