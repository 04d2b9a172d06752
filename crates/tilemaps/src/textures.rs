//! Walls for a tilemap that a game makes in code.

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::{TileFlip, TileTextureIndex, TilemapId};
use wallslide::collision::Tile;

use crate::flips::flipped_tile;
use crate::wall_tile::{StaleTiles, mark};

/// On a tilemap: what each of its tiles blocks, by its `TileTextureIndex`. A slope or a ledge is flipped
/// with its picture.
#[derive(Component)]
pub struct WallsByTexture(Box<dyn Fn(u32) -> Tile + Send + Sync>);

impl WallsByTexture {
    /// `tile_of` is given an index, and returns a `Tile`, a `TileShape`, or `true` for a solid tile.
    pub fn new<T: Into<Tile>>(tile_of: impl Fn(u32) -> T + Send + Sync + 'static) -> Self {
        Self(Box::new(move |index| tile_of(index).into()))
    }
}

pub fn mark_tiles(
    mut commands: Commands,
    stale: StaleTiles<
        Or<(Changed<TileTextureIndex>, Changed<TileFlip>, Changed<TilemapId>)>,
        Changed<WallsByTexture>,
    >,
    maps: Query<&WallsByTexture>,
    tiles: Query<(&TileTextureIndex, &TileFlip)>,
) {
    if maps.is_empty() {
        return;
    }
    for (entity, map) in stale.iter() {
        if let (Ok(WallsByTexture(tile_of)), Ok((index, &flip))) =
            (maps.get(map), tiles.get(entity))
        {
            mark(&mut commands, entity, flipped_tile(tile_of(index.0), flip), None);
        }
    }
}
