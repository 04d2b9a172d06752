//! Turns a tick's contacts into messages.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::motion::Part;
use collision::{Contact, DVec2};

use super::{
    BodyContact, BodyContactBegan, BodyContactEnded, EntityList, Touching, WallContact,
    WallContactBegan, WallContactEnded,
};

/// The messages of a run of bodies.
#[derive(Default)]
pub struct ContactList {
    walls: Vec<WallContact>,
    walls_began: Vec<WallContactBegan>,
    walls_ended: Vec<WallContactEnded>,
    bodies: Vec<BodyContact>,
    bodies_began: Vec<BodyContactBegan>,
    bodies_ended: Vec<BodyContactEnded>,
    /// What the present body has touched so far.
    walls_touched: Vec<Entity>,
    bodies_touched: Vec<Entity>,
}

impl ContactList {
    /// Notes that a body, which was touching others `before`, met an entity at this `velocity`.
    #[inline(always)]
    pub fn add(
        &mut self,
        body: Entity,
        before: &Touching,
        touched: Entity,
        contact: &Contact,
        velocity: DVec2,
    ) {
        let &Contact { point, normal, feature, .. } = contact;
        let speed = || (-velocity.dot(normal)).max(0.0);
        if let Part::Body(_) = Part::of(contact.wall) {
            let contact = BodyContact { body, other: touched, point, normal };
            self.bodies.push(contact);
            if begins(touched, &mut self.bodies_touched, &before.bodies) {
                self.bodies_began.push(BodyContactBegan { contact, speed: speed() });
            }
        } else {
            let contact = WallContact { body, wall: touched, point, normal, feature };
            self.walls.push(contact);
            if begins(touched, &mut self.walls_touched, &before.walls) {
                self.walls_began.push(WallContactBegan { contact, speed: speed() });
            }
        }
    }

    /// Ends the contacts that were not added again, and brings the body's [`Touching`] up to date.
    #[inline(always)]
    pub fn finish_body(&mut self, body: Entity, touching: &mut Mut<Touching>) {
        let walls = self.walls_touched.as_slice();
        if walls != touching.walls() {
            let left = touching.walls.iter().filter(|wall| !walls.contains(wall));
            self.walls_ended.extend(left.map(|&wall| WallContactEnded { body, wall }));
            touching.walls = EntityList::from_slice(walls);
        }
        let others = self.bodies_touched.as_slice();
        if others != touching.bodies() {
            let left = touching.bodies.iter().filter(|other| !others.contains(other));
            self.bodies_ended.extend(left.map(|&other| BodyContactEnded { body, other }));
            touching.bodies = EntityList::from_slice(others);
        }
        self.walls_touched.clear();
        self.bodies_touched.clear();
    }
}

/// Adds an entity to those touched `now`, and says whether it is new both to those and to those `before`.
#[inline]
fn begins(touched: Entity, now: &mut Vec<Entity>, before: &[Entity]) -> bool {
    if now.contains(&touched) {
        return false;
    }
    now.push(touched);
    !before.contains(&touched)
}

#[derive(SystemParam)]
pub struct ContactWriters<'w> {
    walls: MessageWriter<'w, WallContact>,
    walls_began: MessageWriter<'w, WallContactBegan>,
    walls_ended: MessageWriter<'w, WallContactEnded>,
    bodies: MessageWriter<'w, BodyContact>,
    bodies_began: MessageWriter<'w, BodyContactBegan>,
    bodies_ended: MessageWriter<'w, BodyContactEnded>,
}

impl ContactWriters<'_> {
    /// Sends a list's messages, and leaves it empty.
    pub fn send(&mut self, list: &mut ContactList) {
        self.walls.write_batch(list.walls.iter().copied());
        list.walls.clear();
        self.walls_began.write_batch(list.walls_began.drain(..));
        self.walls_ended.write_batch(list.walls_ended.drain(..));
        self.bodies.write_batch(list.bodies.drain(..));
        self.bodies_began.write_batch(list.bodies_began.drain(..));
        self.bodies_ended.write_batch(list.bodies_ended.drain(..));
    }
}
