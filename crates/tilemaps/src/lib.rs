#![doc = include_str!("../README.md")]

mod flips;
mod geometry;
#[cfg(feature = "ldtk")]
mod ldtk;
mod sync;
mod textures;
#[cfg(feature = "tiled")]
mod tiled;
mod wall_tile;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

pub use self::geometry::CellOffset;
#[cfg(feature = "ldtk")]
pub use self::ldtk::LdtkWalls;
pub use self::sync::TileLookup;
pub use self::textures::WallsByTexture;
#[cfg(feature = "tiled")]
pub use self::tiled::TiledWalls;
pub use self::wall_tile::WallTile;

/// Keeps each tilemap's walls in step with its tiles. Add it beside `WallslidePlugin`.
#[derive(Clone, Copy, Debug, Default)]
pub struct TilemapWallsPlugin;

/// The schedule that does so. It runs before each frame's ticks, and before each tick. A game that
/// runs wallslide in a schedule of its own, and changes tiles there, runs this one there too.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SyncTilemapWalls;

impl Plugin for TilemapWallsPlugin {
    fn build(&self, app: &mut App) {
        let mut schedule = Schedule::new(SyncTilemapWalls);
        // It usually has nothing to do, so threads would be all cost.
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule.add_systems((textures::mark_tiles, sync::sync_walls).chain());
        #[cfg(feature = "ldtk")]
        schedule.add_systems(
            (ldtk::mark_layers, ldtk::mark_tiles).chain().before(textures::mark_tiles),
        );
        #[cfg(feature = "tiled")]
        schedule.add_systems(
            (tiled::mark_layers, tiled::mark_tiles).chain().before(textures::mark_tiles),
        );

        let run = |world: &mut World| world.run_schedule(SyncTilemapWalls);
        app.add_schedule(schedule)
            .init_resource::<sync::Places>()
            .add_systems(RunFixedMainLoop, run.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop))
            .add_systems(FixedPreUpdate, run);
    }
}
