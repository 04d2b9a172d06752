//! The second step of a tick: making the wanted move among the walls.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use collision::{Bounds, Outcome};

use super::batches::map_batches;
use super::body::{Body, Interpolation, Motion, Position, SlideReport, WantedMove};
use super::contacts::WallContact;

use super::walls::{WallQuery, WallReader};

/// The wall-slide system.
pub fn slide_bodies(
    walls: WallQuery,
    mut bodies: Query<SlidingBody>,
    mut messages: MessageWriter<WallContact>,
) {
    let walls = walls.reader();
    let contacts = map_batches(bodies.iter_mut(), |batch| {
        walls.prefetch(batch.iter().map(SlidingBodyItem::swept_bounds));
        let mut output = BatchOutput::default();
        for body in batch {
            body.slide(&walls, &mut output);
        }
        output.contacts
    });
    messages.write_batch(contacts.into_iter().flatten());
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct SlidingBody {
    entity: Entity,
    body: &'static Body,
    wanted: &'static WantedMove,
    transform: &'static Transform,
    position: &'static mut Position,
    motion: &'static mut Motion,
    interpolation: &'static mut Interpolation,
    report: Option<&'static mut SlideReport>,
}

#[derive(Default)]
struct BatchOutput {
    contacts: Vec<WallContact>,
    /// Written over by each body that has no report of its own.
    spare_report: SlideReport,
}

impl SlidingBodyItem<'_, '_> {
    /// What the body would pass through with no walls.
    #[inline]
    fn swept_bounds(&self) -> Bounds {
        Bounds::spanning(self.position.0, self.position.0 + self.wanted.0).grown(self.body.radius)
    }

    #[inline]
    fn slide(&mut self, walls: &WallReader, output: &mut BatchOutput) {
        self.interpolation.notice_teleport(self.transform, &mut self.position);
        let from = self.position.0;
        let motion = &mut *self.motion;
        let report = self.report.as_deref_mut().unwrap_or(&mut output.spare_report);

        let mover = self.body.mover().was_wedged(motion.is_wedged);
        report.error = mover.slide_into(walls, from, self.wanted.0, &mut report.slide).err();
        self.interpolation.ease(from, report.position);
        if let Some(error) = report.error {
            if !motion.is_refused {
                log::warn!("body {} is not moved: {error}", self.entity);
            }
            motion.is_refused = true;
            return;
        }

        self.position.set_if_neq(Position(report.position));
        motion.is_refused = false;
        motion.is_wedged = report.outcome == Outcome::Wedged;
        // Where walls cost no speed, the velocity stays pointed at the wall so that it stays whole.
        let keeps_speed = self.body.keep_speed_beyond.is_some() && report.outcome != Outcome::Held;
        if !report.holding().is_empty() && !keeps_speed {
            motion.velocity = report.velocity_left(motion.velocity);
        }
        for contact in report.contacts() {
            if let Some(wall) = walls.entity(contact.wall) {
                output.contacts.push(WallContact::new(self.entity, wall, contact));
            }
        }
    }
}
