//! Notices when another program saves a file.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use bevy::log::warn;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

/// An editor may write in several steps, so wait for it to go quiet.
const QUIET_TIME: Duration = Duration::from_millis(200);

/// A file's time of change and length, if it exists.
type Stamp = Option<(SystemTime, u64)>;

#[derive(Default)]
pub struct FileWatcher {
    files: Vec<PathBuf>,
    stamps: Vec<Stamp>,
    last_event: Arc<Mutex<Option<Instant>>>,
    _watcher: Option<Mutex<RecommendedWatcher>>,
}

impl FileWatcher {
    pub fn new(files: &[PathBuf]) -> Self {
        let last_event = Arc::new(Mutex::new(None));
        let watcher = watch(files, Arc::clone(&last_event))
            .inspect_err(|error| warn!("files saved elsewhere will not be reloaded: {error}"));
        Self {
            files: files.to_vec(),
            stamps: stamps(files),
            last_event,
            _watcher: watcher.ok().map(Mutex::new),
        }
    }

    /// Whether a file has changed since this last said so.
    pub fn poll(&mut self) -> bool {
        let mut last_event = self.last_event.lock().unwrap_or_else(PoisonError::into_inner);
        if last_event.take_if(|event| event.elapsed() > QUIET_TIME).is_none() {
            return false;
        }
        // Our own save raises events too, but has already been stamped.
        let old = std::mem::replace(&mut self.stamps, stamps(&self.files));
        old != self.stamps
    }
}

fn stamps(files: &[PathBuf]) -> Vec<Stamp> {
    let stamp = |file| {
        let metadata = std::fs::metadata(file).ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    };
    files.iter().map(stamp).collect()
}

fn watch(
    files: &[PathBuf],
    last_event: Arc<Mutex<Option<Instant>>>,
) -> notify::Result<RecommendedWatcher> {
    let files: Vec<_> = files.iter().filter_map(|file| file.canonicalize().ok()).collect();
    let watched = files.clone();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        if let Ok(event) = event
            && !event.kind.is_access()
            && event.paths.iter().any(|path| watched.contains(path))
        {
            *last_event.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
        }
    })?;
    // Folders are watched, since saving by rename replaces the file that a watch would be on.
    // Each once, since on Windows a second watch of a folder leaks the first one's handle.
    let folders: BTreeSet<_> = files.iter().filter_map(|file| file.parent()).collect();
    for folder in folders {
        watcher.watch(folder, RecursiveMode::NonRecursive)?;
    }
    Ok(watcher)
}
