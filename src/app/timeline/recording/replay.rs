//! Playing a recording into history, a tick at a time.

use std::collections::VecDeque;

use bevy::prelude::*;
use level::Error;

use super::Recording;
use super::step::Step;
use crate::app::simulation::{self, Snapshot, Surroundings, player};
use crate::app::timeline::playback;

pub struct Replay {
    /// What is left to do.
    steps: VecDeque<Step>,
    pub ticks_done: usize,
    pub tick_count: usize,
    /// A description of the first checkpoint that was missed.
    pub missed: Option<String>,
}

impl Replay {
    /// Puts the recording's level and first state in place of the world's.
    pub fn start(recording: Recording, world: &mut World) -> Self {
        let Recording { level, player, surroundings, steps, heads_straight } = recording;
        simulation::replace_level(world, level);
        let surroundings =
            surroundings.unwrap_or_else(|| Surroundings::at_start(world.resource())).into();
        playback::begin_from(world, Snapshot { player, surroundings, heads_straight, ..default() });
        let tick_count = steps.iter().map(|step| step.ticks).sum();
        Self { steps: steps.into(), ticks_done: 0, tick_count, missed: None }
    }

    /// Runs the next tick, and returns whether there was one.
    pub fn advance(&mut self, world: &mut World) -> Result<bool, Error> {
        while let Some(step) = self.steps.front_mut() {
            for action in std::mem::take(&mut step.actions) {
                playback::act(world, action)?;
            }
            if step.ticks > 0 {
                playback::record_tick(world, step.intent);
                step.ticks -= 1;
                self.ticks_done += 1;
                return Ok(true);
            }
            let position = player::state(world).position;
            if let Some(recorded) = step.checkpoint
                && recorded != position
                && self.missed.is_none()
            {
                self.missed = Some(format!(
                    "left the recording by tick {}: at {position}, but it was at {recorded}",
                    self.ticks_done
                ));
            }
            self.steps.pop_front();
        }
        Ok(false)
    }
}
