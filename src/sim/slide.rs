//! The second step of a tick: making the wanted move among the walls.

use bevy::prelude::*;
use collision::{DVec2, OutOfRange, Outcome, Slide, Walls};
use level::Tuning;

use super::contacts::{ContactLists, WallContact};
use super::interpolation::{self, Drawn};
use super::walls::WallMap;
use super::{
    Body, Motion, Position, SlideReport, WallQuery, WallslideSystems, WantedMove, for_each_body,
    is_crowd, order_systems, walls,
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
    (&'a mut Drawn, &'a mut Position, &'a mut Motion, Option<&'a mut SlideReport>),
);

fn slide_bodies(
    walls: WallQuery,
    mut bodies: Query<Sliding>,
    mut messages: MessageWriter<WallContact>,
    lists: Local<ContactLists>,
) {
    // Finding a wall's component costs two cache misses, which is a third of a crowd's tick. A
    // `Wall` is immutable, so the index's own copy is the same.
    if is_crowd(&bodies) {
        slide_all(&walls.map.index, &walls.map, &mut bodies, &lists);
    } else {
        slide_all(&walls, &walls.map, &mut bodies, &lists);
    }
    lists.send(&mut messages);
}

fn slide_all(
    walls: &(impl Walls + Sync),
    map: &WallMap,
    bodies: &mut Query<Sliding>,
    lists: &ContactLists,
) {
    for_each_body(
        bodies,
        // The report is for bodies with none of their own.
        || (SlideReport::default(), lists.lend(map)),
        |(scratch, contacts), ((entity, body, wanted, transform), state)| {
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
        },
    );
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
