//! A Tiled map, on bevy_ecs_tiled.

mod player;

use bevy::prelude::*;
use bevy_ecs_tiled::prelude::*;
use wallslide_tilemaps::TiledWalls;

fn main() -> AppExit {
    // By default the plugin writes a file of the game's types, for Tiled.
    let tiled = TiledPlugin(TiledPluginConfig { tiled_types_export_file: None, ..default() });
    App::new().add_plugins((player::plugin, tiled)).add_systems(Startup, spawn_map).run()
}

fn spawn_map(mut commands: Commands, assets: Res<AssetServer>) {
    let walls = TiledWalls::layer("Walls").and_layer("Water", 1);
    commands.spawn((TiledMap(assets.load("cave.tmx")), TilemapAnchor::Center, walls));
}
