//! Levels as assets.

mod loader;
mod parts;
mod spawn;
mod start;
mod steering;

use bevy::asset::AssetTrackingSystems;
use bevy::prelude::*;

pub use self::loader::{LevelAsset, LevelSettings};
pub use self::parts::{LevelWall, SpawnedBody, insert_body, insert_group};
pub use self::spawn::{LevelFailed, LevelReady, LevelStatus, LevelWalls, spawn_levels};
pub use self::start::{LevelPlayer, StartAt, StartIn, start_at, start_in};
pub use self::steering::{WanderClock, move_spawned_bodies, sync_spawned_bodies};

pub fn plugin(app: &mut App) {
    app.init_resource::<WanderClock>().add_observer(spawn::despawn_on_removal);
    app.add_message::<LevelReady>().add_message::<LevelFailed>();
    app.register_type::<(LevelWalls, LevelStatus, spawn::Spawned, LevelWall, SpawnedBody)>();
    app.register_type::<(StartIn, StartAt, LevelPlayer)>();
    add_loader(app);
}

/// Does nothing in an app that has no assets, or has the loader already.
pub fn add_loader(app: &mut App) {
    let world = app.world();
    if world.contains_resource::<AssetServer>() && !world.contains_resource::<Assets<LevelAsset>>()
    {
        app.init_asset::<LevelAsset>().register_asset_loader(loader::LevelLoader);
        app.add_systems(PreUpdate, spawn::note_reloads.after(AssetTrackingSystems));
    }
}
