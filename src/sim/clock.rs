//! How long a tick lasts, and which of Bevy's fixed steps it belongs to.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

/// What decides how long a tick lasts.
#[derive(Resource, Clone, Copy, Default)]
pub enum TickClock {
    #[default]
    FixedTimestep,
    DeltaTime,
    #[cfg(feature = "ggrs")]
    TicksPerSecond(usize),
}

#[derive(SystemParam)]
pub struct TickLength<'w> {
    clock: Res<'w, TickClock>,
    fixed: Res<'w, Time<Fixed>>,
    time: Option<Res<'w, Time>>,
}

impl TickLength<'_> {
    pub fn seconds(&self) -> f64 {
        match (*self.clock, &self.time) {
            (TickClock::DeltaTime, Some(time)) => time.delta_secs_f64(),
            #[cfg(feature = "ggrs")]
            (TickClock::TicksPerSecond(rate), _) => 1.0 / rate as f64,
            _ => self.fixed.timestep().as_secs_f64(),
        }
    }
}

/// Counts Bevy's fixed steps. A move is interpolated only while the step that made it is the latest, so a
/// body that misses a step, for whatever reason, stands still.
#[derive(Resource, Default)]
pub struct FixedStep {
    pub latest: u64,
    /// From a frame's first step until its bodies have been interpolated.
    is_open: bool,
}

impl FixedStep {
    /// The step that is under way, if one is.
    pub fn current(&self) -> Option<u64> {
        self.is_open.then_some(self.latest)
    }
}

pub fn begin_step(mut step: ResMut<FixedStep>) {
    step.latest += 1;
    step.is_open = true;
}

pub fn end_steps(mut step: ResMut<FixedStep>) {
    step.is_open = false;
}
