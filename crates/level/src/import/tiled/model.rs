//! A Tiled map, in the shape of its JSON form. The XML form is read into the same structs.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::old_json::list_or_object;
use crate::import::json::lenient;
use crate::import::layers::Evidence;
use crate::import::words;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Map {
    pub orientation: Option<String>,
    pub width: f64,
    pub height: f64,
    pub infinite: bool,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub hexsidelength: f64,
    pub staggeraxis: String,
    pub staggerindex: String,
    #[serde(deserialize_with = "lenient")]
    pub renderorder: String,
    pub tilesets: Vec<Tileset>,
    #[serde(deserialize_with = "lenient")]
    pub backgroundcolor: String,
    pub layers: Vec<Layer>,
}

/// The name and the class that anything may have, and what its properties say.
#[derive(Clone, Copy)]
pub struct Labels<'a> {
    pub name: &'a str,
    pub class: &'a str,
    /// What a property such as `solid` says, if there is one.
    pub stated: Option<bool>,
}

impl Labels<'_> {
    /// What the properties say or, failing that, the name and class.
    pub fn is_solid(self) -> Option<bool> {
        self.stated.or((words::is_wall(self.name) || words::is_wall(self.class)).then_some(true))
    }

    /// How sure it is that this is solid, if it is.
    pub fn evidence(self) -> Option<Evidence> {
        let is_stated = self.stated.is_some()
            || words::is_collision(self.name)
            || words::is_collision(self.class);
        self.is_solid()?.then_some(if is_stated { Evidence::Stated } else { Evidence::Named })
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Property {
    pub name: String,
    #[serde(rename = "type", deserialize_with = "lenient")]
    pub kind: String,
    pub value: Value,
}

/// The value of the first property that has this name.
pub fn value_of<'a>(properties: &'a [Property], name: &str) -> Option<&'a Value> {
    properties.iter().find(|property| property.name == name).map(|property| &property.value)
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub class: String,
    #[serde(deserialize_with = "properties")]
    pub properties: Vec<Property>,
    /// What its properties say of its being solid.
    #[serde(skip)]
    pub stated: Option<bool>,
    pub visible: Option<bool>,
    pub offsetx: f64,
    pub offsety: f64,
    pub layers: Vec<Layer>,
    pub objects: Vec<Object>,
    pub width: usize,
    pub height: usize,
    pub encoding: String,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    #[serde(deserialize_with = "lenient")]
    pub opacity: Option<f64>,
    #[serde(deserialize_with = "lenient")]
    pub tintcolor: String,
    #[serde(deserialize_with = "lenient")]
    pub draworder: String,
    #[serde(deserialize_with = "lenient")]
    pub image: String,
    #[serde(deserialize_with = "lenient")]
    pub transparentcolor: String,
    #[serde(deserialize_with = "lenient")]
    pub repeatx: bool,
    #[serde(deserialize_with = "lenient")]
    pub repeaty: bool,
    #[serde(deserialize_with = "lenient")]
    pub parallaxx: Option<f64>,
    #[serde(deserialize_with = "lenient")]
    pub parallaxy: Option<f64>,
    #[serde(deserialize_with = "lenient")]
    pub mode: String,
}

impl Layer {
    pub fn labels(&self) -> Labels<'_> {
        Labels { name: &self.name, class: &self.class, stated: self.stated }
    }
}

#[derive(Deserialize)]
pub struct Chunk {
    pub x: f64,
    pub y: f64,
    pub width: usize,
    pub height: usize,
    pub data: Data,
}

pub enum Data {
    Ids(Vec<u32>),
    Text(String),
}

// By hand, since an untagged enum would buffer every id at eight times its size.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> serde::de::Visitor<'de> for Either {
            type Value = Data;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("a list of tile ids, or their encoded text")
            }

            fn visit_str<E>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Text(text.to_owned()))
            }

            fn visit_seq<A: serde::de::SeqAccess<'de>>(self, list: A) -> Result<Data, A::Error> {
                Vec::deserialize(serde::de::value::SeqAccessDeserializer::new(list)).map(Data::Ids)
            }
        }
        deserializer.deserialize_any(Either)
    }
}

/// Fields are optional where a template can supply them.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Object {
    #[serde(deserialize_with = "lenient")]
    pub id: Option<u64>,
    #[serde(deserialize_with = "lenient")]
    pub opacity: Option<f64>,
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub class: Option<String>,
    #[serde(deserialize_with = "properties")]
    pub properties: Vec<Property>,
    /// What its properties say of its being solid.
    #[serde(skip)]
    pub stated: Option<bool>,
    pub template: Option<String>,
    pub gid: Option<u32>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub ellipse: bool,
    pub capsule: bool,
    pub point: bool,
    pub text: Option<serde::de::IgnoredAny>,
    pub polygon: Option<Vec<Vertex>>,
    pub polyline: Option<Vec<Vertex>>,
    #[serde(deserialize_with = "lenient")]
    pub visible: Option<bool>,
}

impl Object {
    pub fn labels(&self) -> Labels<'_> {
        let class = self.kind.as_deref().or(self.class.as_deref()).unwrap_or_default();
        // An event's name tells a story, in which a word such as "wall" says nothing of the event itself.
        let is_label = words::is_label(self.name()) && !words::is_passable(class);
        Labels { name: if is_label { self.name() } else { "" }, class, stated: self.stated }
    }

    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }
}

#[derive(Clone, Copy, Deserialize)]
pub struct Vertex {
    pub x: f64,
    pub y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    #[serde(deserialize_with = "lenient")]
    pub name: String,
    pub source: Option<String>,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub tileoffset: Option<Vertex>,
    pub grid: Option<TileGrid>,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub fillmode: String,
    pub tilecount: Option<u32>,
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    #[serde(deserialize_with = "tiles")]
    pub tiles: Vec<Tile>,
    /// Before Tiled 1.2, by each tile's id.
    pub tileproperties: BTreeMap<u32, Properties>,
    #[serde(deserialize_with = "lenient")]
    pub image: String,
    #[serde(deserialize_with = "lenient")]
    pub transparentcolor: String,
    #[serde(deserialize_with = "lenient")]
    pub margin: u32,
    #[serde(deserialize_with = "lenient")]
    pub spacing: u32,
    /// The file that it stands in.
    #[serde(skip)]
    pub file: PathBuf,
}

/// The grid that a tileset's collision shapes are drawn on.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TileGrid {
    pub orientation: String,
    pub width: f64,
    pub height: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub class: Option<String>,
    #[serde(deserialize_with = "properties")]
    pub properties: Vec<Property>,
    /// What its properties say of its being solid.
    #[serde(skip)]
    pub stated: Option<bool>,
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    /// The part of the image that is used, if not all of it.
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub objectgroup: Option<Layer>,
    pub animation: Option<serde::de::IgnoredAny>,
    #[serde(deserialize_with = "lenient")]
    pub image: String,
    #[serde(deserialize_with = "lenient")]
    pub x: u32,
    #[serde(deserialize_with = "lenient")]
    pub y: u32,
}

#[derive(Deserialize)]
pub struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

impl Tileset {
    /// Puts the tiles in order, each with all its properties.
    pub fn tidied(mut self) -> Self {
        for tile in &mut self.tiles {
            tile.properties
                .extend(self.tileproperties.remove(&tile.id).into_iter().flat_map(|list| list.0));
        }
        let rest = std::mem::take(&mut self.tileproperties).into_iter();
        self.tiles.extend(rest.map(|(id, list)| Tile {
            id,
            properties: list.0,
            ..Tile::default()
        }));
        self.tiles.sort_by_key(|tile| tile.id);
        self
    }

    /// How many tiles it has, if it says.
    pub fn count(&self) -> Option<u32> {
        let in_image = || {
            Some(
                ((self.imagewidth? / self.tilewidth).floor()
                    * (self.imageheight? / self.tileheight).floor()) as u32,
            )
        };
        self.tilecount.or_else(in_image)
    }
}

#[derive(Deserialize)]
pub struct Properties(#[serde(deserialize_with = "properties")] pub Vec<Property>);

fn properties<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Property>, D::Error> {
    list_or_object(deserializer, |name, value| Property { name, value, ..Property::default() })
}

fn tiles<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Tile>, D::Error> {
    list_or_object(deserializer, |id, tile| Tile { id, ..tile })
}
