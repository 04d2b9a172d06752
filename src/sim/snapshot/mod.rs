//! Everything that one tick passes to the next, for rollback, rewinding and saved games.

mod body;
mod hitbox;
mod journey;
mod moving_walls;

use bevy::prelude::*;

pub use self::body::{BodySettings, BodyState, TouchKind};
pub use self::hitbox::HitboxState;
pub use self::journey::JourneyState;
pub use self::moving_walls::{DriverState, MovingWallsState};
use super::body::Body;
use super::hits::{Hitbox, Projectile};
use super::levels::WanderClock;
use super::walls::MovingWalls;

/// The state of bodies, moving walls, projectiles and hitboxes between two ticks. Restore it and run the ticks again, and every
/// bit is the same.
///
/// It neither spawns nor despawns, and has no fixed walls or zones: those are the game's to put back.
/// To keep it past its entities, as in a file, give it ids of your own with [`map_ids`](Self::map_ids).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Snapshot<Id = Entity> {
    /// Each body.
    pub bodies: Vec<BodyState<Id>>,
    /// Each entity with [`MovingWalls`].
    pub moving_walls: Vec<MovingWallsState<Id>>,
    /// Each [`Projectile`], with its id.
    pub projectiles: Vec<(Id, collision::hits::Projectile<Id>)>,
    /// Each [`Hitbox`].
    pub hitboxes: Vec<HitboxState<Id>>,
    /// The seconds by which a level's wanderers turn.
    pub wander_clock: f64,
}

impl<Id> Default for Snapshot<Id> {
    fn default() -> Self {
        let (bodies, moving_walls, projectiles, hitboxes) = default();
        Self { bodies, moving_walls, projectiles, hitboxes, wander_clock: 0.0 }
    }
}

impl Snapshot {
    /// Of every such entity.
    pub fn take(world: &mut World) -> Self {
        let mut query = world.query_filtered::<Entity, Or<(With<Body>, With<MovingWalls>, With<Projectile>, With<Hitbox>)>>();
        let mut entities: Vec<_> = query.iter(world).collect();
        entities.sort_by_key(|entity| entity.index_u32());
        Self::of(world, entities)
    }

    /// Of these entities alone.
    pub fn of(world: &World, entities: impl IntoIterator<Item = Entity>) -> Self {
        let wander_clock = world.get_resource::<WanderClock>().map_or(0.0, |clock| clock.0);
        let mut snapshot = Self { wander_clock, ..default() };
        for entity in entities.into_iter().filter_map(|entity| world.get_entity(entity).ok()) {
            snapshot.bodies.extend(BodyState::of(entity));
            snapshot.moving_walls.extend(MovingWallsState::of(entity));
            snapshot
                .projectiles
                .extend(entity.get::<Projectile>().map(|shot| (entity.id(), shot.0.clone())));
            snapshot.hitboxes.extend(HitboxState::of(entity));
        }
        snapshot
    }

    /// Puts each entity back as it was. Any that no longer exists is passed over.
    pub fn restore(&self, world: &mut World) {
        world.insert_resource(WanderClock(self.wander_clock));
        for state in &self.bodies {
            if let Ok(entity) = world.get_entity_mut(state.id) {
                state.restore(entity);
            }
        }
        for state in &self.moving_walls {
            if let Ok(entity) = world.get_entity_mut(state.id) {
                state.restore(entity);
            }
        }
        for (id, projectile) in &self.projectiles {
            if let Ok(mut entity) = world.get_entity_mut(*id) {
                entity.insert(Projectile(projectile.clone()));
            }
        }
        for state in &self.hitboxes {
            if let Ok(entity) = world.get_entity_mut(state.id) {
                state.restore(entity);
            }
        }
    }
}

impl<Id: Copy> Snapshot<Id> {
    /// The same state under other ids. Whatever `rename` has no id for is left out.
    pub fn map_ids<New>(&self, rename: impl Fn(Id) -> Option<New>) -> Snapshot<New> {
        let moving_walls = self.moving_walls.iter().filter_map(|state| {
            Some(MovingWallsState { id: rename(state.id)?, driver: state.driver })
        });
        Snapshot {
            bodies: self.bodies.iter().filter_map(|body| body.map_ids(&rename)).collect(),
            moving_walls: moving_walls.collect(),
            projectiles: self
                .projectiles
                .iter()
                .filter_map(|(id, shot)| Some((rename(*id)?, shot.map_ids(&rename))))
                .collect(),
            hitboxes: self.hitboxes.iter().filter_map(|state| state.map_ids(&rename)).collect(),
            wander_clock: self.wander_clock,
        }
    }
}
