//! An LDtk project, with only the fields that are needed.

use collision::{Bounds, DVec2};
use serde::Deserialize;

use crate::import::json::lenient;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Project {
    pub defs: Definitions,
    pub world_layout: Option<String>,
    pub levels: Vec<Room>,
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    #[serde(default, deserialize_with = "lenient")]
    pub entities: Vec<EntityDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EntityDefinition {
    pub identifier: String,
    pub tile_render_mode: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Tileset {
    pub uid: i64,
    pub identifier: String,
    pub tile_grid_size: Option<f64>,
    pub enum_tags: Vec<Tag>,
    pub rel_path: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tag {
    pub enum_value_id: String,
    pub tile_ids: Vec<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: Option<String>,
    pub int_grid_values: Vec<Value>,
    pub int_grid_values_groups: Vec<ValueGroup>,
    pub tile_pivot_x: f64,
    pub tile_pivot_y: f64,
}

impl LayerDefinition {
    /// Each with its number.
    pub fn values(&self) -> impl Iterator<Item = (i64, &Value)> {
        self.int_grid_values
            .iter()
            .zip(1..)
            .map(|(value, place)| (value.value.unwrap_or(place), value))
    }
}

#[derive(Deserialize)]
pub struct ValueGroup {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Value {
    /// Before LDtk 0.8, it is the place in the list, from 1.
    pub value: Option<i64>,
    pub identifier: Option<String>,
    pub group_uid: Option<i64>,
    #[serde(default, deserialize_with = "lenient")]
    pub color: String,
}

impl Value {
    pub fn name(&self) -> &str {
        self.identifier.as_deref().unwrap_or_default()
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct World {
    pub identifier: String,
    pub world_layout: Option<String>,
    pub levels: Vec<Room>,
}

/// What LDtk calls a level.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Room {
    pub identifier: String,
    #[serde(default)]
    pub world_x: f64,
    #[serde(default)]
    pub world_y: f64,
    #[serde(default)]
    pub world_depth: i64,
    pub px_wid: f64,
    pub px_hei: f64,
    pub external_rel_path: Option<String>,
    pub layer_instances: Option<Vec<Layer>>,
    #[serde(default, rename = "__bgColor", deserialize_with = "lenient")]
    pub background: String,
    pub bg_rel_path: Option<String>,
    #[serde(default, rename = "bgPos", deserialize_with = "lenient")]
    pub background_mode: String,
    #[serde(default, rename = "__bgPos", deserialize_with = "lenient")]
    pub background_place: Option<BackgroundPlace>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BackgroundPlace {
    pub top_left_px: DVec2,
    pub scale: DVec2,
    /// Its left, top, width and height.
    pub crop_rect: [f64; 4],
}

impl Room {
    pub fn corner(&self) -> DVec2 {
        DVec2::new(self.world_x, self.world_y)
    }

    pub fn frame(&self) -> Bounds {
        Bounds::spanning(self.corner(), self.corner() + DVec2::new(self.px_wid, self.px_hei))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: usize,
    #[serde(rename = "__cHei")]
    pub rows: usize,
    #[serde(rename = "__gridSize")]
    pub cell: f64,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub int_grid_csv: Vec<i64>,
    /// Before LDtk 0.8.
    pub int_grid: Option<Vec<OldCell>>,
    pub grid_tiles: Vec<Tile>,
    pub auto_layer_tiles: Vec<Tile>,
    pub entity_instances: Vec<Entity>,
    pub visible: Option<bool>,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f64>,
}

impl Layer {
    pub fn origin(&self, room: &Room) -> DVec2 {
        room.corner() + DVec2::new(self.offset_x, self.offset_y)
    }

    /// From the bottom up.
    pub fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.grid_tiles.iter().chain(&self.auto_layer_tiles)
    }
}

#[derive(Deserialize)]
pub struct Tile {
    pub px: DVec2,
    /// Its id in the tileset.
    pub t: Option<i64>,
    /// Its corner in the tileset's image.
    pub src: Option<DVec2>,
    /// The lowest bit flips x, and the next flips y.
    pub f: Option<u8>,
    /// Its opacity.
    pub a: Option<f64>,
}

impl Tile {
    /// 1 for each axis that it is flipped along, and otherwise 0.
    pub fn flips(&self) -> DVec2 {
        let flips = self.f.unwrap_or(0);
        DVec2::new((flips & 1).into(), (flips >> 1 & 1).into())
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OldCell {
    pub coord_id: usize,
    /// The value's place in the list, from 0.
    pub v: i64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__pivot")]
    pub pivot: DVec2,
    pub px: DVec2,
    pub width: f64,
    pub height: f64,
    #[serde(rename = "__tile", deserialize_with = "lenient")]
    pub tile: Option<EntityTile>,
    #[serde(deserialize_with = "lenient")]
    pub iid: String,
    #[serde(rename = "fieldInstances", deserialize_with = "lenient")]
    pub fields: Vec<Field>,
}

#[derive(Deserialize)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(default, rename = "__value")]
    pub value: serde_json::Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EntityTile {
    pub tileset_uid: i64,
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
}

impl Entity {
    pub fn size(&self) -> DVec2 {
        DVec2::new(self.width, self.height)
    }

    /// Its top left corner, in its layer.
    pub fn corner(&self) -> DVec2 {
        self.px - self.pivot * self.size()
    }
}
