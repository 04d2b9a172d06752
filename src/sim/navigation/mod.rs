//! Bodies that find their own route.

mod journey;
mod query;
mod steer;
mod touch;

use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use collision::{DVec2, Layers};

pub use self::journey::{Journey, restart_journeys};
pub use self::query::RouteQuery;
pub use self::steer::steer_to_destinations;
pub use self::touch::touch_targets;
use super::body::{Body, layers_of};

pub fn plugin(app: &mut App) {
    app.init_resource::<query::Routers>().add_message::<DestinationReached>();
    app.register_type::<(Destination, Journey, ArriveWithin, AvoidLayers)>();
}

/// Sends a body somewhere by the shortest route, or as near as it can get. This writes its
/// [`Intent`](crate::Intent), and [`Journey`] says how it is getting on.
///
/// Bodies with one destination share the search. [`Solid`](crate::Solid) ones go round the solid bodies that stand
/// still, take turns in doors, and step aside for each other, even after they have arrived.
/// [`RouteQuery`] says which walls count.
#[derive(Component, Reflect, MapEntities, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[require(Body, Journey)]
#[component(on_insert = journey::restart, on_remove = journey::stop)]
#[doc(alias = "GoTo", alias = "Chase", alias = "NavAgent")]
pub enum Destination {
    /// Until its centre is there.
    Point(DVec2),
    /// Wherever this entity goes: until it touches a [`Body`], or is at any other's `Transform`. While it touches
    /// that body it sends [`BodyContact`](crate::BodyContact)s, solid or not. While the entity is gone, it waits.
    Entity(#[entities] Entity),
}

impl Destination {
    /// This `Vec2`, `DVec2` or `[f64; 2]`.
    pub fn point(point: impl Into<DVec2>) -> Self {
        Self::Point(point.into())
    }

    pub(super) fn entity(self) -> Option<Entity> {
        if let Self::Entity(entity) = self { Some(entity) } else { None }
    }
}

/// This body has arrived once it is this near to its [`Destination`], with no wall between: for an archer, say.
/// To another body, the distance is that between their outlines.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "stopping_distance")]
pub struct ArriveWithin(pub f64);

/// This body's routes go round the walls on these layers, although they do not block it. So it keeps
/// out of pits and lava, and can still be knocked into them.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AvoidLayers(pub Layers);

impl AvoidLayers {
    /// These layers, as for [`IgnoreLayers::new`](crate::IgnoreLayers::new).
    pub fn new(layers: impl IntoIterator<Item = u8>) -> Self {
        Self(layers_of(layers))
    }
}

/// A body has come to its [`Destination`]. One that chases says so each time that it catches up.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DestinationReached {
    /// The body.
    pub body: Entity,
    /// Where it was going.
    pub destination: Destination,
}
