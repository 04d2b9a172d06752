//! One body's turn: whom it heeds, the move that it chooses, and whom it asks for room.

use collision::DVec2;
use collision::motion::{ColliderId, Solidity};

use super::choice::{Choice, LEAST_GAIN, gain};
use super::member::{Chosen, Member};
use super::neighbour::Neighbour;
use super::patience::{Deed, Rank};
use super::surroundings::Surroundings;

/// The space, in radii, that a body tries to leave to one that is moving, and to one that is waiting to go on.
const SPACE: f64 = 0.1;
const QUEUE_SPACE: f64 = 0.5;

/// The radians by which a body turns to go round one that has arrived, before it asks that one for room.
const COURTEOUS_TURN: f64 = 0.9;

/// The same for one that it may not ask, before it closes up and waits.
const WIDEST_TURN: f64 = 1.9;

/// A body overtakes one that has less than this share of its speed.
const SLOW: f64 = 0.8;

/// One that keeps less than this share of its move is hindered.
const HINDERED_GAIN: f64 = 0.5;

pub struct Turn<'a> {
    pub own: &'a Member,
    /// What the walls leave of the move that it wants.
    pub wanted: DVec2,
    pub members: &'a [Member],
    /// The indices of those near it, the nearest first.
    pub near: &'a [usize],
    pub walls: &'a dyn Surroundings,
    /// Those that it keeps clear of.
    pub heeded: &'a mut Vec<Neighbour>,
}

impl Turn<'_> {
    pub fn take(&mut self, rank: Rank) -> Chosen {
        let is_forced = self.heed_movers();
        self.heed_standers(is_forced);
        let by = if is_forced { None } else { self.round_the_slow() };
        let mut by = by.unwrap_or_else(|| self.choice().best());
        let wanted = self.wanted;
        let door = self.walls.door_met(if by == wanted { self.own.wanted } else { by });
        if door.is_some() && !is_forced && gain(by, self.own.wanted) < LEAST_GAIN {
            by = DVec2::ZERO;
        }

        let excess =
            |neighbour: &Neighbour| neighbour.excess_now(wanted) + neighbour.excess_soon(wanted);
        let hindering = self.heeded.iter().filter(|neighbour| excess(neighbour) > 0.0);
        let worst = hindering
            .clone()
            .max_by_key(|neighbour| excess(neighbour).to_bits())
            .map(|worst| worst.index);
        let is_settled_ahead = |other: &Member| other.is_at_rest() && self.own.queues_behind(other);
        let deed = match by {
            DVec2::ZERO => Deed::Waited,
            _ if is_forced && by.dot(wanted) <= 0.0 => Deed::GaveWay,
            _ => Deed::Walked,
        };
        Chosen {
            by,
            deed,
            rank,
            blocker: door.or(worst.map(ColliderId::body)),
            has_met_obstacle: door.is_some()
                || gain(by, wanted) < HINDERED_GAIN
                    && worst.is_some_and(|other| !self.members[other].gives_way()),
            is_queued: by == DVec2::ZERO
                && hindering.clone().any(|other| is_settled_ahead(&self.members[other.index])),
            has_company: self.others().next().is_some(),
        }
    }

    /// Those near it, but for the one that it is to come up against.
    fn others(&self) -> impl Iterator<Item = (usize, &Member)> + use<'_> {
        let near = self.near.iter().map(|&index| (index, &self.members[index]));
        near.filter(|(_, other)| !self.own.chases(other))
    }

    /// Heeds those that have chosen, and returns whether it must move to keep clear of them.
    fn heed_movers(&mut self) -> bool {
        let movers = self.others().filter_map(|(index, other)| {
            let chosen = other
                .chosen
                .filter(|chosen| chosen.deed == Deed::GaveWay || !other.queues_behind(self.own))?;
            Some(self.seen(index, chosen.by))
        });
        let movers: Neighbours = movers.collect();
        self.heeded.clear();
        self.heeded.extend(movers);
        self.heeded.iter().any(|neighbour| neighbour.excess_soon(DVec2::ZERO) > 0.0)
    }

    /// Heeds those that it may not ask for room.
    fn heed_standers(&mut self, is_forced: bool) {
        let has_given_up = self.own.patience.has_given_up();
        self.heed_as_standing(|own, other| {
            if other.gives_way() {
                !is_forced && (has_given_up || own.queues_behind(other))
            } else {
                other.solidity != Solidity::Pushable || own.spares_crates || has_given_up
            }
        });
    }

    fn heed_as_standing(&mut self, stands: impl Fn(&Member, &Member) -> bool) {
        let is_new = |index: usize| self.heeded.iter().all(|known| known.index != index);
        let others = self.others().filter(|&(index, other)| {
            other.chosen.is_none() && stands(self.own, other) && is_new(index)
        });
        let standers: Neighbours = others.map(|(index, _)| self.seen(index, DVec2::ZERO)).collect();
        self.heeded.extend(standers);
    }

    /// A move at full speed that goes round those that are slow or at rest, if there is one. Otherwise a body would only slow down
    /// behind them, or ask them all to move.
    fn round_the_slow(&mut self) -> Option<DVec2> {
        let (wanted, patience) = (self.wanted, self.own.patience);
        let firm = self.heeded.len();
        self.heed_as_standing(|_, other| other.patience.has_settled);
        let in_the_way = self
            .heeded
            .iter()
            .enumerate()
            .filter(|(_, neighbour)| neighbour.excess_soon(wanted) > 0.0);
        let most_turn = in_the_way.rev().find_map(|(place, neighbour)| {
            let other = &self.members[neighbour.index];
            let is_at_rest = other.patience.has_settled || !other.gives_way();
            let is_slow = other.stride < SLOW * self.own.stride && other.wanted.dot(wanted) > 0.0;
            if is_at_rest && place < firm {
                Some(WIDEST_TURN)
            } else {
                (is_at_rest || is_slow).then_some(COURTEOUS_TURN)
            }
        });
        let by = most_turn
            .filter(|&most| most < WIDEST_TURN || patience.may_wander())
            .and_then(|most| self.choice().turned_clear(most, self.own.shape.outer_radius()));
        self.heeded.truncate(firm);
        by
    }

    fn choice(&self) -> Choice<'_> {
        let Member { stride, patience, .. } = *self.own;
        // Being slow to set off keeps a queue calm, but must not keep a body standing for good.
        let is_queued = || {
            patience.has_settled
                && self
                    .heeded
                    .iter()
                    .any(|other| self.own.queues_behind(&self.members[other.index]))
        };
        let has_stood_long =
            patience.last_move == DVec2::ZERO && (patience.is_blocked() || is_queued());
        let last = (!has_stood_long).then_some(patience.last_move);
        Choice { wanted: self.wanted, last, stride, neighbours: self.heeded, walls: self.walls }
    }

    /// Another body, which makes the move `by`.
    fn seen(&self, index: usize, by: DVec2) -> Neighbour {
        let (own, other) = (self.own, &self.members[index]);
        if by != DVec2::ZERO {
            return approaching(own, index, other, by).among_walls(
                self.wanted,
                own.stride,
                self.walls,
            );
        }
        let (offset, both) = (other.position - own.position, own.shape.plus(other.shape));
        let is_waiting = other.wanted != DVec2::ZERO && !own.queues_behind(other);
        let space = if is_waiting {
            both.distance_to_point(offset).clamp(0.0, QUEUE_SPACE * both_radius(own, other))
        } else {
            0.0
        };
        Neighbour::new(index, offset, both, by, own.ticks(), space).among_walls(
            self.wanted,
            own.stride,
            self.walls,
        )
    }
}

type Neighbours = smallvec::SmallVec<[Neighbour; 8]>;

/// Whether a body that has chosen heads into one that has not.
pub fn presses_on(mover: &Member, by: DVec2, other: &Member) -> bool {
    other.chosen.is_none()
        && by.dot(other.position - mover.position) > 0.0
        && !mover.chases(other)
        && approaching(other, 0, mover, by).excess_soon(DVec2::ZERO) > 0.0
}

fn approaching(own: &Member, index: usize, other: &Member, by: DVec2) -> Neighbour {
    // Goals may be side by side.
    let space = if own.gives_way() && !other.is_nearly_there() {
        SPACE * both_radius(own, other)
    } else {
        0.0
    };
    Neighbour::new(
        index,
        other.position - own.position,
        own.shape.plus(other.shape),
        by,
        other.ticks(),
        space,
    )
}

fn both_radius(one: &Member, other: &Member) -> f64 {
    one.shape.inner_radius().min(other.shape.inner_radius())
}
