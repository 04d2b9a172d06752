//! The levels that were last opened or saved.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::built_in;
use super::open::LevelOpened;
use super::read::{Opened, read_for_window};
use super::source::Source;
use super::state::Document;
use crate::app::platform::{IS_PAGE, files};

const KEPT: usize = 10;

pub fn plugin(app: &mut App) {
    app.init_resource::<RecentFiles>().init_resource::<LastLevel>().add_observer(note_opened);
    app.add_systems(Update, note_last_level.run_if(resource_changed::<Document>));
}

/// The latest first.
#[derive(Resource, Default)]
pub struct RecentFiles(pub Vec<PathBuf>);

impl RecentFiles {
    pub(super) fn add(&mut self, file: &Path) {
        if let Some(file) = files::lasting_path(file) {
            self.0.retain(|known| *known != file);
            self.0.insert(0, file);
            self.0.truncate(KEPT);
        }
    }
}

fn note_opened(_: On<LevelOpened>, document: Res<Document>, mut recent: ResMut<RecentFiles>) {
    if let Some(file) = document.source.file() {
        recent.add(file);
    }
}

/// What to open on the next start: a file, or the name of a built-in level.
#[derive(Resource, Default)]
pub struct LastLevel(pub Option<PathBuf>);

impl LastLevel {
    /// `None` if there is none, or it can no longer be read.
    pub fn read(&self) -> Option<Opened> {
        let last = self.0.as_ref()?;
        let name = built_in::names().find(|name| last == Path::new(name));
        read_for_window(name.map_or_else(|| Source::File(last.clone()), Source::BuiltIn), default())
            .ok()
    }
}

/// A page cannot open a file again by itself.
fn note_last_level(document: Res<Document>, mut last: ResMut<LastLevel>) {
    let file = document.source.file().filter(|_| !IS_PAGE).and_then(files::lasting_path);
    if let Some(level) = file.or(document.source.built_in().map(PathBuf::from)) {
        last.0 = Some(level);
    }
}
