//! Turns the impacts of a tick into messages.

use bevy::ecs::system::SystemParam;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use collision::Contact;

use super::contact_messages::{
    BodyContact, BodyContactBegan, BodyContactEnded, WallContact, WallContactBegan,
    WallContactEnded,
};
use crate::sim::body::{EntityList, Touching};
use crate::sim::slide::{Impact, Impacts};
use crate::sim::spawn_order::SpawnOrder;

#[derive(SystemParam)]
pub struct ContactWriters<'w> {
    walls: MessageWriter<'w, WallContact>,
    walls_began: MessageWriter<'w, WallContactBegan>,
    walls_ended: MessageWriter<'w, WallContactEnded>,
    bodies: MessageWriter<'w, BodyContact>,
    bodies_began: MessageWriter<'w, BodyContactBegan>,
    bodies_ended: MessageWriter<'w, BodyContactEnded>,
}

pub fn send_contacts(
    mut impacts: ResMut<Impacts>,
    mut bodies: Query<(Entity, &SpawnOrder, &mut Touching)>,
    mut writers: ContactWriters,
) {
    impacts.sort_by_key(|impact| (impact.order, impact.body));
    let mut unsent = impacts.iter().peekable();
    let mut bodies: Vec<_> = bodies.iter_mut().collect();
    bodies.sort_by_key(|&(body, &order, _)| (order, body));
    for (body, &order, mut touching) in bodies {
        let mut walls = EntityList::new();
        let mut others = EntityList::new();
        while let Some(impact) = unsent.next_if(|next| (next.order, next.body) <= (order, body)) {
            // A game's system may have removed or disabled a body since it moved.
            if impact.body != body {
                continue;
            }
            let (now, before) = if impact.is_on_body {
                (&mut others, &touching.bodies)
            } else {
                (&mut walls, &touching.walls)
            };
            let touched = impact.contact.wall;
            let is_first_in_tick = !now.contains(&touched);
            if is_first_in_tick {
                now.push(touched);
            }
            writers.send(impact, is_first_in_tick && !before.contains(&touched));
        }
        if walls != touching.walls {
            let left = touching.walls.iter().filter(|wall| !walls.contains(wall));
            writers.walls_ended.write_batch(left.map(|&wall| WallContactEnded { body, wall }));
            touching.walls = walls;
        }
        if others != touching.bodies {
            let left = touching.bodies.iter().filter(|other| !others.contains(other));
            writers.bodies_ended.write_batch(left.map(|&other| BodyContactEnded { body, other }));
            touching.bodies = others;
        }
    }
}

impl ContactWriters<'_> {
    #[inline]
    fn send(&mut self, impact: &Impact, begins: bool) {
        let body = impact.body;
        let Contact { wall: touched, point, normal, feature, .. } = impact.contact;
        if impact.is_on_body {
            let contact = BodyContact { body, other: touched, point, normal };
            self.bodies.write(contact);
            if begins {
                self.bodies_began.write(BodyContactBegan { contact, speed: impact.speed });
            }
        } else {
            let contact =
                WallContact { body, wall: touched, tile: impact.tile, point, normal, feature };
            self.walls.write(contact);
            if begins {
                self.walls_began.write(WallContactBegan { contact, speed: impact.speed });
            }
        }
    }
}

pub fn end_all(world: &mut DeferredWorld, body: Entity) {
    let Some(mut touching) = world.get_mut::<Touching>(body) else { return };
    let walls = std::mem::take(&mut touching.walls);
    let others = std::mem::take(&mut touching.bodies);
    world.write_message_batch(walls.into_iter().map(|wall| WallContactEnded { body, wall }));
    world.write_message_batch(others.into_iter().map(|other| BodyContactEnded { body, other }));
}
