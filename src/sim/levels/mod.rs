//! Levels as assets.

mod files;
mod hazards;
#[cfg(feature = "importers")]
mod ldtk_labels;
mod loader;
mod parts;
mod plates;
mod spawn;
mod start;
mod steering;

use bevy::asset::AssetTrackingSystems;
use bevy::prelude::*;

pub use self::hazards::{HazardHit, fire_guns, report_hazards, turret_shot};
#[cfg(feature = "importers")]
pub use self::ldtk_labels::claim_ldtk_labels;
pub use self::loader::{LevelAsset, LevelSettings};
pub use self::parts::{
    GroupGrid, Hazard, LevelWall, LevelZone, SpawnedBody, insert_body, insert_group, insert_zone,
};
pub use self::plates::{Plate, press_plates, work_doors};
#[cfg(feature = "ggrs")]
pub use self::spawn::Spawned;
pub use self::spawn::{LevelFailed, LevelReady, LevelStatus, LevelWalls, spawn_levels};
pub use self::start::{LevelPlayer, StartAt, StartIn, start_at, start_in};
pub use self::steering::{WanderClock, move_spawned_bodies, sync_spawned_bodies};

pub fn plugin(app: &mut App) {
    app.init_resource::<WanderClock>().add_observer(spawn::despawn_on_removal);
    app.add_message::<LevelReady>().add_message::<LevelFailed>().add_message::<HazardHit>();
    app.register_type::<(LevelWalls, LevelStatus, spawn::Spawned, LevelWall, SpawnedBody, GroupGrid)>();
    app.register_type::<(StartIn, StartAt, LevelPlayer, LevelZone, Plate, Hazard)>();
    add_loader(app);
}

/// Does nothing in an app that has no assets, or has the loader already.
pub fn add_loader(app: &mut App) {
    if !app.world().contains_resource::<Assets<LevelAsset>>()
        && let Some(server) = app.world().get_resource::<AssetServer>().cloned()
    {
        app.init_asset::<LevelAsset>().register_asset_loader(loader::LevelLoader { server });
        app.add_systems(PreUpdate, spawn::note_reloads.after(AssetTrackingSystems));
    }
}
