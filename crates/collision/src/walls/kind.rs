//! What sets one wall apart from another: its layer, and whether it is one-way or the side of a solid.

use crate::OutOfRange;
use crate::limits::LAYER;

/// How a wall blocks. The default is on layer 0, from both sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct WallKind {
    /// From 0 to 31. No body can ignore a higher one.
    pub layer: u8,
    /// Whether it blocks only a body whose centre is [on its left](crate::Segment::has_on_left).
    pub is_one_way: bool,
    /// Whether it is a side of solid ground, which is on its left. The store of walls sets this.
    #[cfg_attr(feature = "serde", serde(default))]
    pub is_solid: bool,
}

impl WallKind {
    /// On this layer, and one-way or not.
    pub const fn new(layer: u8, is_one_way: bool) -> Self {
        Self { layer, is_one_way, is_solid: false }
    }

    /// The same kind, as a side of a solid or not. A one-way wall never is, since bodies pass through it.
    #[inline]
    #[must_use]
    pub const fn with_solid(self, is_solid: bool) -> Self {
        Self { is_solid: is_solid && !self.is_one_way, ..self }
    }
}

/// A set of layers, as a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
pub struct Layers(pub u32);

impl Layers {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);

    /// The set of these layers, each from 0 to 31.
    pub fn of(layers: impl IntoIterator<Item = u8>) -> Result<Self, OutOfRange> {
        let mut set = Self::NONE;
        for layer in layers {
            LAYER.check("a layer", layer.into())?;
            set = set.with(layer);
        }
        Ok(set)
    }

    /// This set and one more layer. One above 31 is left out.
    #[must_use]
    pub const fn with(self, layer: u8) -> Self {
        Self(self.0 | bit(layer))
    }

    /// This set without a layer.
    #[must_use]
    pub const fn without(self, layer: u8) -> Self {
        Self(self.0 & !bit(layer))
    }

    /// Whether the layer is in the set.
    #[inline]
    pub const fn contains(self, layer: u8) -> bool {
        self.0 & bit(layer) != 0
    }

    /// Whether the two sets share a layer.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The layers, lowest first.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..32).filter(move |&layer| self.contains(layer))
    }
}

impl std::ops::BitOr for Layers {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::Not for Layers {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// The layers that something is on, and those that it meets. Two things meet if each is on a layer in the other's
/// mask. A wall has no mask. The default is on layer 0, and meets everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
pub struct LayerFilter {
    /// The layers that it is on.
    #[doc(alias = "category")]
    pub memberships: Layers,
    /// The layers that it meets.
    pub mask: Layers,
}

impl Default for LayerFilter {
    #[inline]
    fn default() -> Self {
        Self { memberships: Layers::NONE.with(0), mask: Layers::ALL }
    }
}

impl LayerFilter {
    /// Whether each is on a layer in the other's mask.
    #[inline]
    pub const fn meets(self, other: Self) -> bool {
        self.mask.intersects(other.memberships) & other.mask.intersects(self.memberships)
    }
}

#[inline]
const fn bit(layer: u8) -> u32 {
    1u32.unbounded_shl(layer as u32)
}
