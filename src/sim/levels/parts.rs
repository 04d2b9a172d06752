//! The components that stand for a level's groups of walls and its bodies.

use bevy::prelude::*;
use level::{Group, LevelBody, Steering};

use crate::sim::body::{Body, IgnoreLayers, Pushable, Solid};
use crate::sim::navigation::Destination;
use crate::sim::walls::{Crushes, MovingWalls, OneWay, Patrol, WallLayer, WallShape};

/// Marks walls that [`LevelWalls`](crate::LevelWalls) spawned, with the index of the first of them in
/// [`Level::all_walls`](crate::Level::all_walls). The plain walls are one entity, and each group is another.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LevelWall(pub usize);

/// Marks a body of a level, so that a game can give it a sprite and rules of its own.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct SpawnedBody {
    /// Its index in the level's list of bodies.
    pub index: usize,
    /// What the level says of it. The plugin goes on steering it by this, so set the `steering` to
    /// `Still` to steer it yourself.
    #[deref]
    pub body: LevelBody,
    /// The scale of the level, as far as it has been applied to the [`Body`].
    pub(super) scale: f64,
}

/// Makes an entity into a level's group of walls, as [`LevelWalls`](crate::LevelWalls) does. If it was
/// a moving group already, it keeps its clock.
pub fn insert_group(entity: &mut EntityWorldMut, group: &Group) {
    entity.insert((Name::new(group.name.clone()), WallLayer(group.kind.layer)));
    set_marker(entity, OneWay, group.kind.is_one_way);
    set_marker(entity, Crushes, group.crushes);
    if let Some(track) = group.track {
        let mut patrol = Patrol::new(track);
        patrol.time = entity.get::<Patrol>().map_or(0.0, |old| old.time);
        entity.remove::<WallShape>().insert((MovingWalls(group.local_walls().collect()), patrol));
    } else {
        let walls = WallShape(group.walls.iter().copied().collect());
        entity.remove::<(MovingWalls, Patrol)>().insert((Transform::IDENTITY, walls));
    }
}

/// Makes an entity into a level's body, as [`LevelWalls`](crate::LevelWalls) does. It is left where it is.
pub fn insert_body(entity: &mut EntityWorldMut, index: usize, body: LevelBody) {
    if !matches!(body.steering, Steering::GoTo { .. } | Steering::Chase) {
        entity.remove::<Destination>();
    }
    entity.insert((
        Body::new(body.radius).with_speed(body.speed),
        Solid,
        IgnoreLayers(body.ignores),
    ));
    set_marker(entity, Pushable, body.is_pushable);
    // Last, so that an observer of this sees the whole body.
    entity.insert(SpawnedBody { index, body, scale: 1.0 });
}

fn set_marker<C: Component>(entity: &mut EntityWorldMut, marker: C, is_on: bool) {
    if is_on {
        entity.insert(marker);
    } else {
        entity.remove::<C>();
    }
}
