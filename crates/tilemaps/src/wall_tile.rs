//! What makes a tile block.

use bevy::ecs::query::QueryFilter;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::{TileStorage, TilemapId};
use wallslide::collision::{DVec2, Segment, SolidShape, Tile};
use wallslide::{Outline, WallShape};

/// Makes a tile of a tilemap block. The default is a solid one.
///
/// On a hexagonal or staggered map, any tile that is not open fills its cell.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct WallTile(pub Tile);

impl Default for WallTile {
    fn default() -> Self {
        Self(Tile::SOLID)
    }
}

/// Beside a [`WallTile`], which then gives only the layer: the shapes that it blocks with, about the middle of
/// its picture.
#[derive(Component, Clone, Default)]
pub struct TileShapes {
    pub lines: Vec<Segment>,
    pub solids: Vec<SolidShape>,
}

impl TileShapes {
    pub fn placed(&self, place: impl Fn(DVec2) -> DVec2) -> Self {
        Self {
            lines: self
                .lines
                .iter()
                .map(|line| Segment::new(place(line.a), place(line.b)))
                .collect(),
            solids: self.solids.iter().map(|solid| solid.placed(&place)).collect(),
        }
    }

    pub fn into_walls(self) -> WallShape {
        WallShape(Outline::with_solids(self.lines, &self.solids))
    }
}

/// The tiles to look at again: those that `TileChange` finds, and all of each tilemap that `MapChange` finds.
#[derive(SystemParam)]
pub struct StaleTiles<'w, 's, TileChange: QueryFilter + 'static, MapChange: QueryFilter + 'static> {
    changed: Query<'w, 's, (Entity, &'static TilemapId), TileChange>,
    all: Query<'w, 's, (Entity, &'static TilemapId)>,
    maps: Query<'w, 's, (), (With<TileStorage>, MapChange)>,
}

impl<TileChange: QueryFilter, MapChange: QueryFilter> StaleTiles<'_, '_, TileChange, MapChange> {
    /// Each with its tilemap. A tile may come twice.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, Entity)> {
        // A game need not keep its tiles in the map's storage, so they are searched for.
        let all = (!self.maps.is_empty()).then(|| self.all.iter()).into_iter().flatten();
        let of_changed_maps = all.filter(|(_, map)| self.maps.contains(map.0));
        self.changed.iter().chain(of_changed_maps).map(|(tile, map)| (tile, map.0))
    }
}

/// An open tile has no component, so that a floor costs nothing.
pub fn mark(commands: &mut Commands, entity: Entity, tile: Tile, shapes: Option<TileShapes>) {
    let mut entity = commands.entity(entity);
    match (tile, shapes) {
        (Tile::OPEN, _) => entity.try_remove::<(WallTile, TileShapes)>(),
        (tile, Some(shapes)) => entity.try_insert((WallTile(tile), shapes)),
        (tile, None) => entity.try_remove::<TileShapes>().try_insert(WallTile(tile)),
    };
}
