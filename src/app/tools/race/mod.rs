//! The best run to the goal, for each level and tuning.

mod courses;
mod v1;

use bevy::prelude::*;
use collision::DVec2;
use level::Error;
use wallslide::Intent;

pub use self::courses::{Medal, PARS, Par, ParGhost};
use super::walk::{self, Walk};
use crate::app::notices::Notices;
use crate::app::platform::{Storage, StoredFile};
use crate::app::simulation::{EditedLevel, Fingerprint, RaceClock};
use crate::app::timeline::{History, Playing, RunFinished, Steering};

pub fn plugin(app: &mut App) {
    app.init_resource::<Race>()
        .add_observer(keep_if_best)
        .add_systems(FixedUpdate, note_help.after(walk::steer).before(Playing))
        .add_systems(Update, follow_level);
}

#[derive(Resource, Default)]
pub struct Race {
    /// The position after each tick of the best run.
    pub best: Option<Vec<DVec2>>,
    /// If the level is a course.
    pub par: Option<&'static Par>,
    pub par_ghost: Option<ParGhost>,
    /// What keeps the present run from counting.
    pub help: Option<Help>,
    /// The ticks of the best run on each of the [`PARS`]' courses.
    pub course_bests: Vec<Option<usize>>,
    /// The level and tuning that it is for.
    level: Option<Fingerprint>,
}

/// A run counts only if it was steered by hand, in one go and at full speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Help {
    Walked,
    Rewound,
    Slowed,
}

impl Race {
    /// Looks up the best run, if the level or the tuning has changed.
    fn catch_up(&mut self, level: &EditedLevel, storage: &Storage) {
        let fingerprint = Some(level.fingerprint());
        if self.level != fingerprint {
            self.level = fingerprint;
            self.best = if level.goal.is_some() { read_best(level, storage) } else { None };
            self.par = Par::of_level(level);
            self.par_ghost = self.par.and_then(ParGhost::new);
        }
        if self.course_bests.is_empty() {
            self.course_bests =
                PARS.iter().map(|par| Some(read_best(&par.level, storage)?.len())).collect();
        }
    }
}

fn follow_level(
    mut race: ResMut<Race>,
    level: Res<EditedLevel>,
    storage: Res<Storage>,
    clock: Single<&RaceClock>,
) {
    race.catch_up(&level, &storage);
    if let (Some(ghost), RaceClock::Running(ticks)) = (&mut race.par_ghost, **clock) {
        ghost.keep_ahead_of(ticks);
    }
}

fn note_help(
    mut race: ResMut<Race>,
    history: Res<History>,
    (walk, steering): (Res<Walk>, Res<Steering>),
    time: Res<Time<Virtual>>,
    clock: Single<&RaceClock>,
) {
    let clock = **clock;
    let is_replayed = history.is_rewound() || history.rerun.is_running();
    let is_taken_over = steering.0 != Intent::default() && !history.is_paused;
    match clock {
        RaceClock::Ready => race.help = (is_replayed && !is_taken_over).then_some(Help::Rewound),
        RaceClock::Running(_) if is_replayed => race.help = race.help.or(Some(Help::Rewound)),
        RaceClock::Running(_) if time.relative_speed() < 1.0 || history.was_stepped => {
            race.help = race.help.or(Some(Help::Slowed));
        }
        _ => {}
    }
    if walk.target.is_some() && !matches!(clock, RaceClock::Finished(_)) {
        race.help = Some(Help::Walked);
    }
}

/// Its file is set aside, and not deleted.
pub fn forget_best(mut race: ResMut<Race>, level: Res<EditedLevel>, storage: Res<Storage>) {
    for title in [NO_TITLE, &level.name] {
        if let Some(file) = file(&level, title, &storage)
            .filter(|file| !matches!(file.read::<v1::BestRun>(), Ok(None)))
        {
            file.set_aside();
        }
    }
    race.best = None;
    race.course_bests.clear();
}

fn keep_if_best(
    finished: On<RunFinished>,
    mut race: ResMut<Race>,
    history: Res<History>,
    level: Res<EditedLevel>,
    storage: Res<Storage>,
    mut notices: ResMut<Notices>,
) {
    race.catch_up(&level, &storage);
    if race.help.is_some() || race.best.as_ref().is_some_and(|best| best.len() <= finished.ticks) {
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
    race.course_bests.clear();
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
