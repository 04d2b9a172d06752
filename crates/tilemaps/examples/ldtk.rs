//! An LDtk level, on bevy_ecs_ldtk.

mod player;

use bevy::prelude::*;
use bevy_ecs_ldtk::prelude::*;
use wallslide::prelude::*;
use wallslide_tilemaps::LdtkWalls;

fn main() -> AppExit {
    App::new()
        .add_plugins((player::plugin, LdtkPlugin))
        .insert_resource(LevelSelection::index(0))
        .add_systems(Startup, spawn_world)
        .run()
}

fn spawn_world(mut commands: Commands, assets: Res<AssetServer>) {
    let ldtk_handle = assets.load("cave.ldtk").into();
    // The level's middle goes on the origin, where the player starts.
    let transform = Transform::from_xyz(-88.0, -56.0, 0.0);
    let walls = LdtkWalls::layer("Walls").with_value("Walls", 2, Tile::WATER);
    commands.spawn((LdtkWorldBundle { ldtk_handle, transform, ..default() }, walls));
}
