//! The components that make walls, and the observers that keep the index in step with them.

mod kinds;
mod map;
mod neighbourhood;
mod query;
mod reader;

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use collision::{DVec2, Segment};
use smallvec::SmallVec;

pub use self::kinds::{IgnoreLayers, OneWay, WallLayer, kind_of, set_kind};
pub use self::map::WallMap;
pub use self::neighbourhood::{Neighbourhood, Renewals};
pub use self::query::{FilteredWalls, WallHit, WallQuery};
pub use self::reader::{FixedWalls, WallReader};
use super::outline::Outline;
use super::placement::{FollowTransform, Placement};

pub fn plugin(app: &mut App) {
    app.init_resource::<WallMap>()
        .add_observer(index_inserted)
        .add_observer(index_what_is_left)
        .add_observer(forget_disabled);
    // Walls may have been spawned before the plugin was added.
    let world = app.world_mut();
    let earlier: Vec<_> = world.query_filtered::<Entity, HasWalls>().iter(world).collect();
    for entity in earlier {
        index(world.into(), entity);
    }
}

/// A wall. It blocks from both sides, and one with no length is a post. It is in world space, unless
/// the entity has [`FollowTransform`].
///
/// To teleport a wall, insert a new one on the same entity; one that pushes is
/// [`MovingWalls`](crate::MovingWalls). A `Disabled` one does not block, nor does
/// one with a disabling component of your own. One past the limits is ignored, with a warning.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[component(immutable)]
pub struct Wall(pub Segment);

impl Wall {
    /// The wall from `a` to `b`, each a `Vec2`, `DVec2` or `[f64; 2]`.
    pub fn new(a: impl Into<DVec2>, b: impl Into<DVec2>) -> Self {
        Self(Segment::new(a, b))
    }
}

/// Walls along a shape's outline, placed by the entity's `Transform` and its ancestors'.
///
/// They act as one [`Wall`]: contacts and casts name this entity. A shape is hollow, so it can be a
/// room as well as a block. Changing a `Transform` teleports it.
///
/// ```
/// # use bevy::prelude::*;
/// # use wallslide::prelude::*;
/// let pillar = (WallShape::new(Circle::new(40.0)), Transform::from_xyz(200.0, 0.0, 0.0));
/// ```
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Deref)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[component(immutable)]
#[require(Transform, Placement)]
#[doc(alias = "collider")]
pub struct WallShape(pub Outline);

impl WallShape {
    /// The walls of one of Bevy's shapes, or of an [`Outline`].
    pub fn new(shape: impl Into<Outline>) -> Self {
        Self(shape.into())
    }
}

pub type HasWalls = Or<(With<Wall>, With<WallShape>)>;

/// Exclusive, like the sync beside it, which saves handing the tick to another thread and back.
pub fn settle_index(world: &mut World) {
    world.resource_mut::<WallMap>().index.settle();
}

/// An entity's walls in world space. `None` if it makes none.
fn walls_of(entity: EntityRef) -> Option<SmallVec<[Segment; 1]>> {
    let wall = entity.get::<Wall>();
    let shape = entity.get::<WallShape>();
    if entity.contains::<Disabled>() || (wall.is_none() && shape.is_none()) {
        return None;
    }
    let mut walls = SmallVec::new();
    if let Some(&Wall(wall)) = wall {
        walls.push(Placement::if_followed(entity).map_or(wall, |placement| placement.place(wall)));
    }
    if let Some(shape) = shape {
        let placement = entity.get::<Placement>().copied().unwrap_or_default();
        walls.extend(shape.segments().map(|side| placement.place(side)));
    }
    Some(walls)
}

/// Reads the world and not a query, which would miss a wall that a game's own component disables.
fn index(mut world: DeferredWorld, entity: Entity) {
    let Ok(found) = world.get_entity(entity) else { return };
    let kind = kind_of(found.get(), found.contains::<OneWay>());
    if let Some(walls) = walls_of(found) {
        world.resource_mut::<WallMap>().set(entity, &walls, kind);
    }
}

fn index_inserted(
    inserted: On<Insert, (Wall, WallShape, FollowTransform, Placement, WallLayer, OneWay)>,
    world: DeferredWorld,
) {
    index(world, inserted.entity);
}

/// Waits until the component has gone, and perhaps the entity with it, to see what is left.
fn index_what_is_left(
    removed: On<Remove, (Wall, WallShape, FollowTransform, Disabled, WallLayer, OneWay)>,
    mut map: ResMut<WallMap>,
    mut commands: Commands,
) {
    let entity = removed.entity;
    map.remove(entity);
    commands.queue(move |world: &mut World| index(world.into(), entity));
}

fn forget_disabled(disabled: On<Add, Disabled>, mut map: ResMut<WallMap>) {
    map.remove(disabled.entity);
}
