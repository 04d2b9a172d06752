//! Turns a tick's contacts into messages.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::motion::Part;
use collision::{Contact, DVec2};

use super::{
    BodyContact, BodyContactBegan, BodyContactEnded, EntityList, Touching, WallContact,
    WallContactBegan, WallContactEnded,
};
use crate::sim::walls::WallReader;

/// The messages of a run of bodies.
#[derive(Default)]
pub struct ContactList {
    /// The present batch's contacts, in the order of their bodies.
    found: Vec<Found>,
    walls: Vec<WallContact>,
    walls_began: Vec<WallContactBegan>,
    walls_ended: Vec<WallContactEnded>,
    bodies: Vec<BodyContact>,
    bodies_began: Vec<BodyContactBegan>,
    bodies_ended: Vec<BodyContactEnded>,
}

struct Found {
    body: Entity,
    contact: Contact,
    touched: Option<Entity>,
    speed: f64,
}

impl ContactList {
    /// Notes contacts that a body met at this `velocity`.
    #[inline]
    pub fn add(&mut self, body: Entity, contacts: &[Contact], velocity: DVec2) {
        for &contact in contacts {
            let speed = (-velocity.dot(contact.normal)).max(0.0);
            self.found.push(Found { body, contact, touched: None, speed });
        }
    }

    /// Makes the messages of a batch, and brings each body's [`Touching`] up to date.
    #[inline]
    pub fn finish_batch<'a, 'w: 'a>(
        &mut self,
        bodies: impl Iterator<Item = (Entity, &'a mut Mut<'w, Touching>)>,
        walls: &WallReader,
        solids: &[Entity],
    ) {
        let mut found = std::mem::take(&mut self.found);
        // Each of these is a cache miss in a large level. Made together they overlap, which saves a
        // tenth of a crowd's tick.
        for found in &mut found {
            found.touched = match Part::of(found.contact.wall) {
                Part::Body(place) => solids.get(place).copied(),
                Part::Fixed(_) | Part::Moving { .. } => walls.entity(found.contact.wall),
            };
        }
        let mut rest = found.as_slice();
        for (body, touching) in bodies {
            let count = rest.iter().take_while(|found| found.body == body).count();
            let (own, others) = rest.split_at(count);
            self.finish_body(body, own, touching);
            rest = others;
        }
        found.clear();
        self.found = found;
    }

    #[inline]
    fn finish_body(&mut self, body: Entity, own: &[Found], touching: &mut Mut<Touching>) {
        let mut walls = EntityList::new();
        let mut others = EntityList::new();
        for &Found { contact, touched, speed, .. } in own {
            let Some(touched) = touched else { continue };
            let Contact { point, normal, feature, .. } = contact;
            if let Part::Body(_) = Part::of(contact.wall) {
                let contact = BodyContact { body, other: touched, point, normal };
                self.bodies.push(contact);
                if begins(touched, &mut others, &touching.bodies) {
                    self.bodies_began.push(BodyContactBegan { contact, speed });
                }
            } else {
                let contact = WallContact { body, wall: touched, point, normal, feature };
                self.walls.push(contact);
                if begins(touched, &mut walls, &touching.walls) {
                    self.walls_began.push(WallContactBegan { contact, speed });
                }
            }
        }
        if walls != touching.walls {
            let left = touching.walls.iter().filter(|wall| !walls.contains(wall));
            self.walls_ended.extend(left.map(|&wall| WallContactEnded { body, wall }));
            touching.walls = walls;
        }
        if others != touching.bodies {
            let left = touching.bodies.iter().filter(|other| !others.contains(other));
            self.bodies_ended.extend(left.map(|&other| BodyContactEnded { body, other }));
            touching.bodies = others;
        }
    }
}

/// Adds an entity to those touched `now`, and says whether it is new both to those and to those `before`.
#[inline]
fn begins(touched: Entity, now: &mut EntityList, before: &EntityList) -> bool {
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
    pub fn write(&mut self, lists: Vec<ContactList>) {
        for list in lists {
            self.walls.write_batch(list.walls);
            self.walls_began.write_batch(list.walls_began);
            self.walls_ended.write_batch(list.walls_ended);
            self.bodies.write_batch(list.bodies);
            self.bodies_began.write_batch(list.bodies_began);
            self.bodies_ended.write_batch(list.bodies_ended);
        }
    }
}
