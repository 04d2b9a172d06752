//! Grids as rows of characters.

use glam::{DVec2, IVec2};

use super::{Tile, TileGrid, TileShape};
use crate::ShapeError;

/// The strokes of a half tile's letter lie along its two full sides.
const LEGEND: [(char, Tile); 11] = [
    ('.', Tile::OPEN),
    ('#', Tile::SOLID),
    ('~', Tile::WATER),
    ('L', Tile::new(TileShape::BottomLeft)),
    ('J', Tile::new(TileShape::BottomRight)),
    ('7', Tile::new(TileShape::TopRight)),
    ('F', Tile::new(TileShape::TopLeft)),
    ('v', Tile::new(TileShape::LedgeDown)),
    ('>', Tile::new(TileShape::LedgeRight)),
    ('^', Tile::new(TileShape::LedgeUp)),
    ('<', Tile::new(TileShape::LedgeLeft)),
];

impl Tile {
    /// The tile that a character stands for, in either case.
    ///
    /// | character | tile |
    /// |---|---|
    /// | `.` `#` `~` | open, solid, and water |
    /// | `L` `J` `F` `7` | the half in the bottom left, bottom right, top left and top right |
    /// | `v` `>` `^` `<` | a ledge that lets bodies go that way |
    pub fn from_char(character: char) -> Option<Self> {
        LEGEND
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(&character))
            .map(|&(_, tile)| tile)
    }

    /// The character that stands for it, if one does.
    pub fn to_char(self) -> Option<char> {
        LEGEND.iter().find(|&&(_, tile)| tile == self).map(|&(character, _)| character)
    }
}

impl TileGrid {
    /// A grid drawn in text, the top row first. [`Tile::from_char`] lists the characters.
    pub fn from_rows(
        tile_size: impl Into<DVec2>,
        rows: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Self, ShapeError> {
        let rows: Vec<_> = rows.into_iter().collect();
        let expected = rows.first().map_or(0, |row| row.as_ref().chars().count());
        let count = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
        let mut grid = Self::new([count(expected), count(rows.len())], tile_size)?;
        for (row, text) in (1..).zip(&rows) {
            let length = text.as_ref().chars().count();
            if length != expected {
                return Err(ShapeError::UnevenRow { row, length, expected });
            }
            for (column, character) in (1..).zip(text.as_ref().chars()) {
                let tile = Tile::from_char(character).ok_or(ShapeError::UnknownTile {
                    row,
                    column,
                    character,
                })?;
                grid.set([column as i32 - 1, (rows.len() - row) as i32], tile);
            }
        }
        Ok(grid)
    }

    /// The text that [`from_rows`](Self::from_rows) reads. The error is a cell whose tile has no character.
    pub fn to_rows(&self) -> Result<Vec<String>, IVec2> {
        let character = |cell: IVec2| self.get(cell).to_char().ok_or(cell);
        let row = |y| (0..self.size.x).map(|x| character(IVec2::new(x, y))).collect();
        (0..self.size.y).rev().map(row).collect()
    }
}
