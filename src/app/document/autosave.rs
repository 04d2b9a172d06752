//! Keeps a copy of unsaved work, to offer back after a crash or a kill.
//!
//! Each running program holds a lock on a file beside its copy. A copy whose lock is free was left
//! by a program that has gone.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};

use bevy::prelude::*;
use level::{Error, Level, files};
use serde::{Deserialize, Serialize};

use crate::app::document::{self, Document};
use crate::app::notices;
use crate::app::platform::storage::{self, Storage};
use crate::app::simulation::entities::LevelEntities;
use crate::app::timeline::history::History;

const INTERVAL: Duration = Duration::from_secs(1);

#[derive(Serialize, Deserialize)]
pub struct Unsaved {
    pub title: String,
    pub save_path: Option<PathBuf>,
    pub level: Level,
}

#[derive(Resource, Default)]
pub struct Autosave {
    /// Copies left by earlier runs.
    pub orphans: Vec<(PathBuf, Unsaved)>,
    own: Option<(PathBuf, File)>,
    /// The hash of what the copy holds, if there is one.
    kept: Option<u64>,
    last_write: Option<Instant>,
    writing: Option<JoinHandle<Result<(), Error>>>,
}

impl Autosave {
    pub fn new(storage: &Storage) -> Self {
        let Some(folder) = storage.data.as_ref().map(|data| data.join("unsaved")) else {
            return Self::default();
        };
        let files = fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let locks = files.filter(|file| file.extension().is_some_and(|end| end == "lock"));
        let orphans = locks
            .filter(|lock| File::open(lock).is_ok_and(|lock| lock.try_lock().is_ok()))
            .filter_map(|lock| {
                let copy = lock.with_extension("ron");
                if !copy.exists() {
                    discard(&copy);
                }
                Some((copy.clone(), files::from_ron(&files::read_text(&copy).ok()?).ok()?))
            });
        let orphans = orphans.collect();
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let copy = folder.join(format!("{started}-{}.ron", std::process::id()));
        let lock =
            fs::create_dir_all(&folder).and_then(|()| File::create(copy.with_extension("lock")));
        let lock = lock.and_then(|lock| lock.lock().map(|()| lock));
        let own = lock.inspect_err(|error| {
            warn!("unsaved work will not survive a crash: {}: {error}", folder.display())
        });
        Self { orphans, own: own.ok().map(|lock| (copy, lock)), ..default() }
    }

    /// The user has chosen to throw the unsaved work away and quit.
    pub fn abandon(&mut self) {
        self.wait().ok();
        self.own.take().inspect(|(copy, _)| discard(copy));
    }

    fn wait(&mut self) -> Result<(), Error> {
        self.writing.take().and_then(|thread| thread.join().ok()).unwrap_or(Ok(()))
    }
}

pub fn discard(copy: &Path) {
    fs::remove_file(copy).ok();
    fs::remove_file(copy.with_extension("lock")).ok();
}

pub fn keep_copy(world: &mut World) {
    let rescue = world.resource::<Autosave>();
    let is_busy = rescue.writing.as_ref().is_some_and(|thread| !thread.is_finished());
    if !is_busy
        && rescue.last_write.is_none_or(|time| time.elapsed() > INTERVAL)
        && !world.resource::<History>().is_rewound()
    {
        start_copy(world);
    }
}

/// Brings the copy up to date before going on. Returns whether it is.
pub fn keep_copy_now(world: &mut World) -> bool {
    start_copy(world);
    let written = world.resource_mut::<Autosave>().wait();
    notices::report_error(world, written).is_some() && world.resource::<Autosave>().own.is_some()
}

fn start_copy(world: &mut World) {
    let written = world.resource_mut::<Autosave>().wait();
    notices::report_error(world, written);
    let (layout, rescue) =
        (&world.resource::<LevelEntities>().layout, world.resource::<Autosave>());
    let wanted = document::is_unsaved(world).then(|| layout.hash());
    let Some(copy) =
        rescue.own.as_ref().map(|(copy, _)| copy.clone()).filter(|_| wanted != rescue.kept)
    else {
        return;
    };
    let unsaved = wanted.map(|_| {
        let document = world.resource::<Document>();
        let save_path = document
            .save_path()
            .and_then(|path| std::path::absolute(path).ok())
            .filter(|path| path.to_str().is_some());
        Unsaved { title: document.title(&layout.level), save_path, level: layout.to_level() }
    });
    let mut rescue = world.resource_mut::<Autosave>();
    (rescue.kept, rescue.last_write) = (wanted, Some(Instant::now()));
    // On another thread, since a large level takes longer to write than a frame.
    rescue.writing = Some(std::thread::spawn(move || match unsaved {
        Some(unsaved) => storage::write_ron(&copy, &unsaved),
        None => Ok(_ = fs::remove_file(copy)),
    }));
}
