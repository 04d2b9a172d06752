//! The `Wall` component, and the index that observers keep in step with it.

mod query;

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use collision::{DVec2, Segment, WallIndex};

pub use self::query::{WallQuery, WallReader};

pub fn plugin(app: &mut App) {
    app.add_observer(index_wall)
        .add_observer(forget_wall::<Discard, Wall>)
        .add_observer(forget_wall::<Add, Disabled>)
        .add_observer(index_enabled_wall);
    // Walls may have been spawned before the plugin was added.
    let world = app.world_mut();
    let mut map = WallMap::default();
    for (entity, wall) in world.query::<(Entity, &Wall)>().iter(world) {
        map.insert(entity, *wall);
    }
    world.insert_resource(map);
}

/// A wall, in world space. It blocks from both sides, and one with no length is a post.
///
/// To move a wall, insert a new one on the same entity. A `Disabled` one does not block, nor does
/// one with a disabling component of your own. One past the limits is ignored, with a warning.
#[derive(Component, Clone, Copy, Debug, PartialEq, Deref)]
#[component(immutable)]
pub struct Wall(pub Segment);

impl Wall {
    /// The wall from `a` to `b`, each a `Vec2`, `DVec2` or `[f64; 2]`.
    pub fn new(a: impl Into<DVec2>, b: impl Into<DVec2>) -> Self {
        Self(Segment::new(a, b))
    }
}

/// The index of all walls that are not `Disabled`, and the entity in each of its slots.
#[derive(Resource, Default)]
pub struct WallMap {
    pub index: WallIndex,
    entities: Vec<Option<Entity>>,
    /// A wall past the limits has no slot.
    slots: EntityHashMap<Option<usize>>,
}

impl WallMap {
    #[inline]
    pub fn entity(&self, slot: usize) -> Option<Entity> {
        *self.entities.get(slot)?
    }

    /// How many entities have a `Wall` and are not `Disabled`.
    pub fn entity_count(&self) -> usize {
        self.slots.len()
    }

    fn insert(&mut self, entity: Entity, wall: Wall) {
        let slot = self.index.insert(wall.0);
        match slot {
            Ok(slot) => {
                self.entities.resize(self.entities.len().max(slot + 1), None);
                self.entities[slot] = Some(entity);
            }
            Err(error) => log::warn!("wall {entity} is ignored: {error}"),
        }
        self.slots.insert(entity, slot.ok());
    }

    fn remove(&mut self, entity: Entity) {
        if let Some(Some(slot)) = self.slots.remove(&entity) {
            self.index.remove(slot);
            self.entities[slot] = None;
        }
    }
}

pub fn settle_index(mut map: ResMut<WallMap>) {
    map.index.settle();
}

/// Reads the world and not a query, which would miss a wall that a game's own component disables.
fn index_wall(inserted: On<Insert, Wall>, mut world: DeferredWorld) {
    let entity = world.entity(inserted.entity);
    if let Some(&wall) = entity.get::<Wall>()
        && !entity.contains::<Disabled>()
    {
        world.resource_mut::<WallMap>().insert(inserted.entity, wall);
    }
}

/// Waits until the component has gone, since this is also told of a disabled wall being despawned.
fn index_enabled_wall(enabled: On<Remove, Disabled>, mut commands: Commands) {
    let entity = enabled.entity;
    commands.queue(move |world: &mut World| {
        if let Some(&wall) = world.get::<Wall>(entity) {
            world.entity_mut(entity).insert(wall);
        }
    });
}

fn forget_wall<E: EntityEvent, C: Component>(gone: On<E, C>, mut map: ResMut<WallMap>) {
    map.remove(gone.event_target());
}
