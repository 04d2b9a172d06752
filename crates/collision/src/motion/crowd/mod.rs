//! Moves bodies among the walls and each other.
//!
//! Two solid bodies that could meet are given a line between them, which neither crosses (`divider`).
//! Each then moves by itself, from the same snapshot, so order and threads cannot matter (`pass`).
//! A sharp box that stands still is met as walls instead, so that a row of them has no seams (`outlines`).
//!
//! A divider is flat, so a long move is made in rounds. A round begins by passing moves on to the
//! pushable bodies in their way (`shove`), and those then go first. Last, any that overlap are pushed apart
//! (`parting`). A heap of them is spread before all this (`heaps`).

mod divider;
mod glide;
mod heaps;
mod outlines;
mod parting;
mod pass;
mod shove;

use glam::DVec2;

pub use self::heaps::find_heaps;
use self::pass::{Pass, Record};
use super::{AsColliderId, Body, ColliderId, Solidity, Threads};
use crate::index::BoxGrid;
use crate::limits::COORDINATE;
use crate::walls::Colliders;
use crate::{Bounds, LayerFilter, OutOfRange, Slide, Walls, obstacle};

/// How far, in radii, a solid body goes in a round, unless that would take more than the most rounds.
const RADII_PER_ROUND: f64 = 0.5;
const MOST_ROUNDS: u32 = 128;

/// Makes a tick's moves, and holds their reports. Keep one, so that its memory is used again.
#[derive(Default)]
pub struct Crowd {
    records: Vec<Record>,
    paces: Vec<Pace>,
    /// The area that each solid body may cover in this round.
    grid: BoxGrid,
    has_pushable: bool,
    /// Whether any bodies began the tick inside each other.
    has_overlaps: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Round {
    First,
    Later,
    /// Firm bodies are pushed too.
    Forcing,
}

/// What others need to know of a body in a round.
#[derive(Clone, Copy)]
struct Pace {
    position: DVec2,
    body: obstacle::Body,
    /// Its move in this round, until that is made.
    step: DVec2,
    step_length: f64,
    /// How many bodies a push went through to reach it. The highest waves move first.
    wave: u32,
    solidity: Solidity,
    layers: LayerFilter,
}

impl Pace {
    fn set_step(&mut self, step: DVec2) {
        self.step = step;
        self.step_length = step.length();
    }

    #[inline]
    fn area(&self) -> Option<Bounds> {
        let is_solid = self.solidity != Solidity::Ghost;
        is_solid.then(|| self.body.bounds(self.position, self.step_length))
    }
}

/// The part of what is `left` of a move that a body makes in a round.
#[inline]
fn step_of(left: DVec2, pace: &Pace, round: u32) -> DVec2 {
    let usual = RADII_PER_ROUND * pace.body.size;
    if pace.solidity == Solidity::Ghost || left.length_squared() <= usual * usual {
        return left;
    }
    left / (left.length() / usual).ceil().min(f64::from(MOST_ROUNDS - round))
}

impl Crowd {
    /// Moves each body by its `wanted`, and sets its `position`.
    ///
    /// One that is past the limits stays where it is, stops nobody, and has an error for its report.
    pub fn slide<W: Walls<Id: AsColliderId> + Sync + ?Sized>(
        &mut self,
        walls: &W,
        bodies: &mut [Body],
        threads: &impl Threads,
    ) {
        let walls = &Colliders(walls);
        let (mut rests, heaps) = self.begin(bodies);
        let heaped: Vec<_> = heaps.iter().flatten().map(|&id| (id, bodies[id].position)).collect();
        if !heaps.is_empty() {
            for heap in heaps {
                self.spread(walls, bodies, heap);
            }
            rests = self.begin(bodies).0;
        }
        let mut movers: Vec<_> = (0..bodies.len()).collect();
        for round in 0..MOST_ROUNDS {
            self.run_round(
                walls,
                bodies,
                movers,
                if round == 0 { Round::First } else { Round::Later },
                threads,
            );
            movers = self.next_steps(&mut rests, round + 1);
            if movers.is_empty() {
                break;
            }
        }
        self.part_overlaps(walls, bodies, threads);
        for (id, start) in heaped {
            let slide = &mut self.records[id].slide;
            slide.pushed_out += std::mem::replace(&mut slide.start, start) - start;
        }
    }

    /// How the last move of the body with this index went. `None` if there was no such body.
    pub fn report(&self, body: usize) -> Option<Result<&Slide<ColliderId>, OutOfRange>> {
        let record = self.records.get(body)?;
        Some(record.error.as_deref().map_or(Ok(&record.slide), |&error| Err(error)))
    }

    /// Sets each body's first step, and returns what is then left of the moves that are longer, and the heaps.
    fn begin(&mut self, bodies: &[Body]) -> (Vec<(usize, DVec2)>, Vec<Vec<usize>>) {
        self.records.resize_with(bodies.len(), Record::default);
        self.paces.clear();
        self.has_pushable = false;
        self.has_overlaps = false;
        let mut rests = Vec::new();
        for (id, body) in bodies.iter().enumerate() {
            let is_valid =
                body.check().is_ok() && body.wanted.abs().cmple(DVec2::splat(COORDINATE.max)).all();
            let mut pace = Pace {
                position: body.position,
                body: body.outline(),
                step: DVec2::ZERO,
                step_length: 0.0,
                wave: 0,
                // As a ghost it goes straight to the slide, which names what is wrong.
                solidity: if is_valid { body.solidity } else { Solidity::Ghost },
                layers: body.layers,
            };
            pace.set_step(step_of(body.wanted, &pace, 0));
            if is_valid && pace.step != body.wanted {
                rests.push((id, body.wanted - pace.step));
            }
            self.has_pushable |= pace.solidity == Solidity::Pushable;
            self.paces.push(pace);
        }
        let heaps = self.leave_out_heaps();
        self.grid.reset(self.paces.iter().map(Pace::area));
        (rests, heaps)
    }

    /// Makes the steps of the `movers`, and of the bodies that they push.
    fn run_round<W: Walls<Id = ColliderId> + Sync + ?Sized>(
        &mut self,
        walls: &W,
        bodies: &mut [Body],
        movers: Vec<usize>,
        round: Round,
        threads: &impl Threads,
    ) {
        let pushes_all = round == Round::Forcing;
        let mut shoves = Vec::new();
        let waves = if self.has_pushable || pushes_all {
            shove::into_waves(
                walls,
                bodies,
                &mut self.paces,
                &mut self.grid,
                movers,
                pushes_all,
                &mut shoves,
            )
        } else {
            vec![movers]
        };
        for (wave, members) in waves.iter().enumerate().rev() {
            let new_pass = || {
                Pass::new(
                    walls,
                    bodies,
                    &self.paces,
                    &self.grid,
                    wave as u32,
                    round == Round::First,
                )
            };
            pass::move_all(members, &mut self.records, threads, new_pass);
            self.commit(bodies, members);
        }
        for shove in shoves {
            self.report_shove(&shove);
        }
    }

    /// Puts a wave's bodies where their moves ended.
    fn commit(&mut self, bodies: &mut [Body], members: &[usize]) {
        for &id in members {
            let Record { position, is_wedged, is_pushed_out, parting, .. } = self.records[id];
            let body = &mut bodies[id];
            body.position = position;
            body.mover = body.mover.was_wedged(is_wedged);
            let pace = &mut self.paces[id];
            *pace = Pace { position, step: DVec2::ZERO, step_length: 0.0, wave: 0, ..*pace };
            if is_pushed_out {
                self.grid.set(id, pace.area());
            }
            self.has_overlaps |= parting != DVec2::ZERO;
        }
        self.grid.rebuild_if_stale();
    }

    /// A body that gave way in time did not hinder its pusher, but the two still met.
    fn report_shove(&mut self, shove: &shove::Shove) {
        let slide = &mut self.records[shove.pusher].slide;
        let contact = shove.contact(slide.position, self.paces[shove.pusher].body);
        if slide.contacts().iter().all(|known| known.wall != contact.wall) {
            slide.contacts.push(contact);
        }
    }

    /// Sets the next step of each body that has some distance left to go, and returns those bodies.
    fn next_steps(&mut self, rests: &mut Vec<(usize, DVec2)>, round: u32) -> Vec<usize> {
        rests.retain(|&(id, left)| {
            round < MOST_ROUNDS && left != DVec2::ZERO && !self.records[id].has_stopped()
        });
        for (id, left) in rests.iter_mut() {
            let step = step_of(*left, &self.paces[*id], round);
            self.set_step(*id, step);
            *left -= step;
        }
        self.grid.rebuild_if_stale();
        rests.iter().map(|&(id, _)| id).collect()
    }

    fn set_step(&mut self, id: usize, step: DVec2) {
        self.paces[id].set_step(step);
        self.grid.set(id, self.paces[id].area());
    }
}
