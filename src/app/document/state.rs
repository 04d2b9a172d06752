//! Where the open level came from, where it is saved, and whether it has been.

use std::path::Path;

use bevy::prelude::*;
use level::{ArtSource, Level, Loaded, Options};

use super::built_in;
use super::source::Source;
use crate::app::simulation::{EditedLevel, Fingerprint};
use crate::app::timeline::recording;

#[derive(Resource, Default)]
pub struct Document {
    pub source: Source,
    pub options: Options,
    pub reading: Reading,
    /// The level as it is on disk. `None` if it is on no disk.
    pub(super) saved: Option<Fingerprint>,
    /// Whether the file has since gone, or can no longer be read, so that this is the only copy.
    pub(super) is_file_lost: bool,
}

/// Whether the map that the level takes its picture from has yet to be read.
#[derive(Resource, Default)]
pub struct IsArtMissing(pub bool);

/// What reading a file found. Its level has no walls or bodies, but has the file's own tuning, start, goal
/// and picture, so that the user's changes to those can be told apart.
#[derive(Default, Deref, DerefMut)]
pub struct Reading {
    #[deref]
    loaded: Loaded,
    /// The name of the file, if it is a recording.
    pub recording: Option<String>,
}

impl Reading {
    pub(super) fn split(mut loaded: Loaded) -> (Level, Self) {
        let level = std::mem::take(&mut loaded.level);
        loaded.level.tuning = level.tuning;
        loaded.level.start = level.start;
        loaded.level.goal = level.goal;
        loaded.level.art.clone_from(&level.art);
        (level, Self { loaded, recording: None })
    }
}

impl Document {
    /// Where Save writes without asking: never a file that was imported, or scaled on the way in.
    pub fn save_path(&self) -> Option<&Path> {
        let path = self.source.file()?;
        let is_ron = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ron"));
        let is_as_written = !self.reading.is_imported && self.options.scale.is_none();
        (is_ron && is_as_written).then_some(path)
    }

    /// The map whose picture goes under the walls.
    pub fn art(&self) -> Option<ArtSource> {
        let built_in_map = self.source.built_in().map(|_| Path::new(built_in::MAP_FILE));
        match self.source.file().or(built_in_map) {
            Some(file) if self.reading.is_imported => {
                Some(ArtSource::of_import(file, &self.options))
            }
            _ => self.reading.level.art.clone(),
        }
    }

    /// The level as it is saved.
    pub(super) fn level_to_save(&self, level: &EditedLevel) -> Level {
        let mut level = level.to_level();
        level.art = self.art();
        level.keep_tile_size(self.reading.tile_size);
        level
    }

    /// A name for the level, with no folder.
    pub fn title(&self, level: &EditedLevel) -> String {
        if let Some(name) = &self.reading.recording {
            return name.clone();
        }
        match &self.source {
            Source::File(path) => file_name(path),
            Source::BuiltIn(name) if level.name.is_empty() => (*name).to_owned(),
            Source::Nowhere | Source::NewTiles(_) if level.name.is_empty() => "untitled".to_owned(),
            Source::Link(_) if level.name.is_empty() => "shared level".to_owned(),
            Source::Nowhere | Source::NewTiles(_) | Source::Link(_) | Source::BuiltIn(_) => {
                level.name.clone()
            }
        }
    }

    /// The title as a file's name, less its ending.
    pub fn file_stem(&self, level: &EditedLevel) -> String {
        let title = self.title(level).replace(['/', '\\'], " ");
        let extensions = level::extensions().iter().map(|extension| format!(".{extension}"));
        let mut endings = [level::EXTENSION, recording::EXTENSION]
            .map(str::to_owned)
            .into_iter()
            .chain(extensions);
        let ending = endings.find(|ending| title.to_ascii_lowercase().ends_with(ending));
        title[..title.len() - ending.map_or(0, |ending| ending.len())].to_owned()
    }

    pub fn is_unsaved(&self, level: &EditedLevel) -> bool {
        self.is_file_lost || self.saved != Some(level.fingerprint())
    }

    /// Whether reading the file again would lose something. The tuning, the start and the goal are
    /// carried over an import.
    pub fn reload_would_lose_work(&self, level: &EditedLevel) -> bool {
        match &self.saved {
            Some(saved) if self.reading.is_imported => {
                !saved.has_the_walls_and_bodies_of(&level.fingerprint())
            }
            _ => self.saved != Some(level.fingerprint()),
        }
    }
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
