//! The plugins that a game adds.

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;

use super::clock::UsesDeltaTime;
use super::{LevelPlugin, add_movement, add_slide};

/// Everything: [`MovementPlugin`], [`SlidePlugin`] and, in an app with assets, [`LevelPlugin`].
#[derive(Default)]
pub struct WallslidePlugin;

impl WallslidePlugin {
    /// The same, with the tick in this schedule and not in `FixedUpdate`.
    ///
    /// A tick still lasts `Time<Fixed>`'s timestep. Bodies are eased only after a tick that ran
    /// within one of Bevy's fixed steps.
    pub fn in_schedule(tick: impl ScheduleLabel) -> ScheduledPlugin {
        ScheduledPlugin { tick: tick.intern(), moves: true, uses_delta: false }
    }
}

impl Plugin for WallslidePlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((MovementPlugin, SlidePlugin));
        add_levels(app);
    }

    // Also here, for an app that adds its `AssetPlugin` after this one.
    fn finish(&self, app: &mut App) {
        add_levels(app);
    }
}

/// Turns each body's [`Intent`](crate::Intent) into a [`WantedMove`](crate::WantedMove), with its
/// speed, acceleration, dash and knock-back.
#[derive(Default)]
pub struct MovementPlugin;

impl Plugin for MovementPlugin {
    fn build(&self, app: &mut App) {
        add_movement(app, FixedUpdate);
    }
}

/// Moves each body by its [`WantedMove`](crate::WantedMove), sliding along [`Wall`](crate::Wall)s.
#[derive(Default)]
pub struct SlidePlugin;

impl Plugin for SlidePlugin {
    fn build(&self, app: &mut App) {
        add_slide(app, FixedUpdate);
    }
}

/// What [`WallslidePlugin::in_schedule`] gives.
pub struct ScheduledPlugin {
    tick: InternedScheduleLabel,
    moves: bool,
    uses_delta: bool,
}

impl ScheduledPlugin {
    /// A tick lasts `Time`'s delta instead: for `Update`, or a schedule that sets its own clock.
    #[must_use]
    pub fn with_delta_time(mut self) -> Self {
        self.uses_delta = true;
        self
    }

    /// Leaves out [`MovementPlugin`], for a game that writes each [`WantedMove`](crate::WantedMove).
    #[must_use]
    pub fn without_movement(mut self) -> Self {
        self.moves = false;
        self
    }
}

impl Plugin for ScheduledPlugin {
    fn build(&self, app: &mut App) {
        if self.uses_delta {
            app.init_resource::<UsesDeltaTime>();
        }
        if self.moves {
            add_movement(app, self.tick);
        }
        add_slide(app, self.tick);
        add_levels(app);
    }

    fn finish(&self, app: &mut App) {
        add_levels(app);
    }
}

fn add_levels(app: &mut App) {
    if app.world().contains_resource::<AssetServer>() {
        LevelPlugin.build(app);
    }
}
