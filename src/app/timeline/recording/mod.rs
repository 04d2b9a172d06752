//! The `*.recording.ron` format: a level, a starting state, and what was done, with checkpoints.

use std::collections::HashMap;
use std::path::Path;

use bevy::prelude::*;
use collision::DVec2;
use collision::limits::COORDINATE;
use level::{Error, Level, Tuning, files};
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::app::platform::storage;
use crate::app::simulation::edited_level::{Action, EditedLevel};
use crate::app::simulation::entities::{self as stage, LevelEntities, PlayerState};
use crate::app::timeline::history::{Change, History, Steering};
use crate::app::timeline::playback;
use crate::sim::{Intent, Position};

pub const EXTENSION: &str = ".recording.ron";
const VERSION: u32 = 1;
const MAX_TICKS: usize = 2_000_000;
const TICKS_A_CHECKPOINT: usize = 16;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recording {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    pub level: Level,
    player: PlayerState,
    steps: Vec<Step>,
}

/// Some actions, then some ticks with the same intent.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Step {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    actions: Vec<Action>,
    ticks: usize,
    direction: Vec2,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    dash: bool,
    /// Where the player was after them.
    #[serde(skip_serializing_if = "Option::is_none")]
    checkpoint: Option<DVec2>,
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        0 => Err(de::Error::custom("there is no recording version 0")),
        newer => Err(de::Error::custom(format!(
            "recording version {newer} is newer than this program, which reads version {VERSION}"
        ))),
    }
}

/// Whether a file is a recording rather than a level, by its name.
pub fn is_named(path: &Path) -> bool {
    path.to_string_lossy().to_lowercase().ends_with(EXTENSION)
}

impl Recording {
    /// All of the session's history, the recorded future included.
    pub fn of(world: &World) -> Self {
        let history = world.resource::<History>();
        let layout = history.first_layout(world.resource::<LevelEntities>().layout.clone());
        // In a file, walls are numbered by their place in the level and then as they are added.
        let mut numbers: HashMap<usize, usize> =
            layout.walls().map(|(id, _)| id).zip(0..).collect();
        let mut renumber = |changes: &[Change]| {
            let mut actions: Vec<_> = changes.iter().map(|change| change.action.clone()).collect();
            for action in &mut actions {
                let Action::Walls(walls) = action else { continue };
                for (id, _) in walls {
                    let next = numbers.len();
                    *id = *numbers.entry(*id).or_insert(next);
                }
            }
            actions
        };
        let mut steps: Vec<Step> = Vec::new();
        for frame in &history.frames {
            let (Intent { direction, dash }, checkpoint) =
                (frame.intent, Some(frame.after.position));
            match steps
                .last_mut()
                .filter(|last| frame.changes.is_empty() && last.ticks < TICKS_A_CHECKPOINT)
            {
                Some(last) if (last.direction, last.dash) == (direction, dash) => {
                    (last.ticks, last.checkpoint) = (last.ticks + 1, checkpoint)
                }
                _ => steps.push(Step {
                    actions: renumber(&frame.changes),
                    ticks: 1,
                    direction,
                    dash,
                    checkpoint,
                }),
            }
        }
        if !history.pending.is_empty() {
            steps.push(Step { actions: renumber(&history.pending), ..default() });
        }
        Self { version: VERSION, level: layout.to_level(), player: history.base.0, steps }
    }

    pub fn save(&self, path: &Path) -> Result<(), Error> {
        refuse_other_kinds(path)?;
        files::write(path, &files::to_ron(self, storage::DEPTH)?)
    }

    /// Reads a recording, and checks all of it, so that playing it cannot fail.
    pub fn load(path: &Path) -> Result<Self, Error> {
        let recording: Self =
            files::from_ron(&files::read_text(path)?).map_err(|error| error.in_file(path))?;
        recording.check().map(|()| recording).map_err(|error| error.in_file(path))
    }

    fn check(&self) -> Result<(), Error> {
        for vector in [self.player.position, self.player.velocity, self.player.facing] {
            COORDINATE.check_point("a number of the player's state", vector)?;
        }
        let (mut layout, mut ticks) = (EditedLevel::new(self.level.clone()), 0usize);
        for step in &self.steps {
            let at_tick = |error: Error| Error::new(format!("before tick {}: {error}", ticks + 1));
            COORDINATE
                .check_point("a direction", step.direction.as_dvec2())
                .map_err(|error| at_tick(error.into()))?;
            step.actions
                .iter()
                .try_for_each(|action| layout.apply(action).map(drop))
                .map_err(at_tick)?;
            ticks = ticks.saturating_add(step.ticks);
            if ticks > MAX_TICKS {
                return Err(Error::new("more than the limit of 2,000,000 ticks"));
            }
        }
        Ok(())
    }

    /// Changes the tuning throughout. The checkpoints no longer apply, so they go.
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

    /// Runs the recording from its start, calling `after_tick` with each tick's number. Returns a
    /// description of the first checkpoint that was missed, if one was.
    pub fn play<E: From<Error>>(
        self,
        world: &mut World,
        mut after_tick: impl FnMut(&World, usize) -> Result<(), E>,
    ) -> Result<Option<String>, E> {
        playback::begin(world, self.level, self.player);
        let (mut ticks, mut missed) = (0, None);
        for step in self.steps {
            step.actions
                .into_iter()
                .try_for_each(|action| playback::act(world, action).map(drop))?;
            for _ in 0..step.ticks {
                world.insert_resource(Steering(Intent {
                    direction: step.direction,
                    dash: step.dash,
                }));
                playback::tick(world);
                ticks += 1;
                after_tick(world, ticks)?;
            }
            let position = stage::player::<Position>(world).0;
            if let Some(recorded) = step.checkpoint.filter(|&recorded| recorded != position) {
                missed.get_or_insert(format!(
                    "left the recording by tick {ticks}: at {position}, but it was at {recorded}"
                ));
            }
        }
        world.insert_resource(Steering::default());
        Ok(missed)
    }
}

/// A slip on the command line must not write a recording over a level or a map.
pub fn refuse_other_kinds(path: &Path) -> Result<(), Error> {
    let is_empty = std::fs::metadata(path).map_or(true, |file| file.len() == 0);
    match is_empty || is_named(path) || Recording::load(path).is_ok() {
        true => Ok(()),
        false => Err(Error::new("this file is not a recording, so it will not be written over")
            .in_file(path)),
    }
}
