//! The open map's own picture, read in the background, and again when one of its files is saved.

mod job;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use bevy::prelude::*;
use collision::Bounds;
use level::{ArtSource, Painting};

pub use self::job::{ArtSummary, PaintArt};
use self::job::{Reply, Request};
use crate::app::document::{Document, IsArtMissing};
use crate::app::panels::{Panels, Tab};
use crate::app::platform::{FileWatcher, Worker};

pub fn plugin(app: &mut App) {
    app.init_resource::<MapArt>()
        .init_resource::<Painter>()
        .init_resource::<ArtLook>()
        .add_systems(Update, (start_reading, hear_reply).chain());
}

/// Changes only when the picture does.
#[derive(Resource, Default)]
pub struct MapArt {
    pub art: Option<Arc<ArtSummary>>,
    /// What is not drawn and why, a sentence each.
    pub notes: Vec<String>,
}

/// How much of the picture the user wants to see.
#[derive(Resource, Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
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

/// Reads the picture, and then paints parts of it.
#[derive(Resource, Default)]
pub struct Painter {
    source: Option<ArtSource>,
    worker: Worker<PaintArt>,
    watcher: FileWatcher,
    /// The answer to [`paint`](Self::paint), until it is taken. It holds `None` if the area has no art.
    pub finished: Option<Option<Painting>>,
}

impl Painter {
    pub fn is_busy(&self) -> bool {
        self.worker.is_busy() || self.finished.is_some()
    }

    /// Only while it is not busy.
    pub fn paint(&mut self, area: Bounds, pixel: f64) {
        self.worker.ask(Request::Paint { area, pixel });
    }
}

fn start_reading(document: Res<Document>, mut painter: ResMut<Painter>, mut shown: ResMut<MapArt>) {
    if !document.is_changed() && !painter.watcher.poll() {
        return;
    }
    let source = document.art();
    // The same map's old picture stays up meanwhile, so that choosing walls does not flicker.
    if source != painter.source {
        *shown = default();
        *painter = Painter { source: source.clone(), ..default() };
    }
    let Some(source) = source else { return };
    // What the user chose as walls decides which objects are marked.
    let options =
        if document.reading.is_imported { document.options.clone() } else { source.options() };
    let layers = document.reading.layers.clone();
    painter.worker.ask(Request::Read { file: source.file, options, layers });
}

fn hear_reply(
    mut painter: ResMut<Painter>,
    mut shown: ResMut<MapArt>,
    mut is_missing: ResMut<IsArtMissing>,
    mut panels: ResMut<Panels>,
) {
    is_missing.0 = shown.art.is_none();
    let Some(reply) = painter.worker.poll() else { return };
    match reply {
        Ok(Reply::Painted(painting)) => painter.finished = Some(painting),
        Ok(Reply::Read(Ok(art))) => {
            painter.watcher = FileWatcher::new(&art.sources);
            *shown = MapArt { notes: art.notes.clone(), art: Some(Arc::new(art)) };
        }
        Ok(Reply::Read(Err(error))) | Err(error) => {
            let file = painter.source.as_ref().map(|source| source.file.clone());
            painter.watcher = FileWatcher::new(file.as_slice());
            *shown = MapArt { art: None, notes: vec![format!("There is no picture: {error}")] };
        }
    }
    // That tab says what is missing from the picture.
    if shown.is_changed() && !shown.notes.is_empty() {
        panels.tab = Some(Tab::Map);
    }
}
