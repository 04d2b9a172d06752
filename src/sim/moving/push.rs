//! The step of a tick in which walls move, with the bodies still.

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::motion::{self, GroupMove, Pushed, WallPath};
use collision::{Contact, DVec2};

use super::drive::Driven;
use super::{Crushed, IgnoredByMovingWalls, MovingWalls, WallBlocked};
use crate::sim::announce::announce;
use crate::sim::body::Body;
use crate::sim::clock::{FixedStep, TickLength};
use crate::sim::contacts::Touching;
use crate::sim::solid::Build;
use crate::sim::teleport::PlacedBody;
use crate::sim::walls::{FixedWalls, HasWalls, WallMap};

/// What walls did to each body in this tick, for the slide to report.
#[derive(Resource, Default)]
pub struct WallPushes(EntityHashMap<Carried>);

impl WallPushes {
    #[inline]
    pub fn get(&self, body: Entity) -> Option<&Carried> {
        if self.0.is_empty() { None } else { self.0.get(&body) }
    }
}

#[derive(Default)]
pub struct Carried {
    pub shift: DVec2,
    pub contacts: Vec<Contact>,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct PushedBody {
    entity: Entity,
    placed: PlacedBody,
    build: Build,
    touching: &'static mut Touching,
}

#[derive(SystemParam)]
pub struct PushReports<'w, 's> {
    pushes: ResMut<'w, WallPushes>,
    blocked: MessageWriter<'w, WallBlocked>,
    commands: Commands<'w, 's>,
}

pub fn has_work(map: Res<WallMap>, pushes: Res<WallPushes>) -> bool {
    !map.moving.is_empty() || !pushes.0.is_empty()
}

pub fn move_walls(
    mut map: ResMut<WallMap>,
    fixed: Query<(), HasWalls>,
    tick: TickLength,
    step: Res<FixedStep>,
    mut groups: Query<Driven, (With<MovingWalls>, Without<Body>)>,
    mut bodies: Query<PushedBody, Without<IgnoredByMovingWalls>>,
    mut reports: PushReports,
) {
    reports.pushes.0.clear();

    let seconds = tick.seconds();
    let mut groups: Vec<_> =
        groups.iter_mut().filter_map(|group| Some((map.group(group.entity)?, group))).collect();
    let paths: Vec<_> =
        groups.iter().map(|(number, group)| WallPath::new(*number, group.path(seconds))).collect();
    let mut bodies: Vec<_> = bodies.iter_mut().collect();
    for body in &mut bodies {
        body.placed.catch_up(step.current().is_some());
    }
    let mut circles: Vec<_> = bodies
        .iter()
        .map(|body| {
            body.build.circle(
                body.placed.body.mover(),
                body.placed.position.0,
                &body.touching,
                &map,
            )
        })
        .collect();

    let mut moving = std::mem::take(&mut map.moving);
    let pushed = motion::push(&FixedWalls::new(&map, &fixed), &mut moving, &paths, &mut circles);
    map.moving = moving;

    for ((number, group), moved) in groups.iter_mut().zip(&pushed.moves) {
        let Some(reached) = map.moving.get(*number).map(motion::WallGroup::pose) else { continue };
        group.arrive(reached, moved, seconds, step.current());
        // A pose past the limits has been warned of.
        map.moving.teleport(*number, group.pose.0).ok();
        reports.report_blockage(group.entity, moved, &bodies);
    }
    for (body, circle) in bodies.iter_mut().zip(&circles) {
        body.take_in(circle, &map, &mut reports.pushes);
    }
    reports.report_pushes(&pushed, &bodies, &map);
}

impl PushedBodyItem<'_, '_> {
    fn take_in(&mut self, circle: &motion::Body, map: &WallMap, pushes: &mut WallPushes) {
        let shift = circle.position - self.placed.position.0;
        if shift != DVec2::ZERO && shift.is_finite() {
            pushes.0.entry(self.entity).or_default().shift = shift;
            self.placed.position.0 = circle.position;
            self.placed.settle();
        }
        let crushers = circle.crushed_by.iter().filter_map(|&group| map.group_entity(group));
        if !crushers.clone().eq(self.touching.crushers.iter().copied()) {
            self.touching.crushers = crushers.collect();
        }
    }
}

impl PushReports<'_, '_> {
    fn report_blockage(&mut self, wall: Entity, moved: &GroupMove, bodies: &[PushedBodyItem]) {
        let Some(blockage) = moved.blocked else { return };
        let body = bodies[blockage.body].entity;
        self.blocked.write(WallBlocked {
            wall,
            body,
            point: blockage.contact.point,
            shortfall: blockage.shortfall,
        });
        self.add_contact(body, blockage.contact);
    }

    fn report_pushes(&mut self, pushed: &Pushed, bodies: &[PushedBodyItem], map: &WallMap) {
        for push in &pushed.pushes {
            self.add_contact(bodies[push.body].entity, push.contact);
        }
        for crush in &pushed.crushes {
            if let Some(wall) = map.group_entity(crush.group) {
                announce(&mut self.commands, Crushed { body: bodies[crush.body].entity, wall });
            }
        }
    }

    fn add_contact(&mut self, body: Entity, contact: Contact) {
        let contacts = &mut self.pushes.0.entry(body).or_default().contacts;
        if contacts.iter().all(|known| known.wall != contact.wall) {
            contacts.push(contact);
        }
    }
}
