//! Bodies that find their own route.

mod query;
mod steer;

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use collision::DVec2;
use route::{Follower, Progress, Way};

pub use self::query::RouteQuery;
pub use self::steer::steer_to_destinations;
use super::body::{Body, Intent};

pub fn plugin(app: &mut App) {
    app.init_resource::<query::Routers>().add_message::<DestinationReached>();
    app.register_type::<(Destination, Journey)>();
}

/// Sends a body somewhere by the shortest route, or as near as it can get. This writes its [`Intent`].
///
/// Bodies with one destination share the search. [`Solid`](crate::Solid) ones go round other solid bodies,
/// and take turns in doors. [`RouteQuery`] says which walls count.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[require(Body, Journey)]
#[component(on_remove = stop)]
#[doc(alias = "GoTo", alias = "Chase", alias = "NavAgent")]
pub enum Destination {
    /// Until its centre is there.
    Point(DVec2),
    /// Wherever this entity goes: until it touches a [`Body`], or is at any other's `GlobalTransform`. While
    /// the entity is gone, it waits.
    Entity(#[entities] Entity),
}

impl Destination {
    /// This `Vec2`, `DVec2` or `[f64; 2]`.
    pub fn point(point: impl Into<DVec2>) -> Self {
        Self::Point(point.into())
    }
}

/// How a body with a [`Destination`] is getting on.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Journey {
    pub(crate) follower: Follower,
    pub(crate) progress: Progress,
    pub(crate) remaining: f64,
}

impl Journey {
    /// Whether it is on its way, there, or as near as it can get.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// The distance still to go along its route.
    pub fn remaining(&self) -> f64 {
        self.remaining
    }

    /// The route that it is following, from where it last looked for one.
    pub fn way(&self) -> Option<&Way> {
        self.follower.way()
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

fn stop(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut intent) = world.get_mut::<Intent>(context.entity) {
        intent.direction = Vec2::ZERO;
    }
    if let Some(mut journey) = world.get_mut::<Journey>(context.entity) {
        *journey = default();
    }
}
