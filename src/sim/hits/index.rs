//! Keeps the index of bodies up to date.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemChangeTick;
use bevy::prelude::*;
use collision::hits::BodyIndex;

use super::{Hitbox, Projectile};
use crate::sim::body::{Body, CollisionLayers, LastMove, Position};
use crate::sim::spawn_order::SpawnOrder;

#[derive(Resource, Default)]
pub struct BodyMap {
    pub index: BodyIndex<Entity>,
    /// How many bodies it was made from, those past the limits included.
    count: usize,
}

#[derive(QueryData)]
pub struct BodyToIndex {
    entity: Entity,
    order: &'static SpawnOrder,
    position: Ref<'static, Position>,
    last_move: &'static LastMove,
    body: Ref<'static, Body>,
    layers: Option<Ref<'static, CollisionLayers>>,
}

impl BodyMap {
    fn fill(&mut self, bodies: &Query<BodyToIndex>, with_paths: bool) {
        let entries = bodies.iter().map(|item| {
            let layers = item.layers.as_deref().copied().unwrap_or_default().0;
            (*item.order, item.entity, item.position.0, item.last_move, item.body.shape, layers)
        });
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|&(order, ..)| order);
        self.index.clear();
        self.count = entries.len();
        for (_, entity, position, last_move, shape, layers) in entries {
            let path =
                if with_paths { last_move.path.trajectory_to(position) } else { position.into() };
            // The slide warns of one that is past the limits.
            self.index.insert(entity, path, shape, layers).ok();
        }
    }
}

/// After the slide, with the path of each body's move if a projectile or a hitbox may need it.
pub fn index_moved_bodies(
    mut map: ResMut<BodyMap>,
    bodies: Query<BodyToIndex>,
    sweepers: Query<(), Or<(With<Projectile>, With<Hitbox>)>>,
) {
    map.fill(&bodies, !sweepers.is_empty());
}

/// In a sync, if the game has spawned, moved or changed any since.
pub fn index_changed_bodies(
    mut map: ResMut<BodyMap>,
    bodies: Query<BodyToIndex>,
    mut lost_layers: RemovedComponents<CollisionLayers>,
    ticks: SystemChangeTick,
) {
    let indexed = map.last_changed();
    let has_changed = bodies.iter().any(|item| {
        let changes = [item.position.last_changed(), item.body.last_changed()].into_iter();
        let mut changes = changes.chain(item.layers.map(|layers| layers.last_changed()));
        changes.any(|change| change.is_newer_than(indexed, ticks.this_run()))
    });
    let has_lost_layers = lost_layers.read().filter(|&entity| bodies.contains(entity)).count() > 0;
    if has_changed || has_lost_layers || bodies.count() != map.count {
        map.fill(&bodies, false);
    }
}
