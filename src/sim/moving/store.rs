//! Keeps the map's groups in step with the entities that have [`MovingWalls`].

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use collision::motion::WallGroup;

use super::drive::Driven;
use super::{Crushes, MovingWalls, TeleportWalls, WallPose};
use crate::sim::walls::{OneWay, WallLayer, WallMap, kind_of};

#[derive(QueryData)]
pub struct Described {
    walls: Ref<'static, MovingWalls>,
    layer: Option<&'static WallLayer>,
    is_one_way: Has<OneWay>,
    crushes: Has<Crushes>,
    teleports: Has<TeleportWalls>,
}

pub fn take_in_groups(
    mut map: ResMut<WallMap>,
    mut groups: Query<(Described, Driven)>,
    mut commands: Commands,
) {
    for (described, mut driven) in &mut groups {
        let entity = driven.entity;
        let is_new = !map.has_seen_group(entity);
        let kind = kind_of(described.layer, described.is_one_way);
        let stored = map.group(entity).and_then(|group| map.moving.get(group));
        let is_outdated = stored
            .is_some_and(|group| (group.kind(), group.crushes()) != (kind, described.crushes));
        if is_new || is_outdated || described.walls.is_changed() {
            let group = WallGroup::new(described.walls.0.iter().copied());
            map.set_group(
                entity,
                group.map(|group| group.with_kind(kind).with_crushing(described.crushes)),
            );
        }

        if described.teleports {
            commands.entity(entity).remove::<TeleportWalls>();
        }
        if is_new || described.teleports || driven.has_patrol() {
            let target = driven.target().checked().unwrap_or(driven.pose.0);
            driven.pose.set_if_neq(WallPose(target));
        }
        let Some(group) = map.group(entity) else { continue };
        let pose = driven.pose.0;
        // A pose past the limits leaves the walls where they were.
        if map.moving.get(group).is_some_and(|group| group.pose() != pose)
            && map.moving.teleport(group, pose).is_ok()
        {
            driven.stop_easing();
        }
        // Within a tick, whatever hangs from the entity must not see an eased place.
        if !driven.follows_transform() {
            driven.show(pose);
        }
    }

    if map.grouped_entities().len() != groups.count() {
        let gone: Vec<_> =
            map.grouped_entities().filter(|&entity| !groups.contains(entity)).collect();
        for entity in gone {
            map.remove_group(entity);
        }
    }
}
