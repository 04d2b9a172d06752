//! Keeps a copy of unsaved work, to offer back after a crash or a kill.

mod v1;

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use level::Error;

use super::open;
use super::state::Document;
use crate::app::notices::Notices;
use crate::app::platform::{AbandonedCopy, AutosaveSlot, Storage, files};
use crate::app::simulation::{EditedLevel, Fingerprint};
use crate::app::timeline::History;

const INTERVAL: Duration = Duration::from_secs(1);

pub fn plugin(app: &mut App) {
    app.insert_resource(Autosave::new(app.world().resource()))
        .add_systems(Update, save_in_background.run_if(on_real_timer(INTERVAL)));
}

#[derive(Resource)]
pub struct Autosave {
    slot: Option<AutosaveSlot>,
    /// What the copy holds, if there is one.
    copied: Option<Fingerprint>,
    /// Work left by earlier runs. The last is offered first.
    abandoned: Vec<(AbandonedCopy, v1::Unsaved)>,
}

/// Work that the user is being asked about.
pub struct OfferedWork<'a> {
    pub title: &'a str,
    pub wall_count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RecoveryAnswer {
    BringBack,
    Delete,
    AskNextTime,
}

impl Autosave {
    pub fn new(storage: &Storage) -> Self {
        let mut abandoned = Vec::new();
        for copy in AbandonedCopy::find_all(storage) {
            // One that cannot be read may be from a later release, so it is left alone.
            if let Ok(Some(work)) = copy.0.read() {
                abandoned.push((copy, work));
            }
        }
        Self { slot: AutosaveSlot::claim(storage), copied: None, abandoned }
    }

    pub fn offered(&self) -> Option<OfferedWork<'_>> {
        let (_, work) = self.abandoned.last()?;
        Some(OfferedWork { title: &work.title, wall_count: work.level.all_walls().count() })
    }

    /// Whether this is the level that was last given to be copied.
    #[cfg(target_family = "wasm")]
    pub fn has_copy_of(&self, level: &EditedLevel, history: &History) -> bool {
        // Finding the last level is too slow for every frame, and a copy is made within a second.
        self.copied
            .as_ref()
            .is_some_and(|copied| history.is_rewound() || *copied == level.fingerprint())
    }

    /// The user has chosen to throw the unsaved work away and quit.
    pub(super) fn discard(&mut self) {
        if let Some(slot) = self.slot.take() {
            slot.discard();
        }
    }

    /// Starts to bring the copy up to date. The error is that of the write before.
    fn start_copy(&mut self, document: &Document, level: &EditedLevel) -> Result<(), Error> {
        let Some(slot) = &mut self.slot else { return Ok(()) };
        let last_write = slot.wait();
        let wanted = document.is_unsaved(level).then(|| level.fingerprint());
        if wanted != self.copied {
            slot.start_writing(wanted.is_some().then(|| unsaved_work(document, level)));
            self.copied = wanted;
        }
        last_write.map_err(|error| {
            error.kind.because(format!("No copy of your unsaved work is kept, so save it: {error}"))
        })
    }
}

/// With paths that mean the same files in a run from another folder.
fn unsaved_work(document: &Document, edited: &EditedLevel) -> v1::Unsaved {
    let mut level = document.level_to_save(edited);
    level.art = level.art.and_then(|mut art| {
        art.file = files::lasting_path(&art.file)?;
        Some(art)
    });
    let save_path = document.save_path().and_then(files::lasting_path);
    v1::Unsaved { title: document.title(edited), save_path, level }
}

fn save_in_background(
    mut autosave: ResMut<Autosave>,
    document: Res<Document>,
    level: Res<EditedLevel>,
    history: Res<History>,
    mut notices: ResMut<Notices>,
) {
    if autosave.slot.as_ref().is_some_and(AutosaveSlot::is_writing) {
        return;
    }
    if let Err(error) = autosave.start_copy(&document, &history.last_level(&level)) {
        notices.report_error(error);
    }
}

/// Brings the copy up to date before going on. Returns whether it is.
pub(super) fn save_now(world: &mut World) -> bool {
    world.resource_scope(|world, mut autosave: Mut<Autosave>| {
        let earlier = autosave.start_copy(world.resource(), world.resource());
        let Some(slot) = &mut autosave.slot else { return false };
        let written = slot.wait().and(earlier);
        if let Err(error) = &written {
            world.resource_mut::<Notices>().report_error(error);
        }
        written.is_ok()
    })
}

pub(super) fn answer_recovery(world: &mut World, answer: RecoveryAnswer) {
    let mut autosave = world.resource_mut::<Autosave>();
    let Some((copy, work)) = autosave.abandoned.pop() else { return };
    match answer {
        RecoveryAnswer::BringBack => {
            // Any others wait for the next run, since there is one level open at a time.
            autosave.abandoned.clear();
            let newer = work.save_path.as_deref().filter(|file| copy.is_older_than(file));
            if let Some(file) = newer {
                let warning = format!(
                    "{} has been saved since this work was left, so Save will ask where.",
                    file.display()
                );
                world.resource_mut::<Notices>().report_error(warning);
            }
            let is_outdated = newer.is_some();
            open::restore(world, work.level, work.save_path.filter(|_| !is_outdated));
            // The old copy goes only once there is a new one.
            if save_now(world) {
                copy.discard();
            }
        }
        RecoveryAnswer::Delete => copy.discard(),
        RecoveryAnswer::AskNextTime => {}
    }
}
