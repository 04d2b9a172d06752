//! The components that say what a body collides with.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use collision::Layers;
use collision::motion::Solidity;

use super::Body;

/// This body stops other solid bodies, and they stop it. They cannot move it unless it is [`Pushable`].
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[require(Body)]
pub struct Solid;

/// This body is [`Solid`], and other solid bodies push it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[require(Solid)]
pub struct Pushable;

/// The layers whose walls this body passes through, and is not pushed by.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct IgnoreLayers(pub Layers);

impl IgnoreLayers {
    /// These layers, each from 0 to 31. Any other is logged as an error, and left out. To handle that
    /// error yourself, use [`Layers::of`].
    pub fn new(layers: impl IntoIterator<Item = u8>) -> Self {
        let mut ignored = Layers::NONE;
        for layer in layers {
            match Layers::of([layer]) {
                Ok(_) => ignored = ignored.with(layer),
                Err(error) => log::error!("IgnoreLayers::new: {error}"),
            }
        }
        Self(ignored)
    }
}

/// [`MovingWalls`](crate::MovingWalls) neither wait for this body nor sweep it along, so a bullet cannot
/// hold a door. They still stop its own moves, and it steps out of one that it finds itself in.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct IgnoredByMovingWalls;

#[derive(QueryData)]
pub struct CollisionFilter {
    ignores: Option<&'static IgnoreLayers>,
    is_solid: Has<Solid>,
    is_pushable: Has<Pushable>,
}

impl CollisionFilterItem<'_, '_> {
    #[inline]
    pub fn ignored_layers(&self) -> Layers {
        self.ignores.map_or(Layers::NONE, |ignores| ignores.0)
    }

    #[inline]
    pub fn solidity(&self) -> Solidity {
        match (self.is_solid, self.is_pushable) {
            (false, _) => Solidity::Ghost,
            (true, false) => Solidity::Firm,
            (true, true) => Solidity::Pushable,
        }
    }
}
