//! The components that stand for a level's groups of walls, its bodies and its zones.

use bevy::prelude::*;
use level::{Group, LevelBody, Steering, Tiles, Zone, ZoneRule};

use super::plates::Plate;
use crate::sim::body::{Body, IgnoreLayers, Pushable, Solid};
use crate::sim::detect::{ByCentre, TriggerZone};
use crate::sim::navigation::Destination;
use crate::sim::outline::Outline;
use crate::sim::walls::{Crushes, MovingWalls, OneWay, Patrol, TileWalls, WallLayer, WallShape};

/// Marks walls that [`LevelWalls`](crate::LevelWalls) spawned, with the index of the first of them in
/// [`Level::all_walls`](crate::Level::all_walls). The plain walls and solids are one entity,
/// and each grid and each group is another. A grid's index is that of the level's or the group's first wall.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LevelWall(pub usize);

/// Marks a body of a level, so that a game can give it a sprite and rules of its own.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

/// Marks a zone of a level, with its index in the level's list. It is a [`Hazard`] or a [`Plate`].
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LevelZone(pub usize);

/// This zone, body or projectile sends [`HazardHit`](crate::HazardHit) when it touches a [`LevelPlayer`](crate::LevelPlayer).
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Hazard;

/// Makes an entity into a level's group of walls, as [`LevelWalls`](crate::LevelWalls) does. If it was
/// a moving group already, it keeps its clock.
pub fn insert_group(entity: &mut EntityWorldMut, group: &Group) {
    entity.insert((Name::new(group.name.clone()), WallLayer(group.kind.layer)));
    set_marker(entity, OneWay, group.kind.is_one_way);
    set_marker(entity, Crushes, group.crushes);
    if let Some(track) = group.track {
        let mut patrol = Patrol::new(track);
        patrol.time = entity.get::<Patrol>().map_or(0.0, |old| old.time);
        let thin = group.walls.len();
        let walls =
            Outline::with_sides(group.local_walls().take(thin), group.local_walls().skip(thin));
        entity.remove::<WallShape>().insert((MovingWalls(walls), patrol));
    } else {
        let walls = WallShape(Outline::with_solids(group.walls.iter().copied(), &group.solids));
        entity.remove::<(MovingWalls, Patrol)>().insert((Transform::IDENTITY, walls));
    }
    replace_grids(entity, group);
}

/// Marks the child of a group that has one of its grids.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct GroupGrid;

/// A moving group's tiles are part of its walls.
fn replace_grids(entity: &mut EntityWorldMut, group: &Group) {
    let parent = entity.id();
    let tag = entity.get::<LevelWall>().copied();
    let children = entity.get::<Children>().map_or(Vec::new(), |children| children.to_vec());
    entity.world_scope(|world| {
        for child in children {
            if world.get::<GroupGrid>(child).is_some() {
                world.despawn(child);
            }
        }
        for tiles in group.tiles.iter().filter(|_| group.track.is_none()) {
            let mut grid = world.spawn((
                GroupGrid,
                ChildOf(parent),
                WallLayer(group.kind.layer),
                tile_walls(tiles),
            ));
            set_marker(&mut grid, OneWay, group.kind.is_one_way);
            if let Some(tag) = tag {
                grid.insert(tag);
            }
        }
    });
}

pub fn tile_walls(tiles: &Tiles) -> TileWalls {
    TileWalls::new(
        tiles
            .placed()
            .inspect_err(|error| log::warn!("a level's grid is ignored: {error}"))
            .unwrap_or_default(),
    )
}

/// Makes an entity into a level's body, as [`LevelWalls`](crate::LevelWalls) does. It is left where it is.
pub fn insert_body(entity: &mut EntityWorldMut, index: usize, body: LevelBody) {
    if !matches!(body.steering, Steering::GoTo { .. } | Steering::Chase) {
        entity.remove::<Destination>();
    }
    entity.insert((
        Body::new(body.shape).with_speed(body.speed),
        Solid,
        IgnoreLayers(body.ignores),
    ));
    set_marker(entity, Pushable, body.is_pushable);
    set_marker(entity, Hazard, body.is_hazard);
    // Last, so that an observer of this sees the whole body.
    entity.insert(SpawnedBody { index, body, scale: 1.0 });
}

/// Makes an entity into a level's zone, as [`LevelWalls`](crate::LevelWalls) does. Its `Transform` is at the zone's middle.
pub fn insert_zone(entity: &mut EntityWorldMut, index: usize, zone: &Zone) {
    // The outline makes up for what the `Transform` rounds away.
    let middle = zone.centre.as_vec2();
    let outline = Outline::closed(zone.bounds().corners().map(|corner| corner - middle.as_dvec2()));
    entity.insert((TriggerZone(outline), Transform::from_translation(middle.extend(0.0))));
    if let ZoneRule::Plate { opens, latches } = &zone.rule {
        let plate = Plate { latches: *latches, ..Plate::opening(opens) };
        entity.remove::<Hazard>().insert((plate, ByCentre));
    } else {
        entity.remove::<(Plate, ByCentre)>().insert(Hazard);
    }
    entity.insert(LevelZone(index));
}

fn set_marker<C: Component>(entity: &mut EntityWorldMut, marker: C, is_on: bool) {
    if is_on {
        entity.insert(marker);
    } else {
        entity.remove::<C>();
    }
}
