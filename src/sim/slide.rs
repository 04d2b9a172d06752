//! The second step of a tick: making the wanted move among the walls.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use collision::{Bounds, DVec2};

use super::batches::map_batches;
use super::body::{Body, Position, SlideReport, WantedMove};
use super::clock::{FixedStep, TickLength};
use super::contacts::{ContactList, ContactWriters, Touching};
use super::motion::Motion;
use super::path::LastMove;
use super::teleport::Synced;
use super::walls::{WallQuery, WallReader};

/// The wall-slide system.
pub fn slide_bodies(
    walls: WallQuery,
    tick: TickLength,
    step: Res<FixedStep>,
    mut bodies: Query<SlidingBody>,
    mut messages: ContactWriters,
) {
    let tick = ThisTick { walls: walls.reader(), seconds: tick.seconds(), step: step.current() };
    let contacts = map_batches(bodies.iter_mut(), |batch, contacts: &mut ContactList| {
        tick.walls.prefetch(batch.iter().map(SlidingBodyItem::swept_bounds));
        let mut report = SlideReport::default();
        for body in batch.iter_mut() {
            body.slide(&tick, &mut report, contacts);
        }
        contacts.finish_batch(
            batch.iter_mut().map(|body| (body.entity, &mut body.touching)),
            &tick.walls,
        );
    });
    messages.write(contacts);
}

/// What is the same for every body.
struct ThisTick<'a> {
    walls: WallReader<'a>,
    seconds: f64,
    step: Option<u64>,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct SlidingBody {
    entity: Entity,
    body: &'static Body,
    wanted: Ref<'static, WantedMove>,
    position: &'static mut Position,
    transform: &'static mut Transform,
    synced: &'static mut Synced,
    last_move: &'static mut LastMove,
    motion: &'static mut Motion,
    touching: &'static mut Touching,
    report: Option<&'static mut SlideReport>,
}

impl SlidingBodyItem<'_, '_> {
    /// What the body would pass through with no walls.
    #[inline]
    fn swept_bounds(&self) -> Bounds {
        Bounds::spanning(self.position.0, self.position.0 + self.wanted.0).grown(self.body.radius)
    }

    /// Works in `report`, whatever that holds.
    #[inline]
    fn slide(&mut self, tick: &ThisTick, report: &mut SlideReport, contacts: &mut ContactList) {
        let mover = self.body.mover().was_wedged(self.motion.is_wedged);
        let moved =
            mover.slide_into(&tick.walls, self.position.0, self.wanted.0, &mut report.slide);
        report.error = moved.err();
        match moved {
            Ok(()) => {
                self.position.set_if_neq(Position(report.position));
                if self.motion.is_outdated_by(report) {
                    self.motion.take_in(report, self.body, tick.seconds);
                }
            }
            Err(error) => self.refuse(error),
        }
        self.synced.settle(&self.position, &mut self.transform);
        self.last_move.record(report, tick.step);
        self.last_move.wanted_changed = Some(self.wanted.last_changed());
        contacts.add(self.entity, report, tick.seconds);
        if let Some(own) = &mut self.report
            && **own != *report
        {
            std::mem::swap(&mut **own, report);
        }
    }

    #[cold]
    fn refuse(&mut self, error: collision::OutOfRange) {
        if !self.motion.is_refused {
            log::warn!("body {} is not moved: {error}", self.entity);
        }
        let stopped = Motion { is_refused: true, achieved_velocity: DVec2::ZERO, ..*self.motion };
        self.motion.set_if_neq(stopped);
    }
}
