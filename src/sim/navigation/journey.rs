//! What a body with a destination remembers, and tells the game.

use bevy::ecs::entity::MapEntities;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use collision::OutOfRange;
use route::{Progress, Traveller, Way};

use super::Destination;
use crate::sim::body::Intent;

/// How a body with a [`Destination`] is getting on.
#[derive(Component, Reflect, MapEntities, Clone, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Journey {
    /// The one that the rest is about.
    #[entities]
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) destination: Option<Destination>,
    #[reflect(ignore, clone)]
    pub(crate) traveller: Traveller,
    pub(crate) progress: Progress,
    pub(crate) remaining: f64,
    #[entities]
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) blocked_by: Option<Entity>,
    #[reflect(ignore, clone)]
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) error: Option<OutOfRange>,
}

impl Journey {
    /// Whether it is on its way, there, held up, or as near as it can get.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// The door or the body in its way, while it is [`Blocked`](Progress::Blocked) or [`Queued`](Progress::Queued).
    pub fn blocked_by(&self) -> Option<Entity> {
        self.blocked_by
    }

    /// The distance still to go along its route.
    pub fn remaining(&self) -> f64 {
        self.remaining
    }

    /// The route that it is following, from where it last looked for one.
    pub fn way(&self) -> Option<&Way> {
        self.traveller.follower.way()
    }

    /// Why no route can be looked for, if a number or the level is past a limit. That is logged too, once.
    pub fn error(&self) -> Option<OutOfRange> {
        self.error
    }

    /// Forgets what it said of the last destination. The traveller sees the change by itself.
    pub(crate) fn set_destination(&mut self, destination: Option<Destination>) {
        if self.destination != destination {
            let (traveller, error) = (std::mem::take(&mut self.traveller), self.error);
            *self = Self { destination, traveller, error, ..default() };
        }
    }
}

/// For destinations that were changed in place, which no hook sees.
pub fn restart_journeys(mut bodies: Query<(&Destination, &mut Journey), Changed<Destination>>) {
    for (&destination, mut journey) in &mut bodies {
        journey.bypass_change_detection().set_destination(Some(destination));
    }
}

pub fn restart(mut world: DeferredWorld, context: HookContext) {
    let destination = world.get(context.entity).copied();
    if let Some(mut journey) = world.get_mut::<Journey>(context.entity) {
        journey.bypass_change_detection().set_destination(destination);
    }
}

/// Stops the body, unless the game has written its intent since it was last steered.
pub fn stop(mut world: DeferredWorld, context: HookContext) {
    let now = world.read_change_tick();
    let Some(mut journey) = world.get_mut::<Journey>(context.entity) else { return };
    let steered = journey.last_changed();
    *journey = default();
    if let Some(mut intent) = world.get_mut::<Intent>(context.entity)
        && !intent.last_changed().is_newer_than(steered, now)
    {
        intent.direction = Vec2::ZERO;
    }
}
