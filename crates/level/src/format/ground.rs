//! Solids and tiles, as they stand in a file. Each is checked as it is read, so that an error has its place.

use collision::{DVec2, SolidShape, TileGrid};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::Tiles;

/// A solid, in the form that level files and recordings have it.
#[derive(Clone, Debug, PartialEq)]
pub struct Solid(pub SolidShape);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Solid", deny_unknown_fields)]
struct Rings {
    outline: Vec<DVec2>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    holes: Vec<Vec<DVec2>>,
}

impl Serialize for Solid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Rings { outline: self.0.outline().to_vec(), holes: self.0.holes().to_vec() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Solid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Rings { outline, holes } = Rings::deserialize(deserializer)?;
        SolidShape::with_holes(outline, holes).map(Self).map_err(de::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Tiles", deny_unknown_fields)]
struct Rows {
    origin: DVec2,
    size: DVec2,
    rows: Vec<String>,
}

/// As it stands in a level file.
impl Serialize for Tiles {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rows = self.grid.to_rows().map_err(|cell| {
            ser::Error::custom(format!(
                "the tile at {cell} has no character; put it in a group on its layer"
            ))
        })?;
        Rows { origin: self.origin, size: self.grid.tile_size(), rows }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tiles {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Rows { origin, size, rows } = Rows::deserialize(deserializer)?;
        let tiles = Self::new(origin, TileGrid::from_rows(size, rows).map_err(de::Error::custom)?);
        tiles.placed().map_err(de::Error::custom)?;
        Ok(tiles)
    }
}
