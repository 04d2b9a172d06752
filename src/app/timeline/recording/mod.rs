//! A recording: a level, a starting state, and what was done, with checkpoints.

mod format;
mod numbering;
mod replay;
mod step;
mod v4;

use std::path::Path;

use collision::limits::{COORDINATE, Limit};
use level::{Error, ErrorKind, Level, Tuning};

use self::numbering::Numbering;
pub use self::replay::Replay;
use self::step::{Step, steps_of};
use super::history::History;
use crate::app::platform::files;
use crate::app::simulation::{
    Action, EditedLevel, HeadsStraight, PlayerState, Snapshot, Surroundings,
};

pub const EXTENSION: &str = ".recording.ron";
const MAX_TICKS: usize = 2_000_000;

/// Deep enough for a line for each wall of the level, and each field of a step.
const RON_DEPTH: usize = 3;

pub struct Recording {
    level: Level,
    player: PlayerState,
    /// `None` if all is as the level starts.
    surroundings: Option<Surroundings>,
    steps: Vec<Step>,
    heads_straight: HeadsStraight,
}

impl Recording {
    /// All of a history, the recorded future included. `level` is the level as it is now.
    pub fn of(history: &History, level: &EditedLevel) -> Self {
        let first = history.first_level(level);
        let mut numbering = Numbering::new(&first);
        let surroundings = &*history.start.surroundings;
        let is_at_start = *surroundings == Surroundings::at_start(&first);
        let surroundings = (!is_at_start).then(|| numbering.renumber_state(surroundings));
        let steps = steps_of(history, &mut numbering);
        let Snapshot { player, heads_straight, .. } = history.start;
        Self { level: first.to_level(), player, surroundings, steps, heads_straight }
    }

    pub fn first_tuning(&self) -> Tuning {
        self.level.tuning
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
        let recording = level::files::from_ron(text)?;
        let Self { level, player, surroundings, steps, .. } = &recording;
        surroundings.iter().try_for_each(check_surroundings)?;
        let motion = player.motion;
        Tuning::RAMP_TIME.check("the time left of a dash", motion.dash.seconds)?;
        for vector in [player.position, motion.velocity, motion.facing, motion.dash.left] {
            COORDINATE.check_point("a number of the player's state", vector)?;
        }
        let mut edited = EditedLevel::new(level.clone());
        let mut ticks = 0usize;
        for step in steps {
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

    /// Changes the tuning throughout. The checkpoints no longer apply, so they go.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "the command line's alone"))]
    pub fn retune(&mut self, change: impl Fn(&mut Tuning)) -> Result<(), Error> {
        change(&mut self.level.tuning);
        self.level.tuning.checked()?;
        for step in &mut self.steps {
            step.checkpoint = None;
            for action in &mut step.actions {
                if let Action::Tune(tuning) = action {
                    change(tuning);
                }
            }
        }
        Ok(())
    }
}

fn check_surroundings(surroundings: &Surroundings) -> Result<(), Error> {
    let clocks = surroundings.clocks.iter().map(|&(_, time)| time);
    for time in clocks.chain([surroundings.wander_clock]) {
        Limit::new(0.0, 1e9).check("a clock", time)?;
    }
    for body in &surroundings.bodies {
        COORDINATE.check_point("a coordinate of a body", body.position)?;
        if let Some(plan) = body.plan {
            Limit::new(-1e12, 1e12).check("the distance that a body has walked", plan.walked)?;
            for point in [plan.from, plan.to, plan.position] {
                Limit::new(-1e12, 1e12).check_point("a coordinate of a body's plan", point)?;
            }
        }
    }
    Ok(())
}

fn check_step(step: &Step, level: &mut EditedLevel) -> Result<(), Error> {
    COORDINATE.check_point("a direction", step.intent.direction.as_dvec2())?;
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
