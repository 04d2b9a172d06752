//! Walls for the maps of bevy_ecs_tiled.

mod shapes;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_ecs_tiled::prelude::*;
use wallslide::collision::Tile;
use wallslide::{WallLayer, WallShape};

use crate::geometry::CellOffset;
use crate::wall_tile::{StaleTiles, mark};

/// Beside a `TiledMap` or a `TiledWorld`: which of its layers block. Names may be in any letter case, and a
/// group's name stands for all the layers in it.
#[derive(Component, Clone, Debug, Default)]
pub struct TiledWalls {
    /// Each with its collision layer.
    layers: Vec<(String, u8)>,
    has_tile_shapes: bool,
}

impl TiledWalls {
    /// Every tile and object in this layer blocks.
    pub fn layer(name: impl Into<String>) -> Self {
        Self::default().and_layer(name, 0)
    }

    /// In every layer, the tiles that have collision shapes block.
    pub fn tile_shapes() -> Self {
        Self { has_tile_shapes: true, ..default() }
    }

    /// This layer blocks too, on a `WallLayer` from 0 to 31.
    #[must_use]
    pub fn and_layer(mut self, name: impl Into<String>, wall_layer: u8) -> Self {
        self.layers.push((name.into(), wall_layer));
        self
    }

    /// `names` are a layer's own, and then those of its groups.
    fn rule<'a>(&self, mut names: impl Iterator<Item = &'a TiledName>) -> Rule {
        let named = names.find_map(|name| {
            self.layers.iter().find(|(own, _)| own.to_lowercase() == name.0.to_lowercase())
        });
        match named {
            Some(&(_, wall_layer)) => Rule::Everything(wall_layer),
            None if self.has_tile_shapes => Rule::TileShapes,
            None => Rule::Nothing,
        }
    }
}

/// On a tilemap: what blocks in its layer.
#[derive(Component, Clone, Copy, PartialEq)]
pub enum Rule {
    Nothing,
    TileShapes,
    /// On this collision layer.
    Everything(u8),
}

impl Rule {
    /// The collision layer of a tile or an object, if it blocks.
    fn wall_layer(self, has_tile_shapes: bool) -> Option<u8> {
        match self {
            Self::Everything(wall_layer) => Some(wall_layer),
            Self::TileShapes if has_tile_shapes => Some(0),
            Self::TileShapes | Self::Nothing => None,
        }
    }
}

#[derive(SystemParam)]
pub struct Maps<'w, 's> {
    maps: Query<'w, 's, (&'static TiledMap, &'static TiledMapStorage)>,
    assets: Option<Res<'w, Assets<TiledMapAsset>>>,
}

impl Maps<'_, '_> {
    fn get(&self, map: &TiledMapReference) -> Option<(&TiledMapAsset, &TiledMapStorage)> {
        let (handle, storage) = self.maps.get(map.0).ok()?;
        Some((self.assets.as_ref()?.get(&handle.0)?, storage))
    }
}

/// Gives each tilemap its rule, and each object its walls.
pub fn mark_layers(
    mut commands: Commands,
    maps: Maps,
    parents: Query<&ChildOf>,
    walls: Query<Ref<TiledWalls>>,
    layers: Query<(Entity, Ref<TiledLayer>, &TiledMapReference, &Children)>,
    names: Query<&TiledName, With<TiledLayer>>,
    tilemaps: Query<(Entity, &TilemapGridSize, &TilemapTileSize)>,
) {
    for (entity, layer, map, children) in &layers {
        let lineage = || [entity].into_iter().chain(parents.iter_ancestors(entity));
        let Some(walls) = lineage().find_map(|entity| walls.get(entity).ok()) else { continue };
        let Some((asset, storage)) =
            maps.get(map).filter(|_| layer.is_added() || walls.is_changed())
        else {
            continue;
        };
        let rule = walls.rule(names.iter_many(lineage()));
        for (tilemap, cell, picture) in tilemaps.iter_many(children) {
            // Tiled stands a large picture on the lower left of its cell.
            let offset = CellOffset(0.5 * (Vec2::from(cell) - Vec2::from(picture)));
            commands.entity(tilemap).try_insert((rule, offset));
        }
        let objects =
            storage.get_layer(&asset.map, entity).and_then(|layer| layer.as_object_layer());
        for object in objects.iter().flat_map(|layer| layer.objects()) {
            let Some(entity) = storage.get_object_entity(object.id()) else { continue };
            let Ok(mut entity) = commands.get_entity(entity) else { continue };
            let of_tile = shapes::of_tile_object(&object);
            if let Some(wall_layer) = rule.wall_layer(of_tile.is_some()) {
                let shapes = of_tile.unwrap_or_else(|| shapes::of_object(&object, asset));
                entity.try_insert((shapes.into_walls(), WallLayer(wall_layer)));
            } else if !layer.is_added() {
                entity.try_remove::<WallShape>();
            }
        }
    }
}

pub fn mark_tiles(
    mut commands: Commands,
    maps: Maps,
    stale: StaleTiles<
        (Or<(Changed<TileTextureIndex>, Changed<TileFlip>)>, Without<AnimatedTile>),
        Changed<Rule>,
    >,
    tilemaps: Query<(&Rule, &TiledMapReference, &TiledTilesetId, &TilemapGridSize)>,
    tiles: Query<(&TileTextureIndex, &TileFlip, Option<&TiledTileId>, Has<AnimatedTile>)>,
) {
    if tilemaps.is_empty() {
        return;
    }
    for (entity, tilemap) in stale.iter() {
        let Ok((rule, map, tileset, cell)) = tilemaps.get(tilemap) else { continue };
        let Ok((index, &flip, own_id, is_animated)) = tiles.get(entity) else { continue };
        let Some(tileset) =
            maps.get(map).and_then(|(asset, _)| asset.map.tilesets().get(tileset.0 as usize))
        else {
            continue;
        };
        // A game changes a tile by its index, which is its id only in a tileset of one image.
        let id =
            own_id.filter(|_| is_animated || tileset.image.is_none()).map_or(index.0, |id| id.0);
        let shapes = tileset.get_tile(id).and_then(|tile| shapes::of_tile(&tile, flip));
        let tile = rule
            .wall_layer(shapes.is_some())
            .map_or(Tile::OPEN, |layer| Tile::SOLID.on_layer(layer));
        let is_square = maps
            .get(map)
            .is_some_and(|(asset, _)| asset.map.orientation == tiled::Orientation::Orthogonal);
        let shapes = shapes.filter(|shapes| !(is_square && shapes::fills(shapes, cell.into())));
        mark(&mut commands, entity, tile, shapes);
    }
}
