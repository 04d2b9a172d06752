//! A chaser stops as it touches its target, so the slide has no contact to report. This reports it.

use bevy::prelude::*;
use collision::{Contact, DVec2, cast_ray, ignoring};

use super::Destination;
use crate::sim::body::{Body, CollisionFilter, Motion, Position};
use crate::sim::slide::{Impact, Impacts};
use crate::sim::spawn_order::SpawnOrder;
use crate::sim::walls::WallMap;

/// Bodies within this many radii of each other touch. It is more than arriving leaves.
const TOUCHING: f64 = 2e-3;

pub fn touch_targets(
    map: Res<WallMap>,
    chasers: Query<(Entity, &SpawnOrder, &Destination, &Position, &Body, &Motion, CollisionFilter)>,
    targets: Query<(&Position, &Body)>,
    mut impacts: ResMut<Impacts>,
) {
    let mut reported: Vec<_> = impacts
        .iter()
        .filter(|impact| impact.is_on_body)
        .map(|impact| (impact.body, impact.contact.wall))
        .collect();
    reported.sort_unstable();
    for (entity, &order, destination, position, body, motion, filter) in &chasers {
        let Some(target) = destination.entity().filter(|&target| target != entity) else {
            continue;
        };
        let Ok((target_position, target_body)) = targets.get(target) else { continue };
        let offset = position.0 - target_position.0;
        let both = body.shape.plus(target_body.shape);
        let is_in_view = || {
            cast_ray(&ignoring(&map.all(), filter.ignored_layers()), position.0, -offset)
                == Ok(None)
        };
        if both.distance_to_point(offset) <= TOUCHING * body.radius()
            && reported.binary_search(&(entity, target)).is_err()
            && is_in_view()
        {
            let normal = both.normal_at(offset).unwrap_or(-motion.facing);
            let facing_side = position.0 - body.shape.outline_point(normal);
            // On a flat side, the point is where the two lie along each other.
            let along = (-offset).clamp(-body.shape.core(), body.shape.core());
            let point = facing_side + DVec2::select(normal.cmpeq(DVec2::ZERO), along, DVec2::ZERO);
            impacts.push(Impact {
                body: entity,
                order,
                contact: Contact::new(target, point, normal),
                is_on_body: true,
                tile: None,
                speed: (-motion.achieved_velocity.dot(normal)).max(0.0),
            });
        }
    }
}
