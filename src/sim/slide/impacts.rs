//! What the bodies pressed on in a tick, gathered from every thread.

use bevy::prelude::*;
use bevy::utils::Parallel;
use collision::motion::ColliderId;
use collision::{Contact, DVec2, Shape, Slide, Walls};

use crate::sim::spawn_order::SpawnOrder;
use crate::sim::walls::WallMap;

/// A contact is at the end of a leg if the body is within this many radii of there.
const AT_LEG_END: f64 = 1e-3;

/// A body pressed on something.
#[derive(Clone, Copy)]
pub struct Impact<Id = Entity> {
    pub body: Entity,
    pub order: SpawnOrder,
    pub contact: Contact<Id>,
    pub is_on_body: bool,
    pub tile: Option<IVec2>,
    /// How fast it was heading into the contact.
    pub speed: f64,
}

impl Impact<ColliderId> {
    /// `approach` is the move that the body was making, in a tick of so many seconds.
    #[inline]
    pub fn new(
        body: Entity,
        order: SpawnOrder,
        contact: Contact<ColliderId>,
        approach: DVec2,
        seconds: f64,
    ) -> Self {
        let speed = (-approach.dot(contact.normal) / seconds).max(0.0);
        Self {
            body,
            order,
            contact,
            is_on_body: matches!(contact.wall, ColliderId::Body(_)),
            tile: None,
            speed,
        }
    }
}

/// This tick's impacts. Each body's are in the order met.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Impacts(Vec<Impact>);

impl Impacts {
    /// In a large level each wall's entity is a wait for memory. In a loop of their own, the waits overlap.
    pub fn gather(
        &mut self,
        found: &mut Parallel<Vec<Impact<ColliderId>>>,
        map: &WallMap,
        solids: &[Entity],
    ) {
        for of_thread in found.iter_mut() {
            self.extend(of_thread.drain(..).map(
                |Impact { body, order, contact, is_on_body, speed, .. }| {
                    let tile = map.fixed.tile_touched(contact.wall, contact.point);
                    let contact = contact.map_id(|id| map.wall_ref(id, solids).entity);
                    Impact { body, order, contact, is_on_body, tile, speed }
                },
            ));
        }
    }
}

pub fn clear_impacts(mut impacts: ResMut<Impacts>) {
    impacts.clear();
}

/// The part of the wanted move that the body was making as it came to a contact. So a body that is
/// already sliding along a wall has no impact on the next wall in line.
///
/// `heading` is the direction of the last tick's move, which counts for a contact at the very start.
#[inline]
pub fn approach(
    slide: &Slide<ColliderId>,
    contact: &Contact<ColliderId>,
    shape: Shape,
    heading: DVec2,
) -> DVec2 {
    let most = (AT_LEG_END * shape.inner_radius()).powi(2);
    let is_there = |point: DVec2| point.distance_squared(contact.centre(shape, point)) <= most;
    let heading = if is_there(slide.start + slide.pushed_out) {
        heading
    } else {
        let leg = slide.path().iter().find(|leg| is_there(leg.to));
        leg.map_or(DVec2::ZERO, |leg| leg.last_direction())
    };
    if heading == DVec2::ZERO { slide.wanted } else { slide.wanted.project_onto(heading) }
}
