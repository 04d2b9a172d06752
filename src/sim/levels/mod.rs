//! Levels as assets.

mod child;
mod loader;
mod spawn;
mod start;

use bevy::asset::AssetTrackingSystems;
use bevy::prelude::*;

pub use self::child::LevelWall;
pub use self::loader::{LevelAsset, LevelSettings};
pub use self::spawn::{LevelFailed, LevelReady, LevelStatus, LevelWalls};
pub use self::start::{StartAt, StartIn};
use super::sync::{self, SyncSchedule, SyncSystems};

/// Loads [`LevelAsset`]s, and acts on [`LevelWalls`], [`StartIn`] and [`StartAt`]. Needs Bevy's
/// `AssetPlugin`.
#[derive(Default)]
pub struct LevelPlugin;

impl Plugin for LevelPlugin {
    fn build(&self, app: &mut App) {
        // `WallslidePlugin` may have done this already.
        if app.world().contains_resource::<Assets<LevelAsset>>() {
            return;
        }
        sync::init(app);
        app.init_asset::<LevelAsset>().register_asset_loader(loader::LevelLoader);
        app.init_resource::<spawn::Revisions>().add_observer(spawn::despawn_on_removal);
        app.add_message::<LevelReady>().add_message::<LevelFailed>();
        app.register_type::<(LevelWalls, LevelWall, LevelStatus, spawn::Spawned)>();
        app.register_type::<(StartIn, StartAt)>();
        app.add_systems(
            SyncSchedule,
            (spawn::count_revisions, spawn::spawn_walls, start::start_in, start::start_at)
                .chain()
                .in_set(SyncSystems::Levels),
        );
        app.add_systems(PreUpdate, sync::run.after(AssetTrackingSystems));
    }
}
