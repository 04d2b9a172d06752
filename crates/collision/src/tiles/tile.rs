//! What one cell of a grid holds.

use glam::DVec2;

/// What one cell of a [`TileGrid`](crate::TileGrid) holds: a shape, on a layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tile {
    shape: TileShape,
    layer: u8,
}

/// The part of a cell that blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum TileShape {
    /// None of it.
    #[default]
    Open,
    /// All of it.
    Full,
    /// The triangle in this corner.
    BottomLeft,
    /// The triangle in this corner.
    BottomRight,
    /// The triangle in this corner.
    TopRight,
    /// The triangle in this corner.
    TopLeft,
    /// A one-way wall along the bottom, which lets bodies go down and not come back.
    LedgeDown,
    /// The same along the right side.
    LedgeRight,
    /// The same along the top.
    LedgeUp,
    /// The same along the left side.
    LedgeLeft,
}

impl Tile {
    /// Floor.
    pub const OPEN: Self = Self::new(TileShape::Open);
    /// A whole cell of solid ground.
    pub const SOLID: Self = Self::new(TileShape::Full);
    /// A whole cell on layer 1, which some bodies may ignore.
    pub const WATER: Self = Self::SOLID.on_layer(1);

    /// A tile of this shape, on layer 0.
    pub const fn new(shape: TileShape) -> Self {
        Self { shape, layer: 0 }
    }

    /// The same on a layer from 0 to 31. Any higher one is 32, which no body can ignore. An open tile has no layer.
    #[must_use]
    pub const fn on_layer(self, layer: u8) -> Self {
        match (self.shape, layer) {
            (TileShape::Open, _) => self,
            (shape, 0..32) => Self { shape, layer },
            (shape, _) => Self { shape, layer: 32 },
        }
    }

    /// The part of its cell that it blocks.
    pub const fn shape(self) -> TileShape {
        self.shape
    }

    /// Its layer.
    pub const fn layer(self) -> u8 {
        self.layer
    }
}

impl From<TileShape> for Tile {
    fn from(shape: TileShape) -> Self {
        Self::new(shape)
    }
}

/// `true` is [`SOLID`](Self::SOLID), and `false` is [`OPEN`](Self::OPEN).
impl From<bool> for Tile {
    fn from(is_solid: bool) -> Self {
        if is_solid { Self::SOLID } else { Self::OPEN }
    }
}

impl TileShape {
    /// Every shape, in the order of their declaration.
    pub const ALL: [Self; 10] = [
        Self::Open,
        Self::Full,
        Self::BottomLeft,
        Self::BottomRight,
        Self::TopRight,
        Self::TopLeft,
        Self::LedgeDown,
        Self::LedgeRight,
        Self::LedgeUp,
        Self::LedgeLeft,
    ];

    /// Whether it is one of the four ledges.
    #[inline]
    pub const fn is_ledge(self) -> bool {
        matches!(self, Self::LedgeDown | Self::LedgeRight | Self::LedgeUp | Self::LedgeLeft)
    }

    /// The corners of its solid part, anticlockwise, in a cell from (0, 0) to (1, 1). A triangle's slope is
    /// from its first corner to its second. A ledge has none.
    pub const fn corners(self) -> &'static [DVec2] {
        match self {
            Self::Full => &[DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y],
            Self::BottomLeft => &[DVec2::X, DVec2::Y, DVec2::ZERO],
            Self::BottomRight => &[DVec2::ONE, DVec2::ZERO, DVec2::X],
            Self::TopRight => &[DVec2::Y, DVec2::X, DVec2::ONE],
            Self::TopLeft => &[DVec2::ZERO, DVec2::ONE, DVec2::Y],
            _ => &[],
        }
    }

    /// Whether its solid part has a point of that cell.
    #[inline]
    pub(super) fn contains(self, point: DVec2) -> bool {
        match *self.corners() {
            [] => false,
            [a, b, _] => (b - a).perp_dot(point - a) >= 0.0,
            _ => true,
        }
    }
}
