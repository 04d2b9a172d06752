//! The tick, which is the same in the window, on the command line and in other people's games:
//!
//! `Intent` → movement → `WantedMove` → wall slide → `Position`, `SlideReport` → `Transform`

mod body;
mod contacts;
mod interpolation;
mod levels;
mod movement;
mod slide;
mod threads;
mod walls;

use bevy::app::RunFixedMainLoopSystems;
use bevy::prelude::*;

pub use self::body::{Body, Intent, Motion, Position, SlideReport, WantedMove};
pub use self::contacts::WallContact;
#[cfg(feature = "app")]
pub(crate) use self::interpolation::Interpolation;
pub use self::levels::{LevelAsset, LevelPlugin, LevelWalls, StartIn};
pub use self::movement::MovementPlugin;
pub use self::slide::SlidePlugin;
#[cfg(feature = "gizmos")]
pub(crate) use self::walls::WallMap;
pub use self::walls::{Wall, WallQuery};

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

fn order_systems(app: &mut App) {
    use WallslideSystems::{Interpolate, Move, Slide};
    app.configure_sets(FixedUpdate, (Move, Slide).chain()).configure_sets(
        RunFixedMainLoop,
        Interpolate.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
    );
}
