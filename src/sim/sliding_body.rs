//! One body's part in the wall slide: its move, and the components that the move changes.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use collision::motion::Part;
use collision::{Contact, DVec2, Mover, OutOfRange, Slide};

use super::body::{Position, SlideReport, WantedMove};
use super::contacts::{ContactList, Touching};
use super::motion::Motion;
use super::moving::{Carried, WallPushes};
use super::solid::Build;
use super::teleport::PlacedBody;
use super::walls::{Neighbourhood, WallReader};

/// What is the same for every body.
pub struct ThisTick<'a> {
    pub walls: WallReader<'a>,
    /// The bodies that a contact can name, by their numbers.
    pub solids: &'a [Entity],
    pub pushes: &'a WallPushes,
    pub seconds: f64,
    pub step: Option<u64>,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct SlidingBody {
    pub entity: Entity,
    pub placed: PlacedBody,
    build: Build,
    wanted: Ref<'static, WantedMove>,
    motion: &'static mut Motion,
    touching: &'static mut Touching,
    neighbourhood: &'static Neighbourhood,
    report: Option<&'static mut SlideReport>,
}

impl SlidingBodyItem<'_, '_> {
    #[inline]
    fn mover(&self) -> Mover {
        self.placed.body.mover().was_wedged(self.motion.is_wedged)
    }

    #[inline]
    pub fn circle(&self, walls: &WallReader) -> collision::motion::Body {
        let mut circle =
            self.build.circle(self.mover(), self.placed.position.0, &self.touching, walls.map());
        circle.wanted = self.wanted.0;
        circle
    }

    #[inline]
    pub fn slide(&self, walls: &WallReader, slide: &mut Slide) -> Result<(), OutOfRange> {
        let walls = &walls.within(self.neighbourhood);
        let from = self.placed.position.0;
        if self.build.passes_some_walls(&self.touching, walls.map()) {
            self.mover().slide_into(&self.circle(walls).blocking(walls), from, self.wanted.0, slide)
        } else {
            self.mover().slide_into(walls, from, self.wanted.0, slide)
        }
    }

    pub fn standing_still(&self) -> Slide {
        let mut slide = Slide::default();
        slide.start = self.placed.position.0;
        slide.position = self.placed.position.0;
        slide.wanted = self.wanted.0;
        slide
    }

    /// Brings every component up to date with a move.
    #[inline(always)]
    pub fn take_in(
        &mut self,
        slide: &Slide,
        error: Option<OutOfRange>,
        tick: &ThisTick,
        contacts: &mut ContactList,
    ) {
        let carried = tick.pushes.get(self.entity);
        let shift = carried.map_or(DVec2::ZERO, |carried| carried.shift);
        if let Some(error) = error {
            refuse(self.entity, self.motion.reborrow(), error);
        } else {
            self.placed.position.set_if_neq(Position(slide.position));
            if self.motion.is_outdated_by(slide) {
                self.motion.take_in(slide, self.placed.body, tick.seconds);
            }
        }
        self.placed.settle();
        self.placed.last_move.record(slide, shift, tick.step);
        self.placed.drawn.seen.wanted = self.wanted.last_changed();
        if let Some(carried) = carried {
            self.list(&carried.contacts, -shift, tick, contacts);
        }
        self.list(slide.contacts(), slide.wanted, tick, contacts);
        contacts.finish_body(self.entity, &mut self.touching);
        if let Some(report) = &mut self.report {
            update_report(report.reborrow(), slide, error, carried);
        }
    }

    /// Lists the contacts that were met on the move `by`.
    #[inline(always)]
    fn list(&self, met: &[Contact], by: DVec2, tick: &ThisTick, contacts: &mut ContactList) {
        let walls = tick.walls.within(self.neighbourhood);
        for contact in met {
            let touched = match Part::of(contact.wall) {
                Part::Body(place) => tick.solids.get(place).copied(),
                Part::Fixed(_) | Part::Moving { .. } => walls.entity(contact.wall),
            };
            if let Some(touched) = touched {
                contacts.add(self.entity, &self.touching, touched, contact, by / tick.seconds);
            }
        }
    }
}

#[cold]
fn refuse(body: Entity, mut motion: Mut<Motion>, error: OutOfRange) {
    if !motion.is_refused {
        log::warn!("body {body} is not moved: {error}");
    }
    let stopped = Motion { is_refused: true, achieved_velocity: DVec2::ZERO, ..*motion };
    motion.set_if_neq(stopped);
}

fn update_report(
    mut report: Mut<SlideReport>,
    slide: &Slide,
    error: Option<OutOfRange>,
    carried: Option<&Carried>,
) {
    report.set_if_neq(SlideReport {
        slide: slide.clone(),
        error,
        carried: carried.map_or(DVec2::ZERO, |carried| carried.shift),
        pushes: carried.map(|carried| carried.contacts.clone()).unwrap_or_default(),
    });
}
