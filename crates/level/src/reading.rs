//! What is asked of a reading, and what it finds.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::Level;

/// How to read a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Options {
    /// The layers, or groups of layers, that are walls. If empty, they are guessed.
    pub layers: Vec<String>,
    /// Layers to turn on or off after that, by [`Layer::name`].
    pub switches: BTreeMap<String, bool>,
    /// Tiles and IntGrid values to turn on or off, by [`Layer::name`] and then [`LayerTile::name`]. A layer
    /// that is switched off stays so.
    pub tile_switches: BTreeMap<String, BTreeMap<String, bool>>,
    /// Layers, by [`Layer::name`], whose walls go on a collision layer other than 0. Each becomes a
    /// [`Group`](crate::Group).
    pub collision_layers: BTreeMap<String, u8>,
    /// Properties that mark a tile, an object or a layer as solid, besides those that are understood anyway.
    /// Each is `NAME`, for any value but false, zero or none, or `NAME=VALUE`. In LDtk, they are entities'
    /// fields and tiles' enum tags.
    #[serde(default)]
    pub properties: Vec<String>,
    /// The one LDtk level to read, or world. Otherwise all the levels of the first world are.
    pub level: Option<String>,
    /// A factor for every length.
    pub scale: Option<f64>,
    /// Whether a map that gives no walls is read all the same, so that its layers can be chosen from.
    pub allows_no_walls: bool,
}

/// A level, and what was decided in reading it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Loaded {
    /// The level itself.
    pub level: Level,
    /// Whether it came from another editor's format.
    pub is_imported: bool,
    /// The file's layers, if it has any.
    pub layers: Vec<Layer>,
    /// Whether the evidence for which layers are walls was weak or divided, or there are no walls.
    pub is_doubtful: bool,
    /// The shorter side of its tiles, in the level's units, if it has any.
    pub tile_size: Option<f64>,
    /// The levels that [`Options::level`] can pick from, if the file has any.
    pub levels: Vec<String>,
    /// The properties that look as if they are about blocking and were not understood, each as
    /// [`Options::properties`] would name it.
    pub doubtful_properties: Vec<String>,
    /// What was guessed and what was skipped, a sentence each.
    pub notes: Vec<String>,
    /// What could not be read, a sentence each.
    pub warnings: Vec<String>,
    /// Every file that was read, the level's own first.
    pub sources: Vec<PathBuf>,
}

/// A layer of an imported file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layer {
    /// Its name in the file. Layers that share a name are listed once, and switched together.
    pub name: String,
    /// Whether walls were taken from it.
    pub is_solid: bool,
    /// The tiles or IntGrid values that it is painted with, up to 1,000 of them.
    pub tiles: Vec<LayerTile>,
}

/// A tile, or an IntGrid value, that a layer is painted with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LayerTile {
    /// Its tileset's name, or the value's own, and its number, such as `terrain #12`.
    pub name: String,
    /// Whether walls were taken from it.
    pub is_solid: bool,
}
