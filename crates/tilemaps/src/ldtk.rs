//! Walls for the levels of bevy_ecs_ldtk.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_ecs_ldtk::ldtk::Type;
use bevy_ecs_ldtk::prelude::*;
use bevy_ecs_tilemap::prelude::{TilePos, TileStorage};
use wallslide::collision::Tile;

use crate::geometry::CellOffset;
use crate::wall_tile::{StaleTiles, mark};

/// Beside an `LdtkWorldBundle`: which layers and IntGrid values block. Names may be in any letter case.
#[derive(Component, Clone, Debug, Default)]
pub struct LdtkWalls {
    /// A layer's name, a value or `None` for all, and its tile. The last that fits counts.
    rules: Vec<(String, Option<i32>, Tile)>,
}

impl LdtkWalls {
    /// Every value or tile of this layer is solid.
    pub fn layer(name: impl Into<String>) -> Self {
        Self::default().and_layer(name, Tile::SOLID)
    }

    /// Every value or tile of this layer is `tile`.
    #[must_use]
    pub fn and_layer(mut self, name: impl Into<String>, tile: impl Into<Tile>) -> Self {
        self.rules.insert(0, (name.into(), None, tile.into()));
        self
    }

    /// One value of an IntGrid layer is `tile`, whatever the rest of that layer is.
    #[must_use]
    pub fn with_value(
        mut self,
        layer: impl Into<String>,
        value: i32,
        tile: impl Into<Tile>,
    ) -> Self {
        self.rules.push((layer.into(), Some(value), tile.into()));
        self
    }
}

/// On a layer's tilemap: the rules that name it.
#[derive(Component)]
pub struct LayerRules {
    rules: Vec<(Option<i32>, Tile)>,
    is_int_grid: bool,
    /// The values in the file, top row first. A cell has no `IntGridCell` if the game has registered a bundle for it.
    values: Vec<i32>,
    size: UVec2,
}

#[derive(SystemParam)]
pub struct Worlds<'w, 's> {
    worlds: Query<'w, 's, (Ref<'static, LdtkWalls>, &'static LdtkProjectHandle)>,
    levels: Query<'w, 's, (&'static LevelIid, &'static ChildOf, &'static Children)>,
    projects: Option<Res<'w, Assets<LdtkProject>>>,
}

impl Worlds<'_, '_> {
    /// `None` for a level that is kept in a file of its own.
    fn values(
        &self,
        project: &LdtkProjectHandle,
        level: &LevelIid,
        layer: &LayerMetadata,
    ) -> Option<Vec<i32>> {
        let level = self.projects.as_ref()?.get(project)?.get_raw_level_by_iid(level.get())?;
        let own = level.layer_instances.as_ref()?.iter().find(|own| own.iid == layer.iid)?;
        Some(own.int_grid_csv.clone())
    }
}

pub fn mark_layers(
    mut commands: Commands,
    worlds: Worlds,
    layers: Query<(Entity, Ref<LayerMetadata>, &ChildOf, &Transform), With<TileStorage>>,
) {
    for (entity, layer, parent, transform) in &layers {
        let Ok((level, world, siblings)) = worlds.levels.get(parent.0) else { continue };
        let Ok((walls, project)) = worlds.worlds.get(world.0) else { continue };
        if !layer.is_added() && !walls.is_changed() {
            continue;
        }
        let own =
            walls.rules.iter().filter(|(name, ..)| name.eq_ignore_ascii_case(&layer.identifier));
        let rules: Vec<_> = own.map(|&(_, value, tile)| (value, tile)).collect();
        let is_int_grid = layer.layer_instance_type == Type::IntGrid;
        // Stacked pictures make several tilemaps of one layer, and the first has the cells.
        let first = layers.iter_many(siblings).find(|(_, other, ..)| other.iid == layer.iid);
        let is_only_art = is_int_grid && first.is_some_and(|(first, ..)| first != entity);
        if is_only_art || (rules.is_empty() && layer.is_added()) {
            continue;
        }
        let offset = IVec2::new(layer.px_total_offset_x, -layer.px_total_offset_y);
        let first_cell = offset.as_vec2() + 0.5 * layer.grid_size as f32;
        let values = worlds.values(project, level, &layer).unwrap_or_default();
        let size = IVec2::new(layer.c_wid, layer.c_hei).as_uvec2();
        commands
            .entity(entity)
            .try_insert(LayerRules { rules, is_int_grid, values, size })
            .try_insert_if_new(CellOffset(first_cell - transform.translation.xy()));
    }
}

impl LayerRules {
    fn value_in_file(&self, position: TilePos) -> Option<i32> {
        let row = self.size.y.checked_sub(position.y.checked_add(1)?)?;
        self.values.get(row as usize * self.size.x as usize + position.x as usize).copied()
    }

    fn tile(&self, value: Option<i32>) -> Tile {
        if self.is_int_grid && value.is_none_or(|value| value == 0) {
            return Tile::OPEN;
        }
        let rule = self.rules.iter().rfind(|&&(wanted, _)| wanted.is_none() || wanted == value);
        rule.map_or(Tile::OPEN, |&(_, tile)| tile)
    }
}

pub fn mark_tiles(
    mut commands: Commands,
    stale: StaleTiles<Or<(Changed<IntGridCell>, Added<TilePos>)>, Changed<LayerRules>>,
    layers: Query<&LayerRules>,
    tiles: Query<(&TilePos, Option<&IntGridCell>)>,
) {
    if layers.is_empty() {
        return;
    }
    for (entity, map) in stale.iter() {
        let (Ok(layer), Ok((&position, cell))) = (layers.get(map), tiles.get(entity)) else {
            continue;
        };
        if cell.is_none() && layer.is_int_grid && layer.values.is_empty() {
            warn_once!(
                "In a level with a file of its own, a cell blocks only if it has an `IntGridCell`. Put one in each bundle that is registered for a wall."
            );
        }
        let value = cell.map(|cell| cell.value).or(layer.value_in_file(position));
        mark(&mut commands, entity, layer.tile(value), None);
    }
}
