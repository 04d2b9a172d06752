//! Wall components, and the index that observers keep in step with them.

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::{Bounds, DVec2, Segment, Sweep, WallIndex, Walls};

use super::WallslideSystems;

pub fn plugin(app: &mut App) {
    app.init_resource::<WallMap>()
        .add_observer(index_wall)
        .add_observer(forget_wall::<Discard, Wall>)
        .add_observer(forget_wall::<Add, Disabled>)
        .add_observer(index_enabled_wall);
    let settle = |mut map: ResMut<WallMap>| map.index.settle();
    app.add_systems(FixedUpdate, settle.in_set(WallslideSystems::Move));
    let world = app.world_mut();
    let earlier: Vec<_> = world
        .query::<(Entity, &Wall)>()
        .iter(world)
        .map(|(entity, wall)| (entity, *wall))
        .collect();
    for (entity, wall) in earlier {
        world.resource_mut::<WallMap>().insert(entity, wall);
    }
}

/// A wall, in world space. It blocks from both sides, and one with no length is a post.
///
/// To move a wall, insert a new one on the same entity. A `Disabled` one does not block. One past
/// the limits is ignored, with a warning.
#[derive(Component, Clone, Copy, Debug, PartialEq, Deref)]
#[component(immutable)]
pub struct Wall(pub Segment);

impl Wall {
    /// The wall from `a` to `b`, each a `Vec2`, `DVec2` or `[f64; 2]`.
    pub fn new(a: impl Into<DVec2>, b: impl Into<DVec2>) -> Self {
        Self(Segment::new(a, b))
    }
}

/// The index of all walls, and the entity behind each of its numbers.
#[derive(Resource, Default)]
pub struct WallMap {
    pub index: WallIndex,
    entities: Vec<Entity>,
    numbers: EntityHashMap<usize>,
}

impl WallMap {
    #[inline]
    pub fn entity(&self, number: usize) -> Option<Entity> {
        self.entities.get(number).copied().filter(|&entity| entity != Entity::PLACEHOLDER)
    }

    fn insert(&mut self, entity: Entity, wall: Wall) {
        match self.index.insert(wall.0) {
            Ok(number) => {
                self.entities.resize(self.entities.len().max(number + 1), Entity::PLACEHOLDER);
                self.entities[number] = entity;
                self.numbers.insert(entity, number);
            }
            Err(error) => log::warn!("wall {entity} is ignored: {error}"),
        }
    }
}

fn index_wall(inserted: On<Insert, Wall>, walls: Query<&Wall>, mut map: ResMut<WallMap>) {
    if let Ok(wall) = walls.get(inserted.entity) {
        map.insert(inserted.entity, *wall);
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
    if let Some(number) = map.numbers.remove(&gone.event_target()) {
        map.index.remove(number);
        map.entities[number] = Entity::PLACEHOLDER;
    }
}

/// All the [`Wall`]s, for any function of [`collision`].
///
/// ```
/// use bevy::prelude::*;
/// use wallslide::{Position, WallQuery, collision::cast_ray};
///
/// fn look_at_the_origin(walls: WallQuery, guards: Query<&Position>) -> Result {
///     for guard in &guards {
///         let in_the_way = cast_ray(&walls, guard.0, -guard.0)?;
///         println!("{:?}", in_the_way.and_then(|hit| walls.entity(hit.wall)));
///     }
///     Ok(())
/// }
/// # bevy::ecs::system::assert_is_system::<_, (), _>(look_at_the_origin);
/// ```
#[derive(SystemParam)]
pub struct WallQuery<'w, 's> {
    pub(super) map: Res<'w, WallMap>,
    walls: Query<'w, 's, &'static Wall>,
}

impl WallQuery<'_, '_> {
    /// The entity of the wall that a result names by number. Ask before the walls next change.
    #[inline]
    pub fn entity(&self, wall: usize) -> Option<Entity> {
        self.map.entity(wall)
    }

    #[inline]
    fn segment(&self, number: usize) -> Option<Segment> {
        self.walls.get(*self.map.entities.get(number)?).ok().map(|wall| wall.0)
    }
}

impl Walls for WallQuery<'_, '_> {
    #[inline]
    fn near(&self, bounds: Bounds, mut visit: impl FnMut(usize, Segment)) {
        self.map.index.near(bounds, |number, _| {
            if let Some(wall) = self.segment(number) {
                visit(number, wall);
            }
        });
    }

    fn along(&self, sweep: Sweep, mut visit: impl FnMut(usize, Segment) -> f64) {
        self.map.index.along(sweep, |number, _| {
            self.segment(number).map_or(sweep.length, |wall| visit(number, wall))
        });
    }
}
