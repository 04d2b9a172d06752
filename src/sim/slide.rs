//! The step of a tick in which bodies make their wanted moves, with the walls still.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::motion::Part;
use collision::{Contact, DVec2, Mover, OutOfRange, Slide};

use super::batches::{TaskPoolThreads, for_each_body_with};
use super::body::{Body, Position, SlideReport, WantedMove};
use super::clock::{FixedStep, TickLength};
use super::contacts::{ContactList, ContactWriters, Touching};
use super::motion::Motion;
use super::moving::{Carried, WallPushes};
use super::solid::{Build, Solid, Solids};
use super::teleport::PlacedBody;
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

/// What is the same for every body.
struct ThisTick<'a> {
    walls: WallReader<'a>,
    /// The bodies that a contact can name, by their numbers.
    solids: &'a [Entity],
    pushes: &'a WallPushes,
    seconds: f64,
    step: Option<u64>,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct SlidingBody {
    entity: Entity,
    placed: PlacedBody,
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
    fn circle(&self, walls: &WallReader) -> collision::motion::Body {
        let mut circle =
            self.build.circle(self.mover(), self.placed.position.0, &self.touching, walls.map());
        circle.wanted = self.wanted.0;
        circle
    }

    #[inline]
    fn slide(&self, walls: &WallReader, slide: &mut Slide) -> Result<(), OutOfRange> {
        let walls = &walls.within(self.neighbourhood);
        let from = self.placed.position.0;
        if self.build.passes_some_walls(&self.touching, walls.map()) {
            self.mover().slide_into(&self.circle(walls).blocking(walls), from, self.wanted.0, slide)
        } else {
            self.mover().slide_into(walls, from, self.wanted.0, slide)
        }
    }

    fn standing_still(&self) -> Slide {
        let mut slide = Slide::default();
        slide.start = self.placed.position.0;
        slide.position = self.placed.position.0;
        slide.wanted = self.wanted.0;
        slide
    }

    /// Brings every component up to date with a move.
    #[inline(always)]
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
