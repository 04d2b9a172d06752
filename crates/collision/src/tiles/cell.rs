//! A tile, and which of its sides are walls, in two bytes.

use glam::IVec2;

use super::{Tile, TileShape};

/// The sides of a cell are numbered anticlockwise from the bottom. The slope of a half tile comes last.
pub const BOTTOM: u8 = 0;
pub const RIGHT: u8 = 1;
pub const TOP: u8 = 2;
pub const LEFT: u8 = 3;
pub const SLOPE: u8 = 4;

/// From a cell to its neighbour across each side.
pub const ACROSS: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];

/// From the lowest bit: a bit for each side that is a wall, whether it is a ledge, its layer, and its shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell(u16);

const WALLS: u16 = 0b1_1111;
const LEDGE: u16 = 1 << 5;
const LAYER_SHIFT: u16 = 6;
const LAYER: u16 = 0b11_1111 << LAYER_SHIFT;
const SHAPE_SHIFT: u16 = 12;

impl Cell {
    /// With none of its sides marked as walls.
    #[inline]
    pub fn new(tile: Tile) -> Self {
        let ledge = if tile.shape().is_ledge() { LEDGE } else { 0 };
        let layer = (u16::from(tile.layer()) << LAYER_SHIFT) & LAYER;
        Self(((tile.shape() as u16) << SHAPE_SHIFT) | layer | ledge)
    }

    #[inline]
    pub fn tile(self) -> Tile {
        Tile::new(self.shape()).on_layer(((self.0 & LAYER) >> LAYER_SHIFT) as u8)
    }

    #[inline]
    pub fn shape(self) -> TileShape {
        TileShape::ALL[usize::from(self.0 >> SHAPE_SHIFT)]
    }

    #[inline]
    pub fn is_ledge(self) -> bool {
        self.0 & LEDGE != 0
    }

    /// A bit for each side that is a wall.
    #[inline]
    pub fn walls(self) -> u8 {
        (self.0 & WALLS) as u8
    }

    /// Whether another cell has a wall of the same kind on a side where this one has one.
    #[inline]
    pub fn has_wall_like(self, other: Self, side: u8) -> bool {
        (self.0 ^ other.0) & ((1 << side) | LEDGE | LAYER) == 0
    }

    /// Decides whether one side is a wall. It is hidden only by solid ground on the same layer, so that each
    /// layer's walls make closed rings by themselves.
    #[inline]
    #[must_use]
    pub fn beside(self, side: u8, neighbour: Self) -> Self {
        let is_like =
            (self.0 ^ neighbour.0) & LAYER == 0 && !self.is_ledge() && !neighbour.is_ledge();
        let is_hidden = side != SLOPE && is_like && neighbour.has_side((side + 2) % 4);
        let is_wall = self.has_side(side) && !is_hidden;
        Self((self.0 & !(1 << side)) | (u16::from(is_wall) << side))
    }

    /// Whether its shape runs the whole length of a side.
    #[inline]
    fn has_side(self, side: u8) -> bool {
        let sides = match self.shape() {
            TileShape::Open => 0,
            TileShape::Full => 1 << BOTTOM | 1 << RIGHT | 1 << TOP | 1 << LEFT,
            TileShape::BottomLeft => 1 << BOTTOM | 1 << LEFT | 1 << SLOPE,
            TileShape::BottomRight => 1 << BOTTOM | 1 << RIGHT | 1 << SLOPE,
            TileShape::TopRight => 1 << TOP | 1 << RIGHT | 1 << SLOPE,
            TileShape::TopLeft => 1 << TOP | 1 << LEFT | 1 << SLOPE,
            TileShape::LedgeDown => 1 << BOTTOM,
            TileShape::LedgeRight => 1 << RIGHT,
            TileShape::LedgeUp => 1 << TOP,
            TileShape::LedgeLeft => 1 << LEFT,
        };
        sides & (1u8 << side) != 0
    }
}
