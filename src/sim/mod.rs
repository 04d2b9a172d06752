//! The tick, which is the same in the window, on the command line and in other people's games:
//!
//! `Intent` → movement → `WantedMove` → wall slide → `Position`, `SlideReport` → `Transform`

mod batches;
mod body;
mod contacts;
mod interpolation;
mod levels;
mod movement;
mod slide;
mod walls;

use bevy::app::RunFixedMainLoopSystems;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;

#[cfg(feature = "app")]
pub(crate) use self::body::Interpolation;
pub use self::body::{Body, Intent, Motion, Position, SlideReport, WantedMove};
pub use self::contacts::WallContact;
pub use self::levels::{LevelAsset, LevelPlugin, LevelWalls, StartIn};
pub use self::walls::WallQuery;
pub use self::walls::Wall;
#[cfg(feature = "gizmos")]
pub(crate) use self::walls::WallMap;

/// The steps of a move, in order, for ordering your own systems against.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WallslideSystems {
    /// In `FixedUpdate`: turns each [`Intent`] into a [`WantedMove`].
    Move,
    /// In `FixedUpdate`: makes the move, and writes [`Position`], [`SlideReport`] and [`WallContact`].
    Slide,
    /// In `RunFixedMainLoop`, after the frame's ticks: writes each body's `Transform`.
    Interpolate,
}

fn order_steps(app: &mut App, tick: impl ScheduleLabel) {
    use WallslideSystems::{Interpolate, Move, Slide};
    app.configure_sets(tick, (Move, Slide).chain());
    app.configure_sets(
        RunFixedMainLoop,
        Interpolate.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
    );
}

pub(crate) fn add_movement(app: &mut App, tick: impl ScheduleLabel + Clone) {
    order_steps(app, tick.clone());
    app.add_systems(tick, movement::move_bodies.in_set(WallslideSystems::Move));
}

pub(crate) fn add_slide(app: &mut App, tick: impl ScheduleLabel + Clone) {
    use WallslideSystems::{Interpolate, Move, Slide};
    order_steps(app, tick.clone());
    app.add_plugins(walls::plugin).add_message::<WallContact>();
    app.add_systems(tick, (walls::settle_index.in_set(Move), slide::slide_bodies.in_set(Slide)));
    app.add_systems(RunFixedMainLoop, interpolation::interpolate.in_set(Interpolate));
}

/// Everything: [`MovementPlugin`], [`SlidePlugin`] and, in an app with assets, [`LevelPlugin`].
#[derive(Default)]
pub struct WallslidePlugin;

impl Plugin for WallslidePlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((MovementPlugin, SlidePlugin));
        self.finish(app);
    }

    // Also here, for an app that adds its `AssetPlugin` after this one.
    fn finish(&self, app: &mut App) {
        if app.world().contains_resource::<AssetServer>() {
            LevelPlugin.build(app);
        }
    }
}

/// Turns each body's [`Intent`] into a [`WantedMove`], with its speed, acceleration and dash.
#[derive(Default)]
pub struct MovementPlugin;

impl Plugin for MovementPlugin {
    fn build(&self, app: &mut App) {
        add_movement(app, FixedUpdate);
    }
}

/// Moves each body by its [`WantedMove`], sliding along [`Wall`]s.
#[derive(Default)]
pub struct SlidePlugin;

impl Plugin for SlidePlugin {
    fn build(&self, app: &mut App) {
        add_slide(app, FixedUpdate);
    }
}
