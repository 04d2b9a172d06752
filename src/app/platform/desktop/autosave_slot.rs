//! A file for one running program's copy of its unsaved work.
//!
//! Each program holds a lock on a file beside its copy. A copy whose lock is free was left by a
//! program that has gone.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::thread::JoinHandle;
use std::time::SystemTime;

use bevy::log::warn;
use level::Error;
use serde::Serialize;

use super::storage::{Storage, StoredFile};

const FOLDER: &str = "unsaved";

pub struct AutosaveSlot {
    copy: StoredFile,
    _lock: File,
    writing: Option<JoinHandle<Result<(), Error>>>,
}

impl AutosaveSlot {
    /// A new slot for this program. `None` if there is nowhere to keep one.
    pub fn claim(storage: &Storage) -> Option<Self> {
        let folder = storage.data_folder(FOLDER)?;
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let copy = folder.join(format!("{started}-{}.ron", std::process::id()));
        match create_lock(&folder, &copy) {
            Ok(lock) => Some(Self { copy: StoredFile(copy), _lock: lock, writing: None }),
            Err(error) => {
                warn!("unsaved work will not survive a crash: {}: {error}", folder.display());
                None
            }
        }
    }

    /// Writes the copy or, with `None`, removes it. That is done on another thread, since a large
    /// level takes longer to write than a frame. [`wait`](Self::wait) for the last one first.
    pub fn start_writing(&mut self, work: Option<impl Serialize + Send + 'static>) {
        let copy = self.copy.clone();
        self.writing = Some(std::thread::spawn(move || {
            let Some(work) = work else {
                // At worst, work that has been saved is offered back once more.
                fs::remove_file(copy.0).ok();
                return Ok(());
            };
            copy.write(&work)
        }));
    }

    pub fn is_writing(&self) -> bool {
        self.writing.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    /// Waits for the last write, and says how it went.
    pub fn wait(&mut self) -> Result<(), Error> {
        let Some(thread) = self.writing.take() else { return Ok(()) };
        thread
            .join()
            .unwrap_or_else(|_| Err(Error::new("the copy of unsaved work was not written")))
    }

    pub fn discard(mut self) {
        // How the last write went no longer matters, but it must not land after the removal.
        self.wait().ok();
        remove_copy(&self.copy.0);
    }
}

/// A copy that was left by a program that has gone.
pub struct AbandonedCopy(pub StoredFile);

impl AbandonedCopy {
    /// Finds them all, and clears away the locks that have no copy.
    pub fn find_all(storage: &Storage) -> Vec<Self> {
        let Some(Ok(entries)) = storage.data_folder(FOLDER).map(fs::read_dir) else {
            return Vec::new();
        };
        let mut copies = Vec::new();
        for file in entries.flatten().map(|entry| entry.path()) {
            let is_lock = file.extension().is_some_and(|end| end == "lock");
            if !is_lock || !File::open(&file).is_ok_and(|lock| lock.try_lock().is_ok()) {
                continue;
            }
            let copy = file.with_extension("ron");
            if copy.exists() {
                copies.push(Self(StoredFile(copy)));
            } else {
                remove_copy(&copy);
            }
        }
        copies
    }

    /// Whether a file has been written since this copy was.
    pub fn is_older_than(&self, file: &Path) -> bool {
        let Self(StoredFile(copy)) = self;
        let written = |file: &Path| fs::metadata(file).and_then(|file| file.modified()).ok();
        written(file) > written(copy)
    }

    pub fn discard(self) {
        let Self(StoredFile(copy)) = self;
        remove_copy(&copy);
    }
}

fn create_lock(folder: &Path, copy: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let lock = File::create(copy.with_extension("lock"))?;
    lock.lock()?;
    Ok(lock)
}

/// Either file may be missing already, and one that cannot be removed does no harm.
fn remove_copy(copy: &Path) {
    fs::remove_file(copy).ok();
    fs::remove_file(copy.with_extension("lock")).ok();
}
