//! A cave that is made in code, on bevy_ecs_tilemap.

mod player;

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;
use wallslide_tilemaps::WallsByTexture;

const FLOOR: u32 = 0;
const ROCK: u32 = 1;

fn main() -> AppExit {
    App::new().add_plugins((player::plugin, TilemapPlugin)).add_systems(Startup, spawn_cave).run()
}

fn spawn_cave(mut commands: Commands, assets: Res<AssetServer>) {
    let size = TilemapSize::new(19, 11);
    let tilemap = commands.spawn_empty().id();
    let mut storage = TileStorage::empty(size);
    for position in (0..size.y).flat_map(|y| (0..size.x).map(move |x| TilePos::new(x, y))) {
        let is_in_cave = Vec2::from(position).distance(Vec2::new(9.0, 5.0)) < 4.0;
        let texture_index = TileTextureIndex(if is_in_cave { FLOOR } else { ROCK });
        let tile =
            TileBundle { position, texture_index, tilemap_id: TilemapId(tilemap), ..default() };
        storage.set(&position, commands.spawn(tile).id());
    }
    let tile_size = TilemapTileSize::new(16.0, 16.0);
    let texture = TilemapTexture::Single(assets.load("tiles.png"));
    let anchor = TilemapAnchor::Center;
    commands.entity(tilemap).insert((
        TilemapBundle {
            size,
            storage,
            texture,
            tile_size,
            grid_size: tile_size.into(),
            anchor,
            ..default()
        },
        WallsByTexture::new(|index| index == ROCK),
    ));
}
