//! Layers and one-way walls.

use bevy::prelude::*;
use collision::{Layers, WallKind};

/// Puts this entity's walls on a layer from 0 to 31. Without it, they are on layer 0.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[component(immutable)]
pub struct WallLayer(pub u8);

/// This entity's walls block only a body whose centre is on their left, looking from each one's first
/// point to its second. So a closed shape that goes anticlockwise, as Bevy's do, lets bodies in but not out.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct OneWay;

/// The layers whose walls this body passes through, and is not pushed by.
///
/// ```
/// # use wallslide::prelude::*;
/// const WATER: u8 = 1;
/// let shore = (Wall::new([0.0, 0.0], [0.0, 99.0]), WallLayer(WATER));
/// let bullet = (Body::new(2.0), IgnoreLayers::new([WATER]));
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct IgnoreLayers(pub Layers);

impl IgnoreLayers {
    /// These layers. Any above 31 is left out.
    pub fn new(layers: impl IntoIterator<Item = u8>) -> Self {
        Self(layers.into_iter().fold(Layers::NONE, Layers::with))
    }
}

pub fn kind_of(layer: Option<&WallLayer>, is_one_way: bool) -> WallKind {
    WallKind::new(layer.map_or(0, |layer| layer.0), is_one_way)
}

/// Gives an entity's walls this kind.
pub fn set_kind(entity: &mut EntityWorldMut, kind: WallKind) {
    if kind.layer == 0 {
        entity.remove::<WallLayer>();
    } else {
        entity.insert(WallLayer(kind.layer));
    }
    if kind.is_one_way {
        entity.insert(OneWay);
    } else {
        entity.remove::<OneWay>();
    }
}
