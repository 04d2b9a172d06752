//! One body's part in the wall slide: what it brings to its move, and what the move changes.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::motion::{self, ColliderId};
use collision::{Bounds, OutOfRange, Outcome, Slide, solid_at};

use super::collider::collider_of;
use super::impacts::{Impact, approach};
use super::push::{Carried, WallPushes};
use super::report::SlideReport;
use crate::sim::body::{CollisionFilter, KnownGround, Motion, PlacedBody, Touching, WantedMove};
use crate::sim::clock::{FixedStep, TickLength};
use crate::sim::spawn_order::SpawnOrder;
use crate::sim::walls::WallMap;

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
    pub order: &'static SpawnOrder,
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
        let half = 0.5 * self.wanted.0;
        self.placed.body.shape.bounds(self.placed.position.0 + half).grown(half.abs().max_element())
    }

    /// The body and its move, as [`collision`] takes them.
    #[inline(always)]
    pub fn begin_move(&mut self, map: &WallMap, tick: &Tick) -> motion::Body {
        self.placed.apply_writes(&tick.step);
        let mut collider = collider_of(&self.placed, &self.filter, self.touching, map);
        collider.mover = collider
            .mover
            .was_wedged(self.motion.is_wedged)
            .was_outside(self.is_still_outside(map));
        collider.wanted = self.wanted.0;
        collider
    }

    /// A slide never enters a solid, so the inside need be tested only if the body or the ground has changed.
    #[inline]
    fn is_still_outside(&self, map: &WallMap) -> bool {
        let (last_move, position) = (&self.placed.last_move, self.placed.position.0);
        last_move.outside_of == Some(self.known_ground(map))
            && last_move.path.end() == position
            && solid_at(&map.moving, position).is_none()
    }

    #[inline]
    fn known_ground(&self, map: &WallMap) -> KnownGround {
        (map.fixed.changes.solid_changes, self.filter.ignored_layers())
    }

    /// Brings every component up to date with the move. `solids` are the bodies that it may have met.
    #[inline]
    pub fn finish_move(
        &mut self,
        result: Result<&Slide<ColliderId>, OutOfRange>,
        map: &WallMap,
        solids: &[Entity],
        tick: &Tick,
        impacts: &mut Vec<Impact<ColliderId>>,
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
        let is_buried = slide.outcome == Outcome::Buried;
        if is_buried && !self.motion.is_wedged {
            log::warn!(
                "body {} is inside a solid, and thin walls leave it no way out",
                self.entity
            );
        }
        self.placed.last_move.outside_of =
            (result.is_ok() && !is_buried).then(|| self.known_ground(map));
        let heading = self.motion.achieved_velocity;
        for &contact in &carried.contacts {
            impacts.push(Impact::new(self.entity, *self.order, contact, -carried.shift, seconds));
        }
        for &contact in slide.contacts() {
            let approach = approach(slide, &contact, self.placed.body.shape, heading);
            impacts.push(Impact::new(self.entity, *self.order, contact, approach, seconds));
        }
        self.update_motion(slide, carried, seconds);
        self.wanted.set_if_neq(WantedMove::default());
        if let Some(report) = &mut self.report {
            let name = |id| map.wall_ref(id, solids);
            report.set_if_neq(SlideReport {
                slide: slide.map_ids(name),
                asked: slide.wanted,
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
    fn update_motion(&mut self, slide: &Slide<ColliderId>, carried: &Carried, seconds: f64) {
        let mut motion = *self.motion;
        motion.stop_if_teleported(slide.start - carried.shift, self.placed.body.radius());
        motion.apply_slide(slide, self.placed.body, seconds);
        self.motion.set_if_neq(motion);
    }
}
