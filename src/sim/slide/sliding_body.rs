//! One body's part in the wall slide: what it brings to its move, and what the move changes.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::motion::{self, ColliderId};
use collision::{Bounds, Contact, DVec2, OutOfRange, Slide};

use super::circle::circle_of;
use super::push::{Carried, WallPushes};
use super::report::SlideReport;
use crate::sim::body::{CollisionFilter, Impact, Motion, PlacedBody, Touching, WantedMove};
use crate::sim::clock::{FixedStep, TickLength};
use crate::sim::walls::WallMap;

/// A contact is at the end of a leg if the body is within this many radii of there.
const AT_LEG_END: f64 = 1e-3;

/// What is the same for every body in a tick.
#[derive(SystemParam)]
pub struct Tick<'w> {
    length: TickLength<'w>,
    step: Res<'w, FixedStep>,
    pushes: Res<'w, WallPushes>,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct SlidingBody {
    pub entity: Entity,
    placed: PlacedBody,
    filter: CollisionFilter,
    touching: &'static Touching,
    wanted: &'static mut WantedMove,
    motion: &'static mut Motion,
    report: Option<&'static mut SlideReport>,
}

impl SlidingBodyItem<'_, '_> {
    /// About where its move will look for walls.
    #[inline]
    pub fn reach(&self) -> Bounds {
        Bounds::around(
            self.placed.position.0 + 0.5 * self.wanted.0,
            self.placed.body.radius + 0.5 * self.wanted.abs().element_sum(),
        )
    }

    /// The body and its move, as [`collision`] takes them.
    #[inline]
    pub fn begin_move(&mut self, map: &WallMap, tick: &Tick) -> motion::Body {
        self.placed.apply_writes(&tick.step);
        let mut circle = circle_of(&self.placed, &self.filter, self.touching, map);
        circle.mover = circle.mover.was_wedged(self.motion.is_wedged);
        circle.wanted = self.wanted.0;
        circle
    }

    /// Brings every component up to date with the move. `solids` are the bodies that it may have met.
    #[inline]
    pub fn finish_move(
        &mut self,
        result: Result<&Slide<ColliderId>, OutOfRange>,
        map: &WallMap,
        solids: &[Entity],
        tick: &Tick,
    ) {
        let refused;
        let slide = match result {
            Ok(slide) => slide,
            Err(error) => {
                refused = self.refuse(error);
                &refused
            }
        };
        let seconds = tick.length.seconds();
        let carried = tick.pushes.get(self.entity);

        self.placed.move_to(slide.position);
        self.placed.last_move.path.record(slide, carried.shift, tick.step.current());
        self.placed.last_move.is_refused = result.is_err();
        self.note_impacts(slide, carried, seconds, |id| map.wall_ref(id, solids).entity);
        self.update_motion(slide, carried, seconds);
        self.wanted.set_if_neq(WantedMove::default());
        if let Some(report) = &mut self.report {
            let name = |id| map.wall_ref(id, solids);
            report.set_if_neq(SlideReport {
                slide: slide.map_ids(name),
                error: result.err(),
                carried: carried.shift,
                pushes: carried.contacts.iter().map(|contact| contact.map_id(name)).collect(),
            });
        }
    }

    /// A move that goes nowhere, in place of one that is past the limits.
    #[cold]
    fn refuse(&self, error: OutOfRange) -> Slide<ColliderId> {
        if !self.placed.last_move.is_refused {
            log::warn!("body {} is not moved: {error}", self.entity);
        }
        let mut slide = Slide::default();
        slide.start = self.placed.position.0;
        slide.position = self.placed.position.0;
        slide.wanted = self.wanted.0;
        slide
    }

    #[inline]
    fn note_impacts(
        &mut self,
        slide: &Slide<ColliderId>,
        carried: &Carried,
        seconds: f64,
        entity_of: impl Fn(ColliderId) -> Entity,
    ) {
        let impact = |contact: &Contact<ColliderId>, approach: DVec2| Impact {
            contact: contact.map_id(&entity_of),
            is_body: matches!(contact.wall, ColliderId::Body(_)),
            speed: (-approach.dot(contact.normal) / seconds).max(0.0),
        };
        let radius = self.placed.body.radius;
        let heading = self.motion.achieved_velocity;
        let pushes = carried.contacts.iter().map(|contact| impact(contact, -carried.shift));
        let met = slide.contacts().iter();
        let met = met.map(|contact| impact(contact, approach(slide, contact, radius, heading)));
        let impacts = &mut self.placed.last_move.impacts;
        impacts.clear();
        impacts.extend(pushes.chain(met));
    }

    #[inline]
    fn update_motion(&mut self, slide: &Slide<ColliderId>, carried: &Carried, seconds: f64) {
        let mut motion = *self.motion;
        motion.stop_if_teleported(slide.start - carried.shift, self.placed.body.radius);
        motion.apply_slide(slide, self.placed.body, seconds);
        self.motion.set_if_neq(motion);
    }
}

/// The part of the wanted move that the body was making as it came to a contact. So a body that is
/// already sliding along a wall has no impact on the next wall in line.
///
/// `heading` is the direction of the last tick's move, which counts for a contact at the very start.
#[inline]
fn approach(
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
