//! Every wall in world space, fixed or moving.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use collision::motion::{self, AllWalls, ColliderId, WallGroup};
use collision::{Filtered, OutOfRange, TileWall, Walls};

use super::fixed::FixedWalls;

/// One wall of an entity. In a [`SlideReport`](crate::SlideReport), it can also be another body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct WallRef {
    /// The entity with the walls, or the body.
    pub entity: Entity,
    /// Which of the entity's segments it is, from 0. A tile's wall has 0.
    pub index: usize,
    pub(super) tile: Option<TileWall>,
}

impl WallRef {
    /// The segment of this entity that has this index.
    pub fn new(entity: Entity, index: usize) -> Self {
        Self { entity, index, tile: None }
    }
}

/// Holds the walls of every entity that is not `Disabled`.
#[derive(Resource, Default)]
pub struct WallMap {
    pub fixed: FixedWalls,
    pub moving: motion::MovingWalls,
    /// The index of each entity's group in `moving`. A group past the limits has none.
    groups_of: EntityHashMap<Option<usize>>,
    /// By those indices.
    group_entities: Vec<Entity>,
    is_at_rest: Vec<bool>,
}

impl WallMap {
    #[inline]
    pub fn all(&self) -> AllWalls<'_, FixedWalls> {
        self.moving.with(&self.fixed)
    }

    /// The moving walls that will stay where they are for a while.
    pub fn at_rest(&self) -> impl Walls<Id = ColliderId> {
        let is_at_rest = |group: usize| self.is_at_rest.get(group) == Some(&true);
        Filtered::new(&self.moving, move |id: ColliderId| id.group().is_some_and(is_at_rest))
    }

    pub fn set_at_rest(&mut self, group: usize, is_at_rest: bool) {
        self.is_at_rest.resize(self.is_at_rest.len().max(group + 1), false);
        self.is_at_rest[group] = is_at_rest;
    }

    /// What an id stands for, until the walls next change. `bodies` are the solid ones, if it may be one.
    #[inline]
    pub fn wall_ref(&self, id: ColliderId, bodies: &[Entity]) -> WallRef {
        let found = match id {
            ColliderId::Wall(slot) => {
                self.fixed.slot(slot as usize).map(|slot| (slot.entity, slot.index))
            }
            ColliderId::Tile { grid, wall } => {
                let entity = self.fixed.tiles.entity(grid as usize).unwrap_or(Entity::PLACEHOLDER);
                return WallRef { entity, index: 0, tile: Some(wall) };
            }
            ColliderId::MovingWall { group, wall } => {
                self.group_entity(group as usize).zip(Some(wall))
            }
            ColliderId::Body(index) => bodies.get(index as usize).copied().zip(Some(0)),
        };
        let (entity, index) = found.unwrap_or((Entity::PLACEHOLDER, 0));
        WallRef::new(entity, index as usize)
    }

    pub fn is_solid_side(&self, wall: WallRef) -> bool {
        let moving =
            |group| ColliderId::MovingWall { group: group as u32, wall: wall.index as u32 };
        self.fixed.is_solid_side(wall.entity, wall.index)
            || self
                .group(wall.entity)
                .is_some_and(|group| self.moving.wall_kind(moving(group)).is_solid)
    }

    pub fn group_entity(&self, group: usize) -> Option<Entity> {
        self.group_entities.get(group).copied()
    }

    /// The index of an entity's group of moving walls.
    pub fn group(&self, entity: Entity) -> Option<usize> {
        *self.groups_of.get(&entity)?
    }

    /// Whether the entity has been given a group, within the limits or not.
    pub fn has_group(&self, entity: Entity) -> bool {
        self.groups_of.contains_key(&entity)
    }

    /// Replaces whatever group the entity had.
    pub fn set_group(&mut self, entity: Entity, group: Result<WallGroup, OutOfRange>) {
        self.remove_group(entity);
        let index = group.and_then(|group| self.moving.insert(group));
        match index {
            Ok(index) => {
                self.group_entities.resize(self.group_entities.len().max(index + 1), entity);
                self.group_entities[index] = entity;
            }
            Err(error) => log::warn!("the moving walls {entity} are ignored: {error}"),
        }
        self.groups_of.insert(entity, index.ok());
    }

    pub fn remove_group(&mut self, entity: Entity) {
        if let Some(Some(index)) = self.groups_of.remove(&entity) {
            self.moving.remove(index);
        }
    }
}
