//! The built-in courses: their pars, their medals, and the ghost that runs each par.

use std::sync::LazyLock;

use bevy::prelude::*;
use collision::DVec2;

use super::v1;
use crate::app::document::built_in::{COURSES, Course};
use crate::app::simulation::{self, EditedLevel};
use crate::app::timeline::{History, Recording, Replay};

/// The ghost is run this far ahead of the player, which is more than a slow frame can use up.
const TICKS_AHEAD: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Medal {
    Gold,
    Silver,
    Bronze,
}

impl Medal {
    pub const ALL: [Self; 3] = [Self::Gold, Self::Silver, Self::Bronze];

    /// The longest run that earns it.
    pub fn ticks(self, par: usize) -> usize {
        match self {
            Self::Gold => par,
            Self::Silver => par * 5 / 4,
            Self::Bronze => par * 7 / 4,
        }
    }

    pub fn earned(ticks: usize, par: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|medal| ticks <= medal.ticks(par))
    }
}

pub struct Par {
    pub course: &'static Course,
    pub level: EditedLevel,
    pub ticks: usize,
    /// That of the level's best run, which any change that could affect a race also changes.
    file_name: String,
}

pub static PARS: LazyLock<Vec<Par>> =
    LazyLock::new(|| COURSES.iter().filter_map(Par::of).collect());

impl Par {
    fn of(course: &'static Course) -> Option<Self> {
        let run = Recording::from_ron(course.run).ok()?;
        let level = EditedLevel::new(run.first_level().clone());
        Some(Self { course, ticks: run.tick_count(), file_name: v1::file_name(&level, ""), level })
    }

    /// The par of a level that is a course, unchanged, wherever it has come from.
    pub fn of_level(level: &EditedLevel) -> Option<&'static Self> {
        let alike = PARS.iter().find(|par| par.level.goal == level.goal);
        alike.filter(|par| par.file_name == v1::file_name(level, ""))
    }
}

/// Plays a par's recording in a world of its own.
pub struct ParGhost {
    /// Its position after each tick so far.
    pub positions: Vec<DVec2>,
    world: World,
    replay: Replay,
}

impl ParGhost {
    pub fn new(par: &Par) -> Option<Self> {
        let mut world =
            std::mem::take(simulation::headless_app().init_resource::<History>().world_mut());
        let replay = Replay::start(Recording::from_ron(par.course.run).ok()?, &mut world);
        Some(Self { positions: Vec::new(), world, replay })
    }

    pub fn keep_ahead_of(&mut self, tick: usize) {
        while self.positions.len() < tick + TICKS_AHEAD
            && self.replay.advance(&mut self.world) == Ok(true)
        {
            self.positions.push(self.world.resource::<History>().end().player().position);
        }
    }
}
