//! The open map's own picture, read in the background, and again when one of its files is saved.

#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use level::{Art, ArtSource, Error};

use crate::app::document::Document;
use crate::app::platform::{FileWatcher, files};

pub fn plugin(app: &mut App) {
    app.init_resource::<MapArt>()
        .init_resource::<ArtReader>()
        .init_resource::<ArtLook>()
        .add_systems(Update, (start_reading, finish_reading).chain());
}

/// Changes only when the picture does.
#[derive(Resource, Default)]
pub struct MapArt {
    pub art: Option<Arc<Art>>,
    /// What is not drawn and why, a sentence each.
    pub notes: Vec<String>,
}

/// How much of the picture the user wants to see.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct ArtLook {
    pub is_shown: bool,
    /// From 0 for the full picture to 1 for none of it.
    pub fade: f32,
    /// Whether the objects that are not walls, and the names of levels, are marked.
    pub has_marks: bool,
}

impl Default for ArtLook {
    fn default() -> Self {
        Self { is_shown: true, fade: 0.25, has_marks: true }
    }
}

#[derive(Resource, Default)]
struct ArtReader {
    source: Option<ArtSource>,
    task: Option<Task<Result<Art, Error>>>,
    watcher: FileWatcher,
}

fn start_reading(
    document: Res<Document>,
    mut reader: ResMut<ArtReader>,
    mut shown: ResMut<MapArt>,
) {
    if !document.is_changed() && !reader.watcher.poll() {
        return;
    }
    let source = document.art();
    // The same map's old picture stays up meanwhile, so that choosing walls does not flicker.
    if source != reader.source {
        *shown = default();
        *reader = ArtReader { source: source.clone(), ..default() };
    }
    let Some(source) = source else { return };
    // What the user chose as walls decides which objects are marked.
    let options =
        if document.reading.is_imported { document.options.clone() } else { source.options() };
    let task = async move { files::load_art(&source.file, &options) };
    reader.task = Some(AsyncComputeTaskPool::get().spawn(task));
}

fn finish_reading(mut reader: ResMut<ArtReader>, mut shown: ResMut<MapArt>) {
    let Some(read) = reader.task.as_mut().and_then(check_ready) else { return };
    reader.task = None;
    let mut watched: Vec<PathBuf> =
        reader.source.iter().map(|source| source.file.clone()).collect();
    *shown = match read {
        Ok(art) => {
            watched.clone_from(&art.sources);
            MapArt { notes: art.notes.clone(), art: Some(Arc::new(art)) }
        }
        Err(error) => MapArt { art: None, notes: vec![format!("There is no picture: {error}")] },
    };
    reader.watcher = FileWatcher::new(&watched);
}
