//! The best run to the goal, for each level and tuning.

mod v1;

use bevy::prelude::*;
use collision::DVec2;
use level::Error;

use super::walk::Walk;
use crate::app::notices::Notices;
use crate::app::platform::{Storage, StoredFile};
use crate::app::simulation::{EditedLevel, Fingerprint};
use crate::app::timeline::{History, RunFinished};

pub fn plugin(app: &mut App) {
    app.init_resource::<Race>().add_observer(keep_if_best).add_systems(Update, find_best);
}

#[derive(Resource, Default)]
pub struct Race {
    /// The position after each tick of the best run.
    pub best: Option<Vec<DVec2>>,
    /// The level and tuning that it is for.
    level: Option<Fingerprint>,
}

impl Race {
    /// Looks up the best run, if the level or the tuning has changed.
    fn catch_up(&mut self, level: &EditedLevel, storage: &Storage) {
        let fingerprint = Some(level.fingerprint());
        if self.level != fingerprint {
            self.level = fingerprint;
            self.best = if level.goal.is_some() { read_best(level, storage) } else { None };
        }
    }
}

fn find_best(mut race: ResMut<Race>, level: Res<EditedLevel>, storage: Res<Storage>) {
    race.catch_up(&level, &storage);
}

fn keep_if_best(
    finished: On<RunFinished>,
    mut race: ResMut<Race>,
    history: Res<History>,
    walk: Res<Walk>,
    level: Res<EditedLevel>,
    storage: Res<Storage>,
    mut notices: ResMut<Notices>,
) {
    race.catch_up(&level, &storage);
    if walk.has_helped || race.best.as_ref().is_some_and(|best| best.len() <= finished.ticks) {
        return;
    }
    // A run that is longer than history has lost its start.
    let Some(first) = history.ticks.len().checked_sub(finished.ticks) else { return };
    let run: Vec<_> =
        history.ticks.range(first..).map(|tick| tick.after.player().position).collect();
    if let Err(error) = write_best(&run, &level, &storage) {
        notices.report_error(error);
    }
    race.best = Some(run);
}

/// Runs are filed with no title, so that renaming a level keeps them. Older files have the level's.
const NO_TITLE: &str = "";

fn file(level: &EditedLevel, title: &str, storage: &Storage) -> Option<StoredFile> {
    storage.data_file("best-runs", &v1::file_name(level, title))
}

fn read_best(level: &EditedLevel, storage: &Storage) -> Option<Vec<DVec2>> {
    let read = |title| {
        let run: v1::BestRun = file(level, title, storage)?.read().ok()??;
        Some(run.positions)
    };
    let best = read(NO_TITLE);
    if let Some(titled) = read(&level.name)
        && best.as_ref().is_none_or(|best| titled.len() < best.len())
    {
        // If this fails, the run is still found for as long as the level keeps its name.
        write_best(&titled, level, storage).ok();
        return Some(titled);
    }
    best
}

fn write_best(run: &[DVec2], level: &EditedLevel, storage: &Storage) -> Result<(), Error> {
    let Some(file) = file(level, NO_TITLE, storage) else { return Ok(()) };
    file.write(&v1::BestRun { version: 1, positions: run.to_vec() })
}
