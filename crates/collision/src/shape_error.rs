//! Why a solid or a grid of tiles cannot be made.

use glam::DVec2;

use crate::OutOfRange;

/// Why a [`SolidShape`](crate::SolidShape) or a [`TileGrid`](crate::TileGrid) cannot be made. Rows and
/// columns of text count from 1.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// An outline or a hole has this many corners, which is fewer than three.
    #[error("an outline or a hole has {0} corners, but needs at least 3")]
    TooFewCorners(usize),
    /// Two sides cross at this point.
    #[error("the solid's sides cross each other at ({}, {})", .0.x, .0.y)]
    Crossing(DVec2),
    /// The hole with this corner is outside the outline, or inside another hole.
    #[error("the hole at ({}, {}) is outside its solid, or inside another hole", .0.x, .0.y)]
    StrayHole(DVec2),
    /// A row of text is not as long as the first.
    #[error("row {row} has {length} tiles, but the first row has {expected}")]
    UnevenRow {
        /// Which row.
        row: usize,
        /// Its length.
        length: usize,
        /// The first row's length.
        expected: usize,
    },
    /// A character stands for no tile.
    #[error(
        "row {row}, column {column} has {character:?}, which is none of the tiles # . ~ L J F 7 v > ^ <"
    )]
    UnknownTile {
        /// Which row.
        row: usize,
        /// Which column.
        column: usize,
        /// The character.
        character: char,
    },
    /// A number is past its limit.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
}
