//! Keeps the index of bodies up to date.

use bevy::ecs::system::SystemChangeTick;
use bevy::prelude::*;
use collision::hits::{BodyIndex, Trajectory};

use super::{Hitbox, Projectile};
use crate::sim::body::{Body, CollisionLayers, LastMove, Position};

#[derive(Resource, Default)]
pub struct BodyMap {
    pub index: BodyIndex<Entity>,
    /// How many bodies it was made from, those past the limits included.
    count: usize,
}

impl BodyMap {
    fn fill<'a>(
        &mut self,
        bodies: impl Iterator<Item = (Entity, Trajectory, &'a Body, Option<&'a CollisionLayers>)>,
    ) {
        self.index.clear();
        self.count = 0;
        for (entity, trajectory, body, layers) in bodies {
            // The slide warns of one that is past the limits.
            self.index
                .insert(entity, trajectory, body.shape, layers.copied().unwrap_or_default().0)
                .ok();
            self.count += 1;
        }
    }
}

/// After the slide, with the path of each body's move if a projectile or a hitbox may need it.
pub fn index_moved_bodies(
    mut map: ResMut<BodyMap>,
    bodies: Query<(Entity, &Position, &LastMove, &Body, Option<&CollisionLayers>)>,
    sweepers: Query<(), Or<(With<Projectile>, With<Hitbox>)>>,
) {
    let needs_paths = !sweepers.is_empty();
    map.fill(bodies.iter().map(|(entity, position, last_move, body, layers)| {
        let path =
            if needs_paths { last_move.path.trajectory_to(position.0) } else { position.0.into() };
        (entity, path, body, layers)
    }));
}

/// In a sync, if the game has spawned, moved or changed any since.
pub fn index_changed_bodies(
    mut map: ResMut<BodyMap>,
    bodies: Query<(Entity, Ref<Position>, Ref<Body>, Option<Ref<CollisionLayers>>)>,
    ticks: SystemChangeTick,
) {
    let indexed = map.last_changed();
    let has_changed = bodies.iter().any(|(_, position, body, layers)| {
        let changes = [position.last_changed(), body.last_changed()].into_iter();
        let mut changes = changes.chain(layers.map(|layers| layers.last_changed()));
        changes.any(|change| change.is_newer_than(indexed, ticks.this_run()))
    });
    if has_changed || bodies.count() != map.count {
        map.fill(bodies.iter().map(|(entity, position, body, layers)| {
            (entity, position.0.into(), body.into_inner(), layers.map(Ref::into_inner))
        }));
    }
}
