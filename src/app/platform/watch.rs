//! Notices when another program saves a file that the level was read from.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use bevy::prelude::*;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::app::document::Document;

/// An editor may write in several steps, so wait for it to go quiet.
const SETTLE: Duration = Duration::from_millis(200);

#[derive(Resource, Default)]
pub struct Watch {
    _watcher: Option<Mutex<RecommendedWatcher>>,
    last_event: Arc<Mutex<Option<Instant>>>,
    stamps: Vec<Option<(SystemTime, u64)>>,
    /// Set when a file has changed, and cleared by whoever deals with that.
    pub has_changed: bool,
}

fn stamps(files: &[PathBuf]) -> Vec<Option<(SystemTime, u64)>> {
    let stamp =
        |file| std::fs::metadata(file).and_then(|file| Ok((file.modified()?, file.len()))).ok();
    files.iter().map(stamp).collect()
}

pub fn watch_files(document: Res<Document>, mut watch: ResMut<Watch>) {
    let files = &document.loaded.sources;
    if document.is_changed() {
        *watch = start(files);
    }
    let mut last_event = watch.last_event.lock().unwrap_or_else(PoisonError::into_inner);
    if last_event.take_if(|event| event.elapsed() > SETTLE).is_some() {
        drop(last_event);
        // Our own save raises events too, but has already been stamped.
        let now = stamps(files);
        watch.has_changed |= now != watch.stamps;
        watch.stamps = now;
    }
}

fn start(files: &[PathBuf]) -> Watch {
    let last_event = Arc::new(Mutex::new(None));
    let files_found: Vec<_> = files.iter().filter_map(|file| file.canonicalize().ok()).collect();
    let (noted, watched) = (Arc::clone(&last_event), files_found.clone());
    let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        if event.is_ok_and(|event| {
            !event.kind.is_access() && event.paths.iter().any(|path| watched.contains(path))
        }) {
            *noted.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
        }
    });
    // Folders are watched, since saving by rename replaces the file that a watch would be on.
    let watcher = watcher.and_then(|mut watcher| {
        files_found
            .iter()
            .filter_map(|file| file.parent())
            .try_for_each(|folder| watcher.watch(folder, RecursiveMode::NonRecursive))?;
        Ok(Mutex::new(watcher))
    });
    let watcher = watcher
        .inspect_err(|error| warn!("files saved elsewhere will not be reloaded: {error}"))
        .ok();
    Watch { _watcher: watcher, last_event, stamps: stamps(files), has_changed: false }
}
