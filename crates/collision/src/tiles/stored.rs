//! A grid in the form that serde writes, with its tiles in runs.

use glam::{DAffine2, DVec2, UVec2};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Tile, TileGrid};
use crate::WallKind;

#[derive(Serialize, Deserialize)]
#[serde(rename = "TileGrid")]
struct Stored {
    size: UVec2,
    tile_size: DVec2,
    /// From columns and rows to the world.
    placement: DAffine2,
    kind: WallKind,
    /// Row by row from the bottom: a tile, and how many times it comes.
    runs: Vec<(Tile, usize)>,
}

impl Serialize for TileGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let runs = self.cells.chunk_by(|p, q| p.tile() == q.tile());
        let runs = runs.map(|run| (run[0].tile(), run.len())).collect();
        Stored {
            size: self.size(),
            tile_size: self.tile_size(),
            placement: self.to_world,
            kind: self.kind,
            runs,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TileGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { size, tile_size, placement, kind, runs } = Stored::deserialize(deserializer)?;
        let count = runs.iter().fold(0u64, |count, &(_, more)| count.saturating_add(more as u64));
        if count != size.as_u64vec2().element_product() {
            return Err(de::Error::custom(format!(
                "a grid of {} by {} has {count} tiles",
                size.x, size.y
            )));
        }
        let mut tiles = runs
            .into_iter()
            .flat_map(|(tile, count)| std::iter::repeat_n(tile.on_layer(tile.layer()), count));
        let grid = Self::from_fn(size, tile_size, |_| tiles.next().unwrap_or_default());
        grid.and_then(|grid| grid.with_kind(kind).with_cells_at(placement))
            .map_err(de::Error::custom)
    }
}
