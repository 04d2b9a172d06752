//! The components that say what a body collides with.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use collision::motion::Solidity;
use collision::{LayerFilter, Layers};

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

/// The layers that this body, zone, hitbox or projectile is on, and its mask: those that it meets.
///
/// Two things meet if each is on a layer in the other's mask. A wall is on its [`WallLayer`](crate::WallLayer), and has no
/// mask. Without this component, a thing is on layer 0 and meets everything.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "CollisionGroups")]
pub struct CollisionLayers(pub LayerFilter);

impl CollisionLayers {
    /// On these layers, and meeting those. Each is as for [`IgnoreLayers::new`].
    pub fn new(
        memberships: impl IntoIterator<Item = u8>,
        mask: impl IntoIterator<Item = u8>,
    ) -> Self {
        Self(LayerFilter { memberships: layers_of(memberships), mask: layers_of(mask) })
    }

    /// On these layers, and meeting everything.
    pub fn on(memberships: impl IntoIterator<Item = u8>) -> Self {
        Self::new(memberships, Layers::ALL.iter())
    }
}

/// The layers whose walls this body, hitbox or projectile passes through, whatever its [`CollisionLayers`] are.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct IgnoreLayers(pub Layers);

impl IgnoreLayers {
    /// These layers, each from 0 to 31. Any other is logged as an error, and left out. To handle that
    /// error yourself, use [`Layers::of`].
    pub fn new(layers: impl IntoIterator<Item = u8>) -> Self {
        Self(layers_of(layers))
    }
}

pub fn layers_of(layers: impl IntoIterator<Item = u8>) -> Layers {
    let mut set = Layers::NONE;
    for layer in layers {
        match Layers::of([layer]) {
            Ok(_) => set = set.with(layer),
            Err(error) => log::error!("a layer is left out: {error}"),
        }
    }
    set
}

/// [`MovingWalls`](crate::MovingWalls) neither wait for this body nor sweep it along, so it cannot
/// hold a door. They still stop its own moves, and it steps out of one that it finds itself in.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct IgnoredByMovingWalls;

#[derive(QueryData)]
pub struct CollisionFilter {
    layers: Option<&'static CollisionLayers>,
    ignores: Option<&'static IgnoreLayers>,
    is_solid: Has<Solid>,
    is_pushable: Has<Pushable>,
}

impl CollisionFilterItem<'_, '_> {
    #[inline]
    pub fn layers(&self) -> LayerFilter {
        self.layers.copied().unwrap_or_default().0
    }

    /// The layers whose walls it passes through.
    #[inline]
    pub fn ignored_layers(&self) -> Layers {
        self.ignores.map_or(Layers::NONE, |ignores| ignores.0) | !self.layers().mask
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
