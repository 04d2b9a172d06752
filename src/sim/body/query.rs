//! Asking about bodies.

use bevy::ecs::query::QueryFilter;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::motion::{BodyHit, bodies_in_circle, cast_at_bodies};
use collision::{DVec2, OutOfRange, Shape};

use super::{Body, Position, Solid};

/// The [`Solid`] bodies or, with another filter, any that you choose. Each question tests them all.
#[derive(SystemParam)]
pub struct BodyQuery<'w, 's, F: QueryFilter + 'static = With<Solid>> {
    bodies: Query<'w, 's, (Entity, &'static Position, &'static Body), F>,
}

impl<F: QueryFilter> BodyQuery<'_, '_, F> {
    /// The bodies that overlap a circle.
    pub fn in_circle(
        &self,
        centre: impl Into<DVec2>,
        radius: f64,
    ) -> Result<Vec<Entity>, OutOfRange> {
        Ok(bodies_in_circle(self.shapes(), centre.into(), radius)?.collect())
    }

    /// The first body that stops a circle moving from `from` by `by`. With no radius, that is a ray. One that
    /// is centred at `from`, as the shooter is, does not. Walls do not either: ask
    /// [`WallQuery`](crate::WallQuery), and take the nearer hit.
    pub fn cast_circle(
        &self,
        from: impl Into<DVec2>,
        radius: f64,
        by: impl Into<DVec2>,
    ) -> Result<Option<BodyHit<Entity>>, OutOfRange> {
        cast_at_bodies(self.shapes(), from.into(), radius, by.into())
    }

    fn shapes(&self) -> impl Iterator<Item = (Entity, DVec2, Shape)> {
        self.bodies.iter().map(|(entity, position, body)| (entity, position.0, body.shape))
    }
}
