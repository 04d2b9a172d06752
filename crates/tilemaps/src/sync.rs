//! Turns [`WallTile`]s into walls: a grid on each tilemap, and a shape for each tile that a grid cannot hold.

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::{TilePos, TileStorage, TilemapId};
use wallslide::collision::Tile;
use wallslide::{TileWalls, WallLayer};

use crate::geometry::{ChangedGeometry, Geometry};
use crate::wall_tile::{StaleTiles, TileShapes, WallTile};

/// Where each tile's walls are, so that they can be taken away when it has changed or gone.
#[derive(Resource, Default)]
pub struct Places {
    of_tile: EntityHashMap<Place>,
    tile_in: HashMap<Place, Entity>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    /// The tilemap, or a child of it that has one tile's shapes.
    walls: Entity,
    /// `None` for such a child.
    cell: Option<IVec2>,
}

/// Finds the tile that a contact or a cast has met.
#[derive(SystemParam)]
pub struct TileLookup<'w> {
    places: Res<'w, Places>,
}

impl TileLookup<'_> {
    /// The tile's entity, from the `wall` and the `tile` of a `WallContact` or a `WallHit`.
    pub fn get(&self, wall: Entity, tile: Option<IVec2>) -> Option<Entity> {
        self.places.tile_in.get(&Place { walls: wall, cell: tile }).copied()
    }
}

impl Places {
    fn insert(&mut self, tile: Entity, place: Place) {
        self.of_tile.insert(tile, place);
        self.tile_in.insert(place, tile);
    }

    /// Returns the place that it leaves empty. Another tile may have taken its cell since.
    fn remove(&mut self, tile: Entity) -> Option<Place> {
        let place =
            self.of_tile.remove(&tile).filter(|place| self.tile_in.get(place) == Some(&tile))?;
        self.tile_in.remove(&place);
        Some(place)
    }
}

type ChangedTile = (With<WallTile>, Or<(Changed<WallTile>, Changed<TilePos>, Changed<TilemapId>)>);

pub fn sync_walls(
    mut commands: Commands,
    mut places: ResMut<Places>,
    mut removed: RemovedComponents<WallTile>,
    stale: StaleTiles<ChangedTile, ChangedGeometry>,
    tiles: Query<(&WallTile, &TilePos, Option<&TileShapes>)>,
    maps: Query<Geometry>,
    mut grids: Grids,
) {
    let stale: EntityHashMap<Entity> = stale.iter().collect();
    let mut changes = EntityHashMap::<Vec<_>>::new();
    // All are cleared first, since two tiles may have changed places.
    for tile in removed.read().chain(stale.keys().copied()) {
        match places.remove(tile) {
            Some(Place { walls, cell: Some(cell) }) => {
                changes.entry(walls).or_default().push((cell, Tile::OPEN))
            }
            Some(Place { walls, cell: None }) => commands.entity(walls).try_despawn(),
            None => {}
        }
    }
    for (entity, map) in stale {
        let (Ok((&WallTile(tile), &position, shapes)), Ok(geometry)) =
            (tiles.get(entity), maps.get(map))
        else {
            continue;
        };
        if tile == Tile::OPEN {
            continue;
        }
        let own = shapes
            .map(|shapes| shapes.placed(|point| point + geometry.middle_of_picture(position)));
        let filled = |solid| TileShapes { solids: vec![solid], ..default() };
        if let Some(shapes) = own.or_else(|| geometry.lone_cell(position).map(filled)) {
            let parts =
                (shapes.into_walls(), WallLayer(tile.layer()), Transform::IDENTITY, ChildOf(map));
            places.insert(entity, Place { walls: commands.spawn(parts).id(), cell: None });
        } else {
            let cell = UVec2::from(position).as_ivec2();
            changes.entry(map).or_default().push((cell, tile));
            places.insert(entity, Place { walls: map, cell: Some(cell) });
        }
    }
    for (map, changes) in changes {
        grids.change(&mut commands, map, changes);
    }
}

#[derive(SystemParam)]
pub struct Grids<'w, 's> {
    maps: Query<'w, 's, (Geometry, Option<&'static mut TileWalls>), With<TileStorage>>,
    outdated: Query<'w, 's, (), ChangedGeometry>,
}

impl Grids<'_, '_> {
    /// If the map has no grid, or one of another geometry, these changes have all its tiles.
    fn change(&mut self, commands: &mut Commands, map: Entity, changes: Vec<(IVec2, Tile)>) {
        let Ok((geometry, walls)) = self.maps.get_mut(map) else { return };
        let set_all = |walls: &mut TileWalls| {
            for (cell, tile) in changes {
                walls.set(cell, tile);
            }
        };
        if let Some(mut walls) = walls.filter(|_| !self.outdated.contains(map)) {
            return set_all(&mut walls);
        }
        let grid =
            geometry.grid().inspect_err(|error| error!("the tilemap {map} gets no walls: {error}"));
        let mut walls = TileWalls::new(grid.unwrap_or_default());
        set_all(&mut walls);
        commands.entity(map).try_insert(walls);
    }
}
