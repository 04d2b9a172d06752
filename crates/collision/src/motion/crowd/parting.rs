//! Eases apart the bodies that began a tick inside each other.

use glam::DVec2;

use super::{Crowd, Pace, Round};
use crate::Walls;
use crate::motion::body::vector_order;
use crate::motion::{Body, ColliderId, Threads};
use crate::tolerance::BODY_OVERLAP;

/// How far, in radii, a body is pushed out of others in a tick.
const PARTING_STEP: f64 = 0.1;

/// Parting is turned a little to one side, so that bodies in a line between walls still get clear.
const SWIRL: f64 = 0.25;

/// A body that makes less than this share of its separating move is hemmed in.
const HEMMED_IN: f64 = 0.25;

#[inline]
pub(super) fn overlap(own: &Pace, other: &Pace) -> bool {
    let both = own.body.plus(other.body);
    let least = both.radius - BODY_OVERLAP * both.size;
    if !own.layers.meets(other.layers) {
        false
    } else if both.is_circle() {
        own.position.distance_squared(other.position) < least * least
    } else {
        both.core_distance(other.position - own.position) < least
    }
}

/// One body's half of the move that separates it from another.
#[cold]
pub fn away_from(bodies: &[Body], id: usize, other_id: usize) -> DVec2 {
    let own = &bodies[id];
    let other = &bodies[other_id];
    let offset = own.position - other.position;
    // Bodies that are the same in every way may as well go by their indices.
    let side = if own.order(other).then(id.cmp(&other_id)).is_lt() { -1.0 } else { 1.0 };
    let both = own.outline().plus(other.outline());
    let away = both.normal_at(offset).unwrap_or(DVec2::X * side);
    let depth = both.radius - both.core_distance(offset);
    (away + away.perp() * SWIRL) * (0.5 * depth)
}

/// One tick's move out of all the bodies that one is inside.
#[inline]
pub fn total(ways: &mut [DVec2], radius: f64) -> DVec2 {
    if ways.is_empty() {
        return DVec2::ZERO;
    }
    ways.sort_by(|&p, &q| vector_order(p, q));
    ways.iter().sum::<DVec2>().clamp_length_max(PARTING_STEP * radius)
}

impl Crowd {
    /// Bodies that are all hemmed in push even firm ones aside. Otherwise the first to get out of a
    /// heap would wall the rest in for good.
    pub(super) fn part_overlaps<W: Walls<Id = ColliderId> + Sync + ?Sized>(
        &mut self,
        walls: &W,
        bodies: &mut [Body],
        threads: &impl Threads,
    ) {
        if !self.has_overlaps {
            return;
        }
        let starts: Vec<_> = bodies.iter().map(|body| body.position).collect();
        let inside: Vec<_> =
            (0..bodies.len()).filter(|&id| self.records[id].parting != DVec2::ZERO).collect();
        self.try_parting(walls, bodies, inside.clone(), Round::Later, threads);

        let is_hemmed_in = |id: usize| {
            let way = self.records[id].parting;
            (bodies[id].position - starts[id]).dot(way) <= HEMMED_IN * way.length_squared()
        };
        let is_trapped = |&id: &usize| {
            let own = &self.paces[id];
            let mut are_all_hemmed_in = true;
            if let Some(area) = own.area() {
                self.grid.near(area, |other| {
                    are_all_hemmed_in &= !overlap(own, &self.paces[other]) || is_hemmed_in(other)
                });
            }
            are_all_hemmed_in
        };
        let trapped = inside.into_iter().filter(is_trapped).collect();
        self.try_parting(walls, bodies, trapped, Round::Forcing, threads);
    }

    fn try_parting<W: Walls<Id = ColliderId> + Sync + ?Sized>(
        &mut self,
        walls: &W,
        bodies: &mut [Body],
        movers: Vec<usize>,
        round: Round,
        threads: &impl Threads,
    ) {
        for &id in &movers {
            self.set_step(id, self.records[id].parting);
        }
        self.grid.rebuild_if_stale();
        self.run_round(walls, bodies, movers, round, threads);
    }
}
