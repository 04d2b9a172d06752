//! The files that were last opened or saved.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::open::LevelOpened;
use super::state::Document;
use crate::app::platform::files;

const KEPT: usize = 10;

pub fn plugin(app: &mut App) {
    app.init_resource::<RecentFiles>().add_observer(note_opened);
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
