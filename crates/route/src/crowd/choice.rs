//! Choosing the move that is most like the one wanted, among bodies whose moves are known.

use std::f64::consts::TAU;

use collision::DVec2;

use super::neighbour::Neighbour;
use super::surroundings::Surroundings;
use crate::way::unit;

/// A move's cost is the square of its difference from the one wanted, plus these times the squares of its
/// difference from the last, of how far it heads into a body soon, and of how far it does so now.
const CHANGE: f64 = 3.0;
const MEETING_SOON: f64 = 30.0;
const MEETING_NOW: f64 = 50.0;

/// A move that gains less than this share of the one wanted is not worth making. So a body comes to rest.
pub const LEAST_GAIN: f64 = 0.07;

/// A move that gains this share by going round is made at full speed.
const BRISK_GAIN: f64 = 0.4;

/// A meeting that costs less than this share of a stride's square is only rounding.
const NEGLIGIBLE: f64 = 1e-6;

/// How many directions are tried when none that passes a neighbour will do.
const DIRECTIONS: u32 = 16;

pub struct Choice<'a> {
    pub wanted: DVec2,
    /// The move that it is inclined to keep to.
    pub last: Option<DVec2>,
    pub stride: f64,
    pub neighbours: &'a [Neighbour],
    pub walls: &'a dyn Surroundings,
}

impl Choice<'_> {
    /// Whether it cannot stay where it is.
    fn is_forced(&self) -> bool {
        self.meets_any(DVec2::ZERO)
    }

    pub fn best(&self) -> DVec2 {
        if !self.meets_any(self.wanted) {
            return self.wanted;
        }
        let mut best = (self.cost(DVec2::ZERO), DVec2::ZERO);
        self.try_passing(self.wanted, &mut best);
        for _ in 0..2 {
            self.try_passing(best.1, &mut best);
        }
        let is_forced = self.is_forced();
        let is_poor = if is_forced {
            self.meeting_cost(best.1) > 0.01 * self.stride * self.stride
        } else {
            self.gain(best.1) < BRISK_GAIN
        };
        if is_poor {
            self.try_all_round(is_forced, &mut best);
        }
        if is_forced || self.gain(best.1) >= LEAST_GAIN { best.1 } else { DVec2::ZERO }
    }

    /// The wanted move, turned by as little as takes it clear of every neighbour, and of the walls for a `distance`.
    /// It keeps to the side that it has been turning to.
    pub fn turned_clear(&self, most_turn: f64, distance: f64) -> Option<DVec2> {
        const STEP: f64 = 0.1;
        let leaning =
            self.wanted.normalize_or_zero().perp_dot(self.last.unwrap_or_default()) / self.stride;
        let is_clear = |&by: &DVec2| {
            let probe = by.normalize_or_zero() * distance;
            by.dot(self.last.unwrap_or_default()) >= 0.0
                && !self.meets_any(by)
                && !self.meets_any(self.walls.slid(by))
                && self.walls.slid(probe).dot(probe) > 0.9 * distance * distance
        };
        let [right, left] = [-STEP, STEP].map(|step| {
            let turn = unit(step);
            let moves = std::iter::successors(Some(self.wanted), |&by| Some(turn.rotate(by)));
            let (steps, by) = moves
                .take((most_turn / STEP) as usize + 1)
                .enumerate()
                .find(|(_, by)| is_clear(by))?;
            Some((steps as f64 * STEP - 2.0 * leaning * step.signum(), by))
        });
        [right, left].into_iter().flatten().min_by(|p, q| p.0.total_cmp(&q.0)).map(|(_, by)| by)
    }

    /// Tries the moves nearest to `by` that clear each neighbour which it meets.
    fn try_passing(&self, by: DVec2, best: &mut (f64, DVec2)) {
        for neighbour in self.neighbours {
            if neighbour.excess_now(by) > 0.0 {
                self.offer(neighbour.now.nearest_to(by), best);
            }
            if neighbour.excess_soon(by) == 0.0 {
                continue;
            }
            let [right, left, back] = neighbour.soon;
            for plane in [right, left] {
                let nearest = plane.nearest_to(by);
                let brisk = plane
                    .edge_at(self.wanted.length(), by)
                    .filter(|_| self.gain(nearest) >= BRISK_GAIN);
                self.offer(brisk.unwrap_or(nearest), best);
            }
            self.offer(back.nearest_to(by), best);
        }
    }

    fn try_all_round(&self, is_forced: bool, best: &mut (f64, DVec2)) {
        let turn = unit(TAU / f64::from(DIRECTIONS));
        let first = self.wanted.normalize_or(DVec2::X);
        for direction in std::iter::successors(Some(first), |&last| Some(turn.rotate(last)))
            .take(DIRECTIONS as usize)
        {
            if is_forced {
                self.offer_slid(direction * self.stride, best);
                self.offer(direction * (0.5 * self.stride), best);
            } else if direction.dot(self.wanted) > 0.0 {
                self.offer(direction * direction.dot(self.wanted), best);
            }
        }
        self.try_passing(best.1, best);
    }

    /// The walls are asked only about a move that would otherwise be the best.
    fn offer(&self, by: DVec2, best: &mut (f64, DVec2)) {
        let by = by.clamp_length_max(self.stride);
        if self.cost(by) < best.0 {
            self.offer_slid(by, best);
        }
    }

    fn offer_slid(&self, by: DVec2, best: &mut (f64, DVec2)) {
        let by = self.walls.slid(by);
        let cost = self.cost(by);
        if cost < best.0 {
            *best = (cost, by);
        }
    }

    fn cost(&self, by: DVec2) -> f64 {
        by.distance_squared(self.wanted)
            + self.last.map_or(0.0, |last| CHANGE * by.distance_squared(last))
            + self.meeting_cost(by)
    }

    fn meeting_cost(&self, by: DVec2) -> f64 {
        let cost = |neighbour: &Neighbour| {
            let (soon, now) = (neighbour.excess_soon(by), neighbour.excess_now(by));
            MEETING_SOON * soon * soon + MEETING_NOW * now * now
        };
        self.neighbours.iter().map(cost).sum()
    }

    fn meets_any(&self, by: DVec2) -> bool {
        self.meeting_cost(by) > NEGLIGIBLE * self.stride * self.stride
    }

    fn gain(&self, by: DVec2) -> f64 {
        gain(by, self.wanted)
    }
}

/// The share of the wanted move that another makes. With none wanted it is NaN, which is neither more nor less than
/// any share.
pub fn gain(by: DVec2, wanted: DVec2) -> f64 {
    by.dot(wanted) / wanted.length_squared()
}
