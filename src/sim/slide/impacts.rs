//! What the bodies pressed on in a tick, gathered from every thread.

use bevy::prelude::*;
use bevy::utils::Parallel;
use collision::motion::ColliderId;
use collision::{Contact, DVec2, Slide};

use crate::sim::walls::WallMap;

/// A contact is at the end of a leg if the body is within this many radii of there.
const AT_LEG_END: f64 = 1e-3;

/// A body, its contact, and how fast it was heading into that.
pub type Press = (Entity, Contact<ColliderId>, f64);

/// A [`Press`], with the entity that was pressed on.
#[derive(Clone, Copy)]
pub struct Impact {
    pub body: Entity,
    pub contact: Contact<Entity>,
    pub is_on_body: bool,
    pub speed: f64,
}

/// Each body's are in the order met. The list is emptied as each slide begins.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Impacts(Vec<Impact>);

impl Impacts {
    /// In a large level each wall's entity is a wait for memory. In a loop of their own, the waits overlap.
    pub fn gather(&mut self, presses: &mut Parallel<Vec<Press>>, map: &WallMap, solids: &[Entity]) {
        for of_thread in presses.iter_mut() {
            self.extend(of_thread.drain(..).map(|(body, contact, speed)| Impact {
                body,
                contact: contact.map_id(|id| map.wall_ref(id, solids).entity),
                is_on_body: matches!(contact.wall, ColliderId::Body(_)),
                speed,
            }));
        }
    }
}

/// The part of the wanted move that the body was making as it came to a contact. So a body that is
/// already sliding along a wall has no impact on the next wall in line.
///
/// `heading` is the direction of the last tick's move, which counts for a contact at the very start.
#[inline]
pub fn approach(
    slide: &Slide<ColliderId>,
    contact: &Contact<ColliderId>,
    radius: f64,
    heading: DVec2,
) -> DVec2 {
    let centre = contact.point + contact.normal * radius;
    let is_there = |point: DVec2| point.distance_squared(centre) <= (AT_LEG_END * radius).powi(2);
    let heading = if is_there(slide.start + slide.pushed_out) {
        heading
    } else {
        let leg = slide.path().iter().find(|leg| is_there(leg.to));
        leg.map_or(DVec2::ZERO, |leg| leg.last_direction())
    };
    if heading == DVec2::ZERO { slide.wanted } else { slide.wanted.project_onto(heading) }
}
