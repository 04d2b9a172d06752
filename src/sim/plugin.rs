//! The plugin that a game adds.

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;

use super::clock::{FixedStep, TickClock};
use super::{
    body, detect, hits, interpolation, levels, navigation, schedule, slide, spawn_order, walls,
};

/// Movement, the wall slide, zones, navigation and, in an app with Bevy's `AssetPlugin`, levels.
///
/// ```
/// # use bevy::prelude::*;
/// # use wallslide::prelude::*;
/// App::new().add_plugins(WallslidePlugin);
/// App::new().add_plugins(WallslidePlugin::in_schedule(Update).with_delta_time());
/// ```
#[derive(Default)]
pub struct WallslidePlugin {
    /// `None` is `FixedUpdate`, which a constant cannot name.
    tick: Option<InternedScheduleLabel>,
    clock: TickClock,
}

/// The plugin with its defaults: one tick in each run of `FixedUpdate`.
#[expect(non_upper_case_globals, reason = "it is added like any plugin that is a unit struct")]
pub const WallslidePlugin: WallslidePlugin =
    WallslidePlugin { tick: None, clock: TickClock::FixedTimestep };

impl WallslidePlugin {
    /// Runs the tick in this schedule, and not in `FixedUpdate`.
    ///
    /// A tick still lasts `Time<Fixed>`'s timestep. Bodies are interpolated only after a tick that ran
    /// within one of Bevy's fixed steps.
    pub fn in_schedule(tick: impl ScheduleLabel) -> Self {
        Self { tick: Some(tick.intern()), ..default() }
    }

    /// Makes a tick last `Time`'s delta: for `Update`, or a schedule that sets its own clock.
    #[must_use]
    pub fn with_delta_time(mut self) -> Self {
        self.clock = TickClock::DeltaTime;
        self
    }
}

impl Plugin for WallslidePlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<FixedStep>().insert_resource(self.clock);
        app.add_plugins((
            spawn_order::plugin,
            body::plugin,
            walls::plugin,
            slide::plugin,
            detect::plugin,
            hits::plugin,
            interpolation::plugin,
            navigation::plugin,
            levels::plugin,
        ));
        schedule::add_systems(app, self.tick.unwrap_or(FixedUpdate.intern()));
    }

    fn finish(&self, app: &mut App) {
        // The app may have added its `AssetPlugin` after this one.
        levels::add_loader(app);
        #[cfg(feature = "importers")]
        levels::claim_ldtk_labels(app);
    }
}
