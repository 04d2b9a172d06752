//! The second step of a tick: making the wanted move among the walls.

use bevy::ecs::query::QueryItem;
use bevy::prelude::*;
use collision::{Bounds, DVec2, OutOfRange, Outcome, Slide, Walls};
use level::Tuning;

use super::contacts::{ContactLists, LentList, WallContact};
use super::interpolation::{self, Interpolation};
use super::threads::{for_each_group, is_crowd};
use super::{
    Body, Motion, Position, SlideReport, WallQuery, WallslideSystems, WantedMove, order_systems,
    walls,
};

/// Moves each body by its [`WantedMove`], sliding along [`Wall`](crate::Wall)s.
#[derive(Default)]
pub struct SlidePlugin;

impl Plugin for SlidePlugin {
    fn build(&self, app: &mut App) {
        order_systems(app);
        app.add_plugins((walls::plugin, interpolation::plugin))
            .add_message::<WallContact>()
            .add_systems(FixedUpdate, slide_bodies.in_set(WallslideSystems::Slide));
    }
}

type Sliding<'a> = (
    (Entity, &'a Body, &'a WantedMove, &'a Transform),
    (&'a mut Interpolation, &'a mut Position, &'a mut Motion, Option<&'a mut SlideReport>),
);

fn slide_bodies(
    walls: WallQuery,
    mut bodies: Query<Sliding>,
    mut messages: MessageWriter<WallContact>,
    lists: Local<ContactLists>,
) {
    let (map, lists) = (&*walls.map, &*lists);
    if is_crowd(&bodies) {
        for_each_group(&mut bodies, || {
            let (mut scratch, mut contacts) = (default(), lists.lend(map));
            move |group: &mut Vec<QueryItem<Sliding>>| {
                map.index.prefetch(group.iter().map(
                    |((_, body, wanted, _), (_, position, ..))| {
                        Bounds::spanning(position.0, position.0 + wanted.0).grown(body.radius)
                    },
                ));
                // Finding a wall's component costs two cache misses, which is a third of a crowd's
                // tick. A `Wall` is immutable, so the index's own copy is the same.
                group
                    .drain(..)
                    .for_each(|body| slide_body(&map.index, body, &mut scratch, &mut contacts));
            }
        });
    } else {
        let (mut scratch, mut contacts) = (default(), lists.lend(map));
        bodies.iter_mut().for_each(|body| slide_body(&walls, body, &mut scratch, &mut contacts));
    }
    lists.send(&mut messages);
}

/// `scratch` is the report for a body with none of its own.
#[inline]
fn slide_body(
    walls: &impl Walls,
    ((entity, body, wanted, transform), state): QueryItem<Sliding>,
    scratch: &mut SlideReport,
    contacts: &mut LentList,
) {
    let (mut drawn, mut position, mut motion, own_report) = state;
    drawn.notice_teleport(transform, &mut position);
    let report = own_report.map_or(scratch, Mut::into_inner);
    report.error = motion.slide(body, walls, position.0, wanted.0, &mut report.slide).err();
    drawn.ease(position.0, report.position);
    let was_refused = std::mem::replace(&mut motion.is_refused, report.error.is_some());
    match report.error {
        None => _ = position.set_if_neq(Position(report.position)),
        Some(error) if !was_refused => {
            return log::warn!("body {entity} is not moved: {error}");
        }
        Some(_) => return,
    }
    report.contacts().iter().for_each(|contact| contacts.add(entity, contact));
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
