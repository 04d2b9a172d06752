//! A recording: a level, a starting state, and what was done, with checkpoints and keyframes.

mod keyframe;
mod numbering;
mod replay;
mod step;
#[cfg(test)]
mod tests;
mod v4;

use std::path::Path;

use collision::limits::COORDINATE;
use level::{Error, ErrorKind, Level, Tuning};
use wallslide::SOLVER_VERSION;

use self::keyframe::STORED_NUMBER;
use self::numbering::Numbering;
pub use self::replay::Replay;
use self::step::steps_of;
pub use self::v4::Recording;
use self::v4::{Keyframe, Step, Surroundings};
use super::history::History;
use crate::app::platform::files;
use crate::app::simulation::{Action, EditedLevel};

pub const EXTENSION: &str = ".recording.ron";
const MAX_TICKS: usize = 2_000_000;

/// Deep enough for a line for each wall of the level, and each field of a step.
const RON_DEPTH: usize = 3;

impl Recording {
    /// All of a history, the recorded future included. `level` is the level as it is now.
    pub fn of(history: &History, level: &EditedLevel) -> Self {
        let first = history.first_level(level);
        let mut numbering = Numbering::new(&first);
        let Keyframe { player, surroundings } =
            numbering.renumber_state(Keyframe::to_begin_from(&history.start));
        let steps = steps_of(history, &mut numbering);
        let level = first.to_level();
        let surroundings = Some(surroundings).filter(|now| *now != Surroundings::at_start(&level));
        let bodies_wait = history.bodies_wait.0;
        Self {
            version: v4::VERSION,
            solver: SOLVER_VERSION,
            bodies_wait,
            level,
            player,
            surroundings,
            steps,
        }
    }

    pub fn first_level(&self) -> &Level {
        &self.level
    }

    pub fn tick_count(&self) -> usize {
        self.steps.iter().map(|step| step.ticks).sum()
    }

    pub fn save(&self, path: &Path) -> Result<(), Error> {
        refuse_other_kinds(path)?;
        files::write_text(path, &self.to_ron()?)
    }

    pub fn load(path: &Path) -> Result<Self, Error> {
        Self::from_ron(&files::read_text(path)?).map_err(|error| error.in_file(path))
    }

    pub fn to_ron(&self) -> Result<String, Error> {
        level::files::to_ron(self, RON_DEPTH)
    }

    /// Checks all of it, so that playing it cannot fail.
    pub fn from_ron(text: &str) -> Result<Self, Error> {
        let recording: Self = level::files::from_ron(text)?;
        recording.start().check()?;
        let mut edited = EditedLevel::new(recording.level.clone());
        let mut ticks = 0usize;
        for step in &recording.steps {
            check_step(step, &mut edited).map_err(|error| {
                error.kind.because(format!("before tick {}: {error}", ticks + 1))
            })?;
            ticks = ticks.saturating_add(step.ticks);
            if ticks > MAX_TICKS {
                return Err(ErrorKind::TooLarge.because("more than the limit of 2,000,000 ticks"));
            }
        }
        Ok(recording)
    }

    /// Changes the tuning throughout. The stored states no longer apply, so they go.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "the command line's alone"))]
    pub fn retune(&mut self, change: impl Fn(&mut Tuning)) -> Result<(), Error> {
        change(&mut self.level.tuning);
        self.level.tuning.checked()?;
        for step in &mut self.steps {
            step.checkpoint = None;
            step.keyframe = None;
            for action in &mut step.actions {
                if let Action::Tune(tuning) = action {
                    change(tuning);
                }
            }
        }
        Ok(())
    }
}

fn check_step(step: &Step, level: &mut EditedLevel) -> Result<(), Error> {
    COORDINATE.check_point("a direction", step.direction.as_dvec2())?;
    if let Some(checkpoint) = step.checkpoint {
        STORED_NUMBER.check_point("a coordinate of a checkpoint", checkpoint)?;
    }
    if let Some(keyframe) = &step.keyframe {
        keyframe.check()?;
    }
    for action in &step.actions {
        level.apply(action)?;
    }
    Ok(())
}

/// Whether a file is a recording rather than a level, by its name.
pub fn is_named(path: &Path) -> bool {
    path.to_string_lossy().to_lowercase().ends_with(EXTENSION)
}

/// A slip on the command line must not write a recording over a level or a map.
pub fn refuse_other_kinds(path: &Path) -> Result<(), Error> {
    if files::is_missing_or_empty(path) || is_named(path) || Recording::load(path).is_ok() {
        return Ok(());
    }
    let cause = "this file is not a recording, so it will not be written over";
    Err(ErrorKind::WouldOverwrite.because(cause).in_file(path))
}
