//! One body's step in a round. It reads the others, and writes only its own record.

use glam::DVec2;

use super::Pace;
use super::divider::{Divided, Divider};
use super::glide::glide;
use super::outlines::{Outline, WithOutlines};
use super::parting;
use crate::motion::{Body, ColliderId, Threads};

use crate::index::BoxGrid;
use crate::tolerance::SEARCH_MARGIN;
use crate::{Mover, OutOfRange, Outcome, Slide, Walls};

/// Fewer bodies than this do not repay waking other threads.
const LEAST_FOR_THREADS: usize = 512;

/// How many bodies ahead a report is fetched.
const PREFETCH_AHEAD: usize = 3;

/// What has become of a body in this tick.
#[derive(Default)]
pub struct Record {
    /// Boxed, with a copy of the little that a round needs, so that going through all records is quick.
    pub slide: Box<Slide<ColliderId>>,
    pub position: DVec2,
    pub is_wedged: bool,
    pub is_pushed_out: bool,
    pub error: Option<Box<OutOfRange>>,
    /// The move that would push it out of the bodies that it began the tick inside.
    pub parting: DVec2,
    /// How many rounds in a row it has been held in.
    rounds_held: u32,
}

impl Record {
    /// One round is not enough, since the body that held it may have been moving away.
    pub fn has_stopped(&self) -> bool {
        self.error.is_some() || self.rounds_held >= 2
    }
}

/// Moves the `members` of a wave, which are in the order of the list.
pub fn move_all<'a, W: Walls<Id = ColliderId> + ?Sized + 'a>(
    members: &[usize],
    records: &mut [Record],
    threads: &impl Threads,
    new_pass: impl Fn() -> Pass<'a, W> + Sync,
) {
    let move_chunk = |first: usize, records: &mut [Record]| {
        let mut pass = new_pass();
        let [from, to] =
            [first, first + records.len()].map(|end| members.partition_point(|&id| id < end));
        for &id in &members[from..to] {
            // A crowd's reports do not fit in the cache, and this saves a fifth of a sparse one's tick.
            if let Some(later) = records.get(id - first + PREFETCH_AHEAD) {
                later.slide.prefetch();
            }
            pass.move_body(id, &mut records[id - first]);
        }
    };
    if members.len() < LEAST_FOR_THREADS {
        move_chunk(0, records);
    } else {
        threads.for_each_chunk(records, move_chunk);
    }
}

pub struct Pass<'a, W: ?Sized> {
    walls: &'a W,
    bodies: &'a [Body],
    paces: &'a [Pace],
    grid: &'a BoxGrid,
    wave: u32,
    is_first_round: bool,
    dividers: Vec<Divider>,
    outlines: Vec<Outline>,
    partings: Vec<DVec2>,
    piece: Slide<ColliderId>,
}

impl<'a, W: Walls<Id = ColliderId> + ?Sized> Pass<'a, W> {
    pub fn new(
        walls: &'a W,
        bodies: &'a [Body],
        paces: &'a [Pace],
        grid: &'a BoxGrid,
        wave: u32,
        is_first_round: bool,
    ) -> Self {
        let (dividers, outlines, partings, piece) = Default::default();
        Self {
            walls,
            bodies,
            paces,
            grid,
            wave,
            is_first_round,
            dividers,
            outlines,
            partings,
            piece,
        }
    }

    fn move_body(&mut self, id: usize, record: &mut Record) {
        self.meet_neighbours(id);
        let own = &self.paces[id];
        let body = &self.bodies[id];
        let walls = body.blocking(self.walls);
        let is_in_solid = if self.is_first_round {
            body.mover.starts_in_solid(&walls, own.position)
        } else {
            record.slide.outcome == Outcome::Buried
        };
        if is_in_solid {
            // It is about to be put somewhere else, where these neighbours are not.
            self.dividers.clear();
            self.outlines.clear();
        }
        let mover = body.mover.was_outside(!is_in_solid);
        let report = if self.is_first_round { &mut *record.slide } else { &mut self.piece };
        let moved = slide(&walls, mover, own, &self.dividers, &self.outlines, report);
        let is_held = matches!(report.outcome, Outcome::Held | Outcome::Buried)
            && report.position == own.position;
        if moved.is_err() {
            report.begin(own.position, own.step);
        }
        if self.is_first_round {
            record.slide.wanted = body.wanted;
            record.error = moved.err().map(Box::new);
            record.rounds_held = u32::from(is_held);
            record.parting = parting::total(&mut self.partings, own.body.size);
        } else {
            record.slide.append(&self.piece);
            record.error = record.error.take().or(moved.err().map(Box::new));
            record.rounds_held = if is_held { record.rounds_held + 1 } else { 0 };
        }
        record.position = record.slide.position;
        record.is_wedged = record.slide.outcome == Outcome::Wedged;
        record.is_pushed_out = record.slide.pushed_out != DVec2::ZERO;
    }

    #[inline]
    fn meet_neighbours(&mut self, id: usize) {
        self.dividers.clear();
        self.outlines.clear();
        self.partings.clear();
        let own = &self.paces[id];
        let Some(area) = own.area() else { return };
        self.grid.near(area, |other_id| {
            let other = &self.paces[other_id];
            if other_id == id || !own.layers.meets(other.layers) {
                return;
            }
            if self.is_first_round && parting::overlap(own, other) {
                self.partings.push(parting::away_from(self.bodies, id, other_id));
            }
            if own.step_length > 0.0 && own.position != other.position {
                let other_moves = other.wave == self.wave;
                let stands = !other_moves || other.step_length == 0.0;
                match stands.then(|| Outline::of(other, other_id, own)).flatten() {
                    Some(outline) => self.outlines.push(outline),
                    None => {
                        self.dividers.extend(Divider::between(own, other_id, other, other_moves))
                    }
                }
            }
        });
    }
}

#[inline]
fn slide(
    walls: &impl Walls<Id = ColliderId>,
    mover: Mover,
    own: &Pace,
    dividers: &[Divider],
    outlines: &[Outline],
    report: &mut Slide<ColliderId>,
) -> Result<(), OutOfRange> {
    if !outlines.is_empty() {
        let walls = WithOutlines { walls: &Divided { walls, own, dividers }, outlines };
        *report = mover.slide(&walls, own.position, own.step)?.map_ids(|(wall, _)| wall);
        return Ok(());
    }
    if dividers.is_empty() {
        return mover.slide_into(walls, own.position, own.step, report);
    }
    let mut has_wall_in_reach = false;
    walls.near(own.body.bounds(own.position, own.step_length + SEARCH_MARGIN), |_, _| {
        has_wall_in_reach = true
    });
    if has_wall_in_reach || !mover.is_plain() {
        return mover.slide_into(&Divided { walls, own, dividers }, own.position, own.step, report);
    }
    glide(own, dividers, report);
    Ok(())
}
