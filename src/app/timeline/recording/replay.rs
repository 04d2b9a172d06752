//! Playing a recording into history, a tick at a time.
//!
//! With the solver that made it, a recording repeats bit for bit, and any difference is a fault. With
//! another solver, the run is put back on each checkpoint and keyframe that it has drifted from.

use std::collections::VecDeque;

use bevy::prelude::*;
use level::Error;
use wallslide::SOLVER_VERSION;

use super::Recording;
use super::v4::{Keyframe, Step};
use crate::app::simulation::{self, BodiesWait, GameState};
use crate::app::timeline::tick_record::Correction;
use crate::app::timeline::{History, playback};

pub struct Replay {
    /// What is left to do.
    steps: VecDeque<Step>,
    solver: u32,
    corrections: usize,
    pub ticks_done: usize,
    pub tick_count: usize,
    /// A description of the first checkpoint that the recording's own solver missed.
    pub missed: Option<String>,
}

impl Replay {
    /// Puts the recording's level and first state in place of the world's.
    pub fn start(recording: Recording, world: &mut World) -> Self {
        let start = recording.start();
        let tick_count = recording.tick_count();
        let Recording { solver, bodies_wait, level, steps, .. } = recording;
        simulation::replace_level(world, level);
        playback::begin_from(world, start.to_state(default()), BodiesWait(bodies_wait));
        Self {
            steps: steps.into(),
            solver,
            corrections: 0,
            ticks_done: 0,
            tick_count,
            missed: None,
        }
    }

    /// Runs the next tick, and returns whether there was one.
    pub fn advance(&mut self, world: &mut World) -> Result<bool, Error> {
        while let Some(mut step) = self.steps.pop_front() {
            for action in std::mem::take(&mut step.actions) {
                playback::act(world, action)?;
            }
            if step.ticks == 0 {
                continue;
            }
            playback::record_tick(world, step.intent());
            step.ticks -= 1;
            self.ticks_done += 1;
            if step.ticks > 0 {
                self.steps.push_front(step);
            } else {
                self.end_step(&step, world);
            }
            return Ok(true);
        }
        Ok(false)
    }

    /// What to tell the user, if the run had to be put back on the recording.
    pub fn note(&self) -> Option<String> {
        (self.corrections > 0).then(|| {
            format!(
                "This run was recorded with solver {}, and this program has solver {SOLVER_VERSION}. \
                 It was put back on its stored positions wherever it drifted from them.",
                self.solver
            )
        })
    }

    fn end_step(&mut self, step: &Step, world: &mut World) {
        let reached = world.resource::<History>().end();
        let Some((correction, recorded)) = difference(step, reached) else { return };
        if step.is_corrected || self.solver != SOLVER_VERSION {
            self.corrections += usize::from(self.solver != SOLVER_VERSION);
            playback::correct_last_tick(world, correction, &recorded);
        } else if self.missed.is_none() {
            let [now, then] = [reached, &recorded].map(|state| state.player().position);
            let how = if now == then {
                "the player is in its place, but the rest of the state differs".to_owned()
            } else {
                format!("at {now}, but it was at {then}")
            };
            self.missed = Some(format!("left the recording by tick {}: {how}", self.ticks_done));
        }
    }
}

/// The state that the step should have ended in, if that is not the one reached.
fn difference(step: &Step, reached: &GameState) -> Option<(Correction, GameState)> {
    let mut correction = None;
    let mut recorded = reached.clone();
    if let Some(keyframe) = &step.keyframe
        && **keyframe != Keyframe::of(reached)
    {
        correction = Some(Correction::Keyframe);
        recorded = keyframe.to_state(reached.time);
    }
    if let Some(position) = step.checkpoint
        && position != recorded.player().position
    {
        correction.get_or_insert(Correction::Checkpoint);
        let player = recorded.player_mut();
        player.position = position;
        player.motion.keep_through_teleport();
    }
    Some((correction?, recorded))
}
