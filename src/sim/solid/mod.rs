//! Bodies that are solid to each other.

mod query;

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use collision::motion::{self, Crowd, Solidity};
use collision::{DVec2, Mover};

pub use self::query::BodyQuery;
use super::body::Body;
use super::contacts::Touching;
use super::walls::{IgnoreLayers, WallMap};

pub fn plugin(app: &mut App) {
    app.init_resource::<Solids>().register_type::<(Solid, Pushable)>();
}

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

/// The solid bodies of the last tick, and how they moved.
#[derive(Resource, Default)]
pub struct Solids {
    /// In the order that reports number them.
    pub entities: Vec<Entity>,
    pub circles: Vec<motion::Body>,
    pub crowd: Crowd,
}

/// The components that say what a body meets.
#[derive(QueryData)]
pub struct Build {
    ignores: Option<&'static IgnoreLayers>,
    is_solid: Has<Solid>,
    is_pushable: Has<Pushable>,
}

impl BuildItem<'_, '_> {
    /// Whether it passes through any wall.
    #[inline]
    pub fn passes_some_walls(&self, touching: &Touching, map: &WallMap) -> bool {
        self.ignores.is_some() || (!map.moving.is_empty() && !touching.crushers.is_empty())
    }

    /// The body as [`collision`] takes it, at rest.
    #[inline]
    pub fn circle(
        &self,
        mover: Mover,
        position: DVec2,
        touching: &Touching,
        map: &WallMap,
    ) -> motion::Body {
        let mut circle = motion::Body::new(position, mover.radius());
        circle.mover = mover;
        circle.ignores = self.ignores.copied().unwrap_or_default().0;
        circle.crushed_by.extend(touching.crushers.iter().filter_map(|&wall| map.group(wall)));
        circle.solidity = match (self.is_solid, self.is_pushable) {
            (false, _) => Solidity::Ghost,
            (true, false) => Solidity::Firm,
            (true, true) => Solidity::Pushable,
        };
        circle
    }
}
