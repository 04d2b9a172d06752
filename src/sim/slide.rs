//! The step of a tick in which bodies make their wanted moves, with the walls still.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::{Bounds, DVec2, Mover, OutOfRange, Slide};

use super::batches::{TaskPoolThreads, map_batches};
use super::body::{Body, Position, SlideReport, WantedMove};
use super::clock::{FixedStep, TickLength};
use super::contacts::{ContactList, ContactWriters, Touching};
use super::motion::Motion;
use super::moving::{Carried, WallPushes};
use super::path::LastMove;
use super::solid::{Build, Solid, Solids};
use super::teleport::Synced;
use super::walls::{WallQuery, WallReader};

/// The wall-slide system.
pub fn slide_bodies(
    walls: WallQuery,
    tick: TickParameters,
    mut bodies: Query<SlidingBody, Without<Solid>>,
    mut messages: ContactWriters,
) {
    let tick = tick.among(walls.reader());
    let contacts = map_batches(bodies.iter_mut(), |batch, contacts: &mut ContactList| {
        tick.walls.prefetch(batch.iter().map(SlidingBodyItem::swept_bounds));
        let mut slide = Slide::default();
        for body in batch.iter_mut() {
            let error = body.slide(&tick.walls, &mut slide).err();
            body.take_in(&slide, error, &tick, contacts);
        }
        contacts.finish_batch(batch.iter_mut().map(SlidingBodyItem::touching), &tick.walls, &[]);
    });
    messages.write(contacts);
}

/// The same for the bodies that are solid, which must be moved together.
pub fn slide_solids(
    walls: WallQuery,
    tick: TickParameters,
    mut solids: ResMut<Solids>,
    mut bodies: Query<SlidingBody, With<Solid>>,
    mut messages: ContactWriters,
) {
    let tick = tick.among(walls.reader());
    let Solids { entities, circles, crowd } = &mut *solids;
    entities.clear();
    circles.clear();
    for body in &mut bodies {
        entities.push(body.entity);
        circles.push(body.circle(&tick.walls));
    }
    crowd.slide(&tick.walls, circles, &TaskPoolThreads);

    let contacts =
        map_batches(bodies.iter_mut().enumerate(), |batch, contacts: &mut ContactList| {
            for (place, body) in batch.iter_mut() {
                match crowd.report(*place) {
                    Some(Ok(slide)) => body.take_in(slide, None, &tick, contacts),
                    Some(Err(error)) => {
                        body.take_in(&body.standing_still(), Some(error), &tick, contacts)
                    }
                    None => {}
                }
            }
            contacts.finish_batch(
                batch.iter_mut().map(|(_, body)| body.touching()),
                &tick.walls,
                entities,
            );
        });
    messages.write(contacts);
}

#[derive(SystemParam)]
pub struct TickParameters<'w> {
    length: TickLength<'w>,
    step: Res<'w, FixedStep>,
    pushes: Res<'w, WallPushes>,
}

impl TickParameters<'_> {
    fn among<'a>(&'a self, walls: WallReader<'a>) -> ThisTick<'a> {
        ThisTick {
            walls,
            pushes: &self.pushes,
            seconds: self.length.seconds(),
            step: self.step.current(),
        }
    }
}

/// What is the same for every body.
struct ThisTick<'a> {
    walls: WallReader<'a>,
    pushes: &'a WallPushes,
    seconds: f64,
    step: Option<u64>,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct SlidingBody {
    entity: Entity,
    body: &'static Body,
    build: Build,
    wanted: Ref<'static, WantedMove>,
    position: &'static mut Position,
    transform: &'static mut Transform,
    synced: &'static mut Synced,
    last_move: &'static mut LastMove,
    motion: &'static mut Motion,
    touching: &'static mut Touching,
    report: Option<&'static mut SlideReport>,
}

impl<'w> SlidingBodyItem<'w, '_> {
    /// What the body would pass through with no walls.
    #[inline]
    fn swept_bounds(&self) -> Bounds {
        Bounds::spanning(self.position.0, self.position.0 + self.wanted.0).grown(self.body.radius)
    }

    #[inline]
    fn mover(&self) -> Mover {
        self.body.mover().was_wedged(self.motion.is_wedged)
    }

    #[inline]
    fn circle(&self, walls: &WallReader) -> collision::motion::Body {
        let mut circle =
            self.build.circle(self.mover(), self.position.0, &self.touching, walls.map());
        circle.wanted = self.wanted.0;
        circle
    }

    #[inline]
    fn touching(&mut self) -> (Entity, &mut Mut<'w, Touching>) {
        (self.entity, &mut self.touching)
    }

    #[inline]
    fn slide(&self, walls: &WallReader, slide: &mut Slide) -> Result<(), OutOfRange> {
        let from = self.position.0;
        if self.build.passes_some_walls(&self.touching, walls.map()) {
            self.mover().slide_into(&self.circle(walls).blocking(walls), from, self.wanted.0, slide)
        } else {
            self.mover().slide_into(walls, from, self.wanted.0, slide)
        }
    }

    fn standing_still(&self) -> Slide {
        let mut slide = Slide::default();
        slide.start = self.position.0;
        slide.position = self.position.0;
        slide.wanted = self.wanted.0;
        slide
    }

    /// Brings every component up to date with a move.
    #[inline]
    fn take_in(
        &mut self,
        slide: &Slide,
        error: Option<OutOfRange>,
        tick: &ThisTick,
        contacts: &mut ContactList,
    ) {
        let carried = tick.pushes.get(self.entity);
        let shift = carried.map_or(DVec2::ZERO, |carried| carried.shift);
        if let Some(error) = error {
            self.refuse(error);
        } else {
            self.position.set_if_neq(Position(slide.position));
            if self.motion.is_outdated_by(slide) {
                self.motion.take_in(slide, self.body, tick.seconds);
            }
        }
        self.synced.settle(&self.position, &mut self.transform);
        self.last_move.record(slide, shift, tick.step);
        self.last_move.wanted_changed = Some(self.wanted.last_changed());
        if let Some(carried) = carried {
            contacts.add(self.entity, &carried.contacts, -shift / tick.seconds);
        }
        contacts.add(self.entity, slide.contacts(), slide.wanted / tick.seconds);
        if let Some(report) = &mut self.report {
            update_report(report, slide, error, carried);
        }
    }

    #[cold]
    fn refuse(&mut self, error: OutOfRange) {
        if !self.motion.is_refused {
            log::warn!("body {} is not moved: {error}", self.entity);
        }
        let stopped = Motion { is_refused: true, achieved_velocity: DVec2::ZERO, ..*self.motion };
        self.motion.set_if_neq(stopped);
    }
}

fn update_report(
    report: &mut Mut<SlideReport>,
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
