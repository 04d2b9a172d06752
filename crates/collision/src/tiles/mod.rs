//! Grids of tiles that can be changed at any time.
//!
//! Each cell notes which of its sides are exposed, so a change touches five cells and nothing is rebuilt.
//! A search joins exposed sides into walls as it goes.

mod cell;
mod grid;
mod grids;
mod search;
#[cfg(feature = "serde")]
mod stored;
mod text;
mod tile;

pub use self::grid::TileGrid;
pub use self::grids::TileGrids;
pub use self::tile::{Tile, TileShape};
