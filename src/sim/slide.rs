use bevy::prelude::*;
use collision::{DVec2, Feature, OutOfRange, Outcome, Slide, Walls};
use level::Tuning;

use super::interpolation::{self, Drawn};
use super::{
    Body, Motion, Position, SlideReport, WallQuery, WallslideSystems, WantedMove, for_each_body,
    order_systems, walls,
};

/// Moves each body by its [`WantedMove`], sliding along [`Wall`](crate::Wall)s.
#[derive(Default)]
pub struct WallSlidingPlugin;

impl Plugin for WallSlidingPlugin {
    fn build(&self, app: &mut App) {
        order_systems(app);
        app.add_plugins((walls::plugin, interpolation::plugin))
            .add_message::<WallContact>()
            .add_systems(FixedUpdate, slide_bodies.in_set(WallslideSystems::Slide));
    }
}

/// A body pressed on a wall. Sent on every tick that it does.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallContact {
    /// The entity with the [`Body`].
    pub body: Entity,
    /// The entity with the [`Wall`](crate::Wall).
    pub wall: Entity,
    /// The point of the wall that was touched.
    pub point: DVec2,
    /// The unit vector from that point to the body's centre.
    pub normal: DVec2,
    /// Whether the point is on the wall's face or at an end.
    pub feature: Feature,
}

type Sliding<'a> = (
    Entity,
    &'a Body,
    &'a WantedMove,
    &'a Transform,
    &'a mut Drawn,
    &'a mut Position,
    &'a mut Motion,
    &'a mut SlideReport,
);

fn slide_bodies(
    walls: WallQuery,
    mut bodies: Query<Sliding>,
    mut messages: MessageWriter<WallContact>,
) {
    for_each_body(
        &mut bodies,
        |(entity, body, wanted, transform, mut drawn, mut position, mut motion, mut report)| {
            drawn.notice_teleport(transform, &mut position);
            drawn.previous = position.0;
            let report = &mut *report;
            let error = motion.slide(body, &walls, position.0, wanted.0, &mut report.slide).err();
            match error {
                None => _ = position.set_if_neq(Position(report.slide.position)),
                Some(error) if report.error.is_none() => {
                    log::warn!("body {entity} is not moved: {error}")
                }
                Some(_) => {}
            }
            report.error = error;
        },
    );
    // On one thread, so that the messages always come in the same order.
    for (body, .., report) in &bodies {
        for contact in report.contacts() {
            if let Some(wall) = walls.entity(contact.wall) {
                messages.write(WallContact {
                    body,
                    wall,
                    point: contact.point,
                    normal: contact.normal,
                    feature: contact.feature,
                });
            }
        }
    }
}

impl Motion {
    /// Makes one tick's move, and takes from the velocity what the walls did.
    #[inline]
    pub(crate) fn slide(
        &mut self,
        tuning: &Tuning,
        walls: &impl Walls,
        from: DVec2,
        by: DVec2,
        report: &mut Slide,
    ) -> Result<(), OutOfRange> {
        tuning.mover().was_wedged(self.is_wedged).slide_into(walls, from, by, report)?;
        self.is_wedged = report.outcome == Outcome::Wedged;
        // Where walls cost no speed, the velocity stays pointed at the wall so that it stays whole.
        if !report.holding().is_empty()
            && (tuning.keep_speed_beyond.is_none() || report.outcome == Outcome::Held)
        {
            self.velocity = report.velocity_left(self.velocity);
        }
        Ok(())
    }
}
