//! The step of a tick in which walls move, and push the bodies in their way.

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::motion::{self, ColliderId, Pose, Pushed, WallPath};
use collision::{Contact, DVec2};

use super::collider::collider_of;
use crate::sim::announce::announce;
use crate::sim::body::{Body, CollisionFilter, IgnoredByMovingWalls, PlacedBody, Touching};
use crate::sim::clock::{FixedStep, TickLength};
use crate::sim::spawn_order::SpawnOrder;
use crate::sim::walls::{DrivenWalls, MovingWalls, WallMap};

/// [`MovingWalls`] are waiting for a body that has no room. Sent on every tick that they do.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallBlocked {
    /// The entity with the [`MovingWalls`].
    pub wall: Entity,
    /// The body against them.
    pub body: Entity,
    /// Where the two meet.
    pub point: DVec2,
    /// How much further the wall would have gone there in this tick.
    pub shortfall: f64,
}

/// Walls that have [`Crushes`](crate::Crushes) have begun to pass through a body. Read it as a message, or observe it on
/// the body.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crushed {
    /// The body.
    #[event_target]
    pub body: Entity,
    /// The entity with the [`MovingWalls`].
    pub wall: Entity,
}

/// What moving walls did to each body in this tick, for the slide to report.
#[derive(Resource, Default)]
pub struct WallPushes {
    carried: EntityHashMap<Carried>,
    untouched: Carried,
    /// Where each group began the tick.
    pub poses_before: Vec<(usize, Pose)>,
}

impl WallPushes {
    #[inline]
    pub fn get(&self, body: Entity) -> &Carried {
        self.carried.get(&body).unwrap_or(&self.untouched)
    }

    fn add_contact(&mut self, body: Entity, contact: Contact<ColliderId>) {
        let contacts = &mut self.carried.entry(body).or_default().contacts;
        if contacts.iter().all(|known| known.wall != contact.wall) {
            contacts.push(contact);
        }
    }
}

#[derive(Default)]
pub struct Carried {
    pub shift: DVec2,
    pub contacts: Vec<Contact<ColliderId>>,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct PushedBody {
    entity: Entity,
    order: &'static SpawnOrder,
    placed: PlacedBody,
    filter: CollisionFilter,
    touching: &'static mut Touching,
}

#[derive(SystemParam)]
pub struct PushReports<'w, 's> {
    pushes: ResMut<'w, WallPushes>,
    blocked: MessageWriter<'w, WallBlocked>,
    commands: Commands<'w, 's>,
}

pub fn move_walls(
    mut map: ResMut<WallMap>,
    tick: TickLength,
    step: Res<FixedStep>,
    mut groups: Query<DrivenWalls, (With<MovingWalls>, Without<Body>)>,
    mut bodies: Query<PushedBody, Without<IgnoredByMovingWalls>>,
    mut reports: PushReports,
) {
    let map = &mut *map;
    reports.pushes.carried.clear();
    reports.pushes.poses_before.clear();
    if map.moving.is_empty() {
        return;
    }
    let seconds = tick.seconds();
    let mut groups: Vec<_> =
        groups.iter_mut().filter_map(|group| Some((map.group(group.entity)?, group))).collect();
    groups.sort_by_key(|(_, group)| *group.order);
    let paths: Vec<_> =
        groups.iter().map(|(index, group)| WallPath::new(*index, group.path(seconds))).collect();
    let mut bodies: Vec<_> = bodies.iter_mut().collect();
    bodies.sort_by_cached_key(|body| *body.order);
    let mut colliders: Vec<_> = bodies.iter_mut().map(|body| body.begin_push(map, &step)).collect();
    let pose_of = |path: &WallPath| Some((path.group, map.moving.get(path.group)?.pose()));
    reports.pushes.poses_before.extend(paths.iter().filter_map(pose_of));

    let pushed = motion::push(&map.fixed, &mut map.moving, &paths, &mut colliders);

    for ((index, group), moved) in groups.iter_mut().zip(&pushed.moves) {
        let Some(reached) = map.moving.get(*index).map(motion::WallGroup::pose) else { continue };
        group.arrive(reached, moved, seconds, step.current());
        // A pose past the limits has been warned of.
        map.moving.teleport(*index, group.pose.0).ok();
    }
    for (body, collider) in bodies.iter_mut().zip(&colliders) {
        body.finish_push(collider, map, &mut reports.pushes);
    }
    reports.send(&pushed, &paths, &bodies, map);
}

impl PushedBodyItem<'_, '_> {
    fn begin_push(&mut self, map: &WallMap, step: &FixedStep) -> motion::Body {
        self.placed.apply_writes(step);
        collider_of(&self.placed, &self.filter, &self.touching, map)
    }

    fn finish_push(&mut self, collider: &motion::Body, map: &WallMap, pushes: &mut WallPushes) {
        let shift = collider.position - self.placed.position.0;
        if shift != DVec2::ZERO && shift.is_finite() {
            pushes.carried.entry(self.entity).or_default().shift = shift;
            self.placed.move_to(collider.position);
        }
        let crushers = collider.crushed_by.iter().filter_map(|&group| map.group_entity(group));
        if !crushers.clone().eq(self.touching.crushers.iter().copied()) {
            self.touching.crushers = crushers.collect();
        }
    }
}

impl PushReports<'_, '_> {
    fn send(
        &mut self,
        pushed: &Pushed,
        paths: &[WallPath],
        bodies: &[PushedBodyItem],
        map: &WallMap,
    ) {
        for (path, moved) in paths.iter().zip(&pushed.moves) {
            let Some((blockage, wall)) = moved.blocked.zip(map.group_entity(path.group)) else {
                continue;
            };
            let body = bodies[blockage.body].entity;
            let point = blockage.contact.point;
            self.blocked.write(WallBlocked { wall, body, point, shortfall: blockage.shortfall });
            self.pushes.add_contact(body, blockage.contact);
        }
        for push in &pushed.pushes {
            self.pushes.add_contact(bodies[push.body].entity, push.contact);
        }
        for crush in &pushed.crushes {
            if let Some(wall) = map.group_entity(crush.group) {
                announce(&mut self.commands, Crushed { body: bodies[crush.body].entity, wall });
            }
        }
    }
}
