//! The second step of a tick: making the wanted move among the walls.

use std::sync::{Mutex, PoisonError};

use bevy::prelude::*;
use collision::{Contact, DVec2, Feature, OutOfRange, Outcome, Slide, Walls};
use level::Tuning;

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
    (Entity, &'a Body, &'a WantedMove, &'a Transform),
    (&'a mut Drawn, &'a mut Position, &'a mut Motion, Option<&'a mut SlideReport>),
);

/// Lists of contacts, kept from tick to tick so that a crowd does not allocate.
#[derive(Default)]
struct Lists {
    empty: Vec<Vec<WallContact>>,
    filled: Vec<Vec<WallContact>>,
}

/// What one thread needs for one run of bodies. Dropping it hands in their contacts.
struct Batch<'a> {
    /// For bodies with no report of their own.
    scratch: SlideReport,
    contacts: Vec<WallContact>,
    lists: &'a Mutex<Lists>,
}

impl<'a> Batch<'a> {
    fn new(lists: &'a Mutex<Lists>) -> Self {
        let contacts =
            lists.lock().unwrap_or_else(PoisonError::into_inner).empty.pop().unwrap_or_default();
        Self { scratch: default(), contacts, lists }
    }
}

impl Drop for Batch<'_> {
    fn drop(&mut self) {
        self.lists
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .filled
            .push(std::mem::take(&mut self.contacts));
    }
}

fn slide_bodies(
    walls: WallQuery,
    mut bodies: Query<Sliding>,
    mut messages: MessageWriter<WallContact>,
    mut lists: Local<Mutex<Lists>>,
) {
    // Finding a wall's component costs two cache misses, which is a third of a crowd's tick. A
    // `Wall` is immutable, so the index's own copy is the same.
    if is_crowd(&bodies) {
        slide_all(&walls.map.index, &walls.map, &mut bodies, &lists);
    } else {
        slide_all(&walls, &walls.map, &mut bodies, &lists);
    }
    let Lists { empty, filled } = lists.get_mut().unwrap_or_else(PoisonError::into_inner);
    // So that the messages come in the same order whichever thread finished first.
    filled.sort_unstable_by_key(|contacts| contacts.first().map(|contact| contact.body));
    filled.iter_mut().for_each(|contacts| _ = messages.write_batch(contacts.drain(..)));
    empty.append(filled);
}

fn slide_all(
    walls: &(impl Walls + Sync),
    map: &WallMap,
    bodies: &mut Query<Sliding>,
    lists: &Mutex<Lists>,
) {
    for_each_body(
        bodies,
        || Batch::new(lists),
        |batch, ((entity, body, wanted, transform), state)| {
            let (mut drawn, mut position, mut motion, own_report) = state;
            drawn.notice_teleport(transform, &mut position);
            let report = own_report.map_or(&mut batch.scratch, Mut::into_inner);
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
            for &Contact { wall, point, normal, feature, .. } in report.contacts() {
                batch.contacts.extend(map.entity(wall).map(|wall| WallContact {
                    body: entity,
                    wall,
                    point,
                    normal,
                    feature,
                }));
            }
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
