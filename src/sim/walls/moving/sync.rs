//! Keeps the map's groups in step with the entities that have [`MovingWalls`].

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use collision::WallIndex;
use collision::motion::WallGroup;

use super::driver::DrivenWalls;
use super::{Crushes, MovingWalls, TeleportWalls, WallPose};
use crate::sim::placement::{Placement, Placements};
use crate::sim::walls::kinds::KindOfWalls;
use crate::sim::walls::map::WallMap;

#[derive(QueryData)]
#[query_data(mutable)]
pub struct MovingCollider {
    walls: Ref<'static, MovingWalls>,
    kind: KindOfWalls,
    crushes: Has<Crushes>,
    teleports: Has<TeleportWalls>,
    driven: DrivenWalls,
}

pub fn sync_moving_walls(
    mut map: ResMut<WallMap>,
    entities: Query<Entity, With<MovingWalls>>,
    mut world: ParamSet<(Placements, Query<MovingCollider>)>,
    mut commands: Commands,
) {
    let mut entities: Vec<_> = entities.iter().collect();
    world.p0().sort_parents_first(&mut entities);
    for entity in entities {
        let parent = world.p0().of_parent(entity).unwrap_or_default();
        let mut colliders = world.p1();
        let Ok(mut collider) = colliders.get_mut(entity) else { continue };
        collider.driven.driver.parent = parent;
        collider.update_pose();
        collider.update_group(&mut map);
        collider.place_group(&mut map);
        if collider.teleports {
            commands.entity(entity).remove::<TeleportWalls>();
        }
    }
}

impl MovingColliderItem<'_, '_> {
    /// Teleports the walls to their target, where sweeping there would be wrong.
    fn update_pose(&mut self) {
        let driven = &mut self.driven;
        let is_new = !driven.driver.is_placed(driven.pose.0);
        let differs = |old: Placement| old.is_mirrored() != driven.stretch().is_mirrored();
        let is_flipped = || driven.driver.stretch.is_some_and(differs);
        if (is_new || self.teleports || driven.patrol.is_some() || is_flipped())
            && let Ok(target) = driven.target().checked()
        {
            driven.pose.set_if_neq(WallPose(target));
        }
        driven.driver.has_pose = true;
    }

    /// Builds the group again if its walls or their kind have changed.
    fn update_group(&mut self, map: &mut WallMap) {
        let entity = self.driven.entity;
        let kind = self.kind.get();
        // A pose or a `Transform` that is not finite leaves the walls as they were.
        let stretch = Some(self.driven.stretch()).filter(|stretch| stretch.affine.is_finite());
        let stretch = stretch.or(self.driven.driver.stretch).unwrap_or_default();
        let stored = map.group(entity).and_then(|group| map.moving.get(group));
        let is_outdated = !map.has_group(entity)
            || self.walls.is_changed()
            || self.driven.driver.stretch != Some(stretch)
            || stored.is_some_and(|group| (group.kind(), group.crushes()) != (kind, self.crushes));
        if is_outdated {
            let (thin, sides) = self.walls.thin_and_solid();
            let [thin, sides] =
                [thin, sides].map(|walls| walls.iter().map(|&wall| stretch.place(wall)));
            let group = WallIndex::build_with_solid(thin, sides).and_then(WallGroup::from_index);
            let group = group.map(|group| group.with_kind(kind).with_crushing(self.crushes));
            map.set_group(entity, group);
            self.driven.driver.stretch = Some(stretch);
        }
    }

    fn place_group(&mut self, map: &mut WallMap) {
        let Some(group) = map.group(self.driven.entity) else { return };
        let pose = self.driven.pose.0;
        // A pose past the limits leaves the walls where they were.
        if map.moving.get(group).is_some_and(|group| group.pose() != pose)
            && map.moving.teleport(group, pose).is_ok()
        {
            self.driven.driver.last_move = None;
        }
        map.set_at_rest(group, self.driven.is_at_rest());
        // Within a tick, the entity's children must not see an interpolated pose.
        self.driven.draw_at(pose);
    }
}
