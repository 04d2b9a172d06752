//! Everything that one tick passes to the next, for rollback, rewinding and saved games.

mod body;
mod hitbox;
mod journey;
mod moving_walls;
mod setting;
mod setup;

use std::collections::HashMap;
use std::hash::Hash;

use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;

pub use self::body::{BodyState, TouchKind};
pub use self::hitbox::HitboxState;
pub use self::journey::JourneyState;
pub use self::moving_walls::{DriverState, MovingWallsState};
pub use self::setup::Setup;
use super::body::apply_late_writes;
use super::control::forget_dashes;
use super::hits::{Hitbox, Projectile};
use super::levels::{Plate, WanderClock};
use super::navigation::Destination;
use super::schedule::SyncWorld;
use super::spawn_order::{SpawnCount, SpawnOrder};
use super::walls::{TileWalls, Wall, WallShape};

/// Bodies, walls, tiles, zones, projectiles and hitboxes, between two ticks. Go back to it and run the ticks
/// again, and every bit is the same.
///
/// [`restore`](Self::restore) puts it back on the entities that it was taken from. For a saved game, give it
/// ids that can be written with [`map_ids`](Self::map_ids), and [`spawn`](Self::spawn) it on loading.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Snapshot<Id = Entity> {
    /// What each entity is. The other lists hold what ticks change.
    pub setups: Vec<Setup<Id>>,
    /// Each body.
    pub bodies: Vec<BodyState<Id>>,
    /// Each entity with [`MovingWalls`](crate::MovingWalls).
    pub moving_walls: Vec<MovingWallsState<Id>>,
    /// Each [`Projectile`], with its id.
    pub projectiles: Vec<(Id, collision::hits::Projectile<Id>)>,
    /// Each [`Hitbox`].
    pub hitboxes: Vec<HitboxState<Id>>,
    /// Each [`Plate`], and whether it is down.
    pub plates: Vec<(Id, bool)>,
    /// The seconds by which a level's wanderers turn and its turrets fire.
    pub wander_clock: f64,
    /// The highest [`SpawnOrder`] so far, if there are setups.
    spawn_count: Option<u64>,
}

impl<Id> Default for Snapshot<Id> {
    fn default() -> Self {
        let (
            setups,
            bodies,
            moving_walls,
            projectiles,
            hitboxes,
            plates,
            wander_clock,
            spawn_count,
        ) = default();
        Self {
            setups,
            bodies,
            moving_walls,
            projectiles,
            hitboxes,
            plates,
            wander_clock,
            spawn_count,
        }
    }
}

type InSnapshot = Or<(With<SpawnOrder>, With<Wall>, With<WallShape>, With<TileWalls>)>;

impl Snapshot {
    /// Of every such entity, with its ancestors and the target of its [`Destination`].
    pub fn take(world: &mut World) -> Self {
        // This fails only in a world that lacks the plugin.
        world.run_system_cached(apply_late_writes).ok();
        let mut query = world.query_filtered::<Entity, (InSnapshot, Allow<Disabled>)>();
        let mut unvisited: Vec<_> = query.iter(world).collect();
        let mut found = EntityHashSet::new();
        while let Some(entity) = unvisited.pop() {
            if found.insert(entity) {
                unvisited.extend(world.get(entity).map(ChildOf::parent));
                unvisited.extend(world.get(entity).copied().and_then(Destination::entity));
            }
        }
        let mut entities: Vec<_> = found.into_iter().collect();
        entities
            .sort_by_cached_key(|&entity| (world.get::<SpawnOrder>(entity), entity.index_u32()));
        Self::of(world, entities)
    }

    /// Of these entities alone.
    pub fn of(world: &World, entities: impl IntoIterator<Item = Entity>) -> Self {
        let entities: Vec<_> = entities.into_iter().collect();
        let existing = entities.iter().filter_map(|&entity| world.get_entity(entity).ok());
        Self {
            setups: existing.map(Setup::of).collect(),
            spawn_count: world.get_resource::<SpawnCount>().map(|count| count.0),
            ..Self::without_setups(world, entities)
        }
    }

    /// Of what ticks change in these entities. It is much smaller, and restoring it leaves their shapes, walls
    /// and destinations as they are.
    pub fn without_setups(world: &World, entities: impl IntoIterator<Item = Entity>) -> Self {
        let wander_clock = world.get_resource::<WanderClock>().map_or(0.0, |clock| clock.0);
        let mut snapshot = Self { wander_clock, ..default() };
        for entity in entities.into_iter().filter_map(|entity| world.get_entity(entity).ok()) {
            let projectile = entity.get::<Projectile>().map(|shot| (entity.id(), shot.0.clone()));
            snapshot.bodies.extend(BodyState::of(entity, world.read_change_tick()));
            snapshot.moving_walls.extend(MovingWallsState::of(entity));
            snapshot.projectiles.extend(projectile);
            snapshot.hitboxes.extend(HitboxState::of(entity));
            snapshot.plates.extend(entity.get::<Plate>().map(|plate| (entity.id(), plate.is_down)));
        }
        snapshot
    }

    /// Puts each entity back as it was. It passes over any that no longer exists, and leaves newer ones alone.
    pub fn restore(&self, world: &mut World) {
        self.restore_setups(world);
        world.insert_resource(WanderClock(self.wander_clock));
        for_each(world, &self.bodies, |state| state.id, BodyState::restore);
        for_each(world, &self.moving_walls, |state| state.id, MovingWallsState::restore);
        for_each(world, &self.hitboxes, |state| state.id, HitboxState::restore);
        for_each(
            world,
            &self.projectiles,
            |&(id, _)| id,
            |(_, projectile), mut entity| {
                entity.insert(Projectile(projectile.clone()));
            },
        );
        for &(entity, is_down) in &self.plates {
            if let Some(mut plate) = world.get_mut::<Plate>(entity) {
                plate.is_down = is_down;
            }
        }
        // These fail only in a world that lacks the plugin, or within a sync.
        world.run_system_cached(forget_dashes).ok();
        world.try_run_schedule(SyncWorld).ok();
    }

    fn restore_setups(&self, world: &mut World) {
        let projectiles: EntityHashSet = self.projectiles.iter().map(|&(id, _)| id).collect();
        let hitboxes: EntityHashSet = self.hitboxes.iter().map(|state| state.id).collect();
        for_each(
            world,
            &self.setups,
            |setup| setup.id,
            |setup, mut entity| {
                setup.leave_wrong_parent(&mut entity);
                if !projectiles.contains(&setup.id) {
                    entity.remove::<Projectile>();
                }
                if !hitboxes.contains(&setup.id) {
                    entity.remove::<Hitbox>();
                }
            },
        );
        for_each(
            world,
            &self.setups,
            |setup| setup.id,
            |setup, mut entity| setup.restore(&mut entity),
        );
        if let Some(count) = self.spawn_count {
            world.insert_resource(SpawnCount(count));
        }
    }
}

/// Visits each state whose entity exists.
fn for_each<T>(
    world: &mut World,
    states: &[T],
    id_of: impl Fn(&T) -> Entity,
    visit: impl Fn(&T, EntityWorldMut),
) {
    for state in states {
        if let Ok(entity) = world.get_entity_mut(id_of(state)) {
            visit(state, entity);
        }
    }
}

impl<Id: Copy> Snapshot<Id> {
    /// The same state under other ids. Whatever `rename` has no id for is left out.
    pub fn map_ids<New>(&self, rename: impl Fn(Id) -> Option<New>) -> Snapshot<New> {
        let moving_walls = self.moving_walls.iter().filter_map(|state| {
            Some(MovingWallsState { id: rename(state.id)?, driver: state.driver })
        });
        let projectiles = self
            .projectiles
            .iter()
            .filter_map(|(id, shot)| Some((rename(*id)?, shot.map_ids(&rename))));
        Snapshot {
            setups: self.setups.iter().filter_map(|setup| setup.map_ids(&rename)).collect(),
            bodies: self.bodies.iter().filter_map(|body| body.map_ids(&rename)).collect(),
            moving_walls: moving_walls.collect(),
            projectiles: projectiles.collect(),
            hitboxes: self.hitboxes.iter().filter_map(|state| state.map_ids(&rename)).collect(),
            plates: self
                .plates
                .iter()
                .filter_map(|&(id, is_down)| Some((rename(id)?, is_down)))
                .collect(),
            wander_clock: self.wander_clock,
            spawn_count: self.spawn_count,
        }
    }

    /// Spawns it all afresh. It returns the new entity of each id, so that you can add your own components.
    pub fn spawn(&self, world: &mut World) -> HashMap<Id, Entity>
    where
        Id: Eq + Hash,
    {
        let entities: HashMap<_, _> =
            self.setups.iter().map(|setup| (setup.id, world.spawn_empty().id())).collect();
        // What was gone when the snapshot was taken, such as a chaser's target, stays gone.
        let entity_of = |id| entities.get(&id).copied().or(Some(Entity::PLACEHOLDER));
        let mut snapshot = self.map_ids(entity_of);
        let earlier_count = world.get_resource::<SpawnCount>().map(|count| count.0);
        snapshot.spawn_count = snapshot.spawn_count.max(earlier_count);
        snapshot.restore(world);
        entities
    }
}
