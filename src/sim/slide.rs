//! The step of a tick in which bodies make their wanted moves, with the walls still.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::Slide;

use super::batches::{TaskPoolThreads, for_each_body_with};
use super::body::{Body, Position, WantedMove};
use super::clock::{FixedStep, TickLength};
use super::contacts::{ContactList, ContactWriters};
use super::motion::Motion;
use super::moving::WallPushes;
use super::sliding_body::{SlidingBody, SlidingBodyItem, ThisTick};
use super::solid::{Solid, Solids};
use super::turns::{TurnQuery, for_each_in_turn};
use super::walls::{Neighbourhood, Renewals, WallMap, WallQuery, WallReader};

/// The wall-slide system.
pub fn slide_bodies(
    walls: WallQuery,
    tick: TickParameters,
    mut bodies: TurnQuery<SlidingBody, Without<Solid>>,
    mut messages: ContactWriters,
) {
    let tick = tick.among(walls.reader(), &[]);
    let slide_body =
        |_, body: &mut SlidingBodyItem, (slide, contacts): &mut (Slide, ContactList)| {
            body.placed.catch_up(tick.step.is_some());
            let error = body.slide(&tick.walls, slide).err();
            body.take_in(slide, error, &tick, contacts);
        };
    for_each_in_turn(&mut bodies, slide_body, |(_, contacts)| messages.send(contacts));
}

/// The same for the bodies that are solid, which must be moved together.
pub fn slide_solids(
    walls: WallQuery,
    tick: TickParameters,
    mut solids: ResMut<Solids>,
    mut bodies: TurnQuery<SlidingBody, With<Solid>>,
    mut messages: ContactWriters,
) {
    let Solids { entities, circles, crowd } = &mut *solids;
    entities.clear();
    entities.extend(bodies.iter().map(|(_, body)| body.entity));
    let tick = tick.among(walls.reader(), entities);
    circles.clear();
    for (_, mut body) in &mut bodies {
        body.placed.catch_up(tick.step.is_some());
        circles.push(body.circle(&tick.walls));
    }
    crowd.slide(&tick.walls, circles, &TaskPoolThreads);

    let take_in = |place, body: &mut SlidingBodyItem, contacts: &mut ContactList| {
        let still;
        let (slide, error) = match crowd.report(place) {
            Some(Ok(slide)) => (slide, None),
            Some(Err(error)) => {
                still = body.standing_still();
                (&still, Some(error))
            }
            None => return,
        };
        body.take_in(slide, error, &tick, contacts);
    };
    for_each_in_turn(&mut bodies, take_in, |contacts| messages.send(contacts));
}

/// Renews each neighbourhood that [`slide_bodies`] is about to look outside.
pub fn renew_neighbourhoods(
    map: Res<WallMap>,
    tick: TickLength,
    mut bodies: Query<(&Body, &Position, &WantedMove, &Motion, &mut Neighbourhood), Without<Solid>>,
) {
    let seconds = tick.seconds();
    for_each_body_with(
        &mut bodies,
        || Renewals::new(&map),
        #[inline(always)]
        |renewals, (body, position, wanted, motion, neighbourhood)| {
            let needed = body.mover().first_search(position.0, wanted.0);
            if !neighbourhood.covers(needed, &map) && !motion.is_refused {
                let drift = motion.achieved_velocity * seconds;
                renewals.add(neighbourhood.into_inner(), needed, drift);
            }
        },
    );
}

#[derive(SystemParam)]
pub struct TickParameters<'w> {
    length: TickLength<'w>,
    step: Res<'w, FixedStep>,
    pushes: Res<'w, WallPushes>,
}

impl TickParameters<'_> {
    fn among<'a>(&'a self, walls: WallReader<'a>, solids: &'a [Entity]) -> ThisTick<'a> {
        ThisTick {
            walls,
            solids,
            pushes: &self.pushes,
            seconds: self.length.seconds(),
            step: self.step.current(),
        }
    }
}
