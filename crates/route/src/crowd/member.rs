//! A walker, with what the others need to know of it in a tick.

use collision::motion::{ColliderId, Solidity};
use collision::{Bounds, DVec2, LayerFilter, Shape};

use super::Walker;
use super::patience::{Deed, Patience, Rank};
use crate::follow::Progress;

/// How far ahead, in radii, a body looks.
const SIGHT: f64 = 3.0;

/// Two headings with a higher cosine than this are much the same.
const ALIKE: f64 = 0.5;

/// Among others, a body gets up to speed in the time that it would take to go this many radii. So a change of mind
/// does not show as a tremble.
const RUN_UP: f64 = 0.4;

pub struct Member {
    pub position: DVec2,
    pub shape: Shape,
    pub solidity: Solidity,
    pub layers: LayerFilter,
    pub stride: f64,
    pub wanted: DVec2,
    remaining: f64,
    /// `None` for a body that never gives way.
    goal: Option<Goal>,
    pub patience: Patience,
    is_obstructed: bool,
    pub spares_crates: bool,
    /// Whether it has been put in line to choose.
    pub is_called: bool,
    pub chosen: Option<Chosen>,
}

#[derive(Clone, Copy)]
struct Goal {
    target: DVec2,
    is_body: bool,
    /// Where its way ends.
    end: DVec2,
}

#[derive(Clone, Copy, Default)]
pub struct Chosen {
    pub by: DVec2,
    pub deed: Deed,
    /// Of the body whose turn it was part of.
    pub rank: Rank,
    /// What is most in its way.
    pub blocker: Option<ColliderId>,
    /// Whether that is something which a new way might go round.
    pub has_met_obstacle: bool,
    pub is_queued: bool,
    pub has_company: bool,
}

impl Member {
    pub fn new(walker: &Walker) -> Self {
        let Walker { position, shape, step, .. } = *walker;
        let trip = walker.trip.as_ref();
        let is_valid = shape.checked().is_ok() && position.is_finite();
        Self {
            position,
            shape,
            solidity: if is_valid { walker.solidity } else { Solidity::Ghost },
            layers: walker.layers,
            stride: trip.map_or(0.0, |trip| trip.stride),
            wanted: trip
                .filter(|trip| trip.traveller.patience.aside.is_none())
                .map_or(DVec2::ZERO, |_| step.by),
            remaining: step.remaining,
            goal: trip.map(|trip| Goal {
                target: trip.target.point,
                is_body: trip.target.shape.is_some(),
                end: trip.traveller.follower.stand_in().unwrap_or(trip.target.point),
            }),
            patience: trip.map(|trip| trip.traveller.patience).unwrap_or_default(),
            is_obstructed: trip.is_some_and(|trip| trip.traveller.follower.is_obstructed()),
            spares_crates: trip.is_some_and(|trip| trip.traveller.follower.spares_crates()),
            is_called: false,
            chosen: None,
        }
    }

    /// Writes the outcome to its walker, and returns what blocks it.
    pub fn finish(&self, walker: &mut Walker, company: u32) -> Option<ColliderId> {
        let traveller = &mut *walker.trip.as_mut()?.traveller;
        traveller.follower.company = company;
        let chosen = self.chosen.unwrap_or_default();
        if chosen.has_met_obstacle {
            traveller.follower.reconsider();
        }
        let time = self.stride / self.shape.inner_radius();
        let patience = &mut traveller.patience;
        patience.spend(
            if chosen.is_queued { Deed::Rested } else { chosen.deed },
            chosen.rank,
            time,
            self.remaining,
            self.shape.inner_radius(),
        );
        patience.has_settled |= chosen.is_queued || walker.step.progress != Progress::Going;

        let carried_on = patience.last_move.dot(chosen.by.normalize_or_zero()).max(0.0);
        let most = if chosen.has_company {
            carried_on + self.stride * time / RUN_UP
        } else {
            f64::INFINITY
        };
        walker.step.by = chosen.by.clamp_length_max(most);

        let blocker = chosen.blocker.filter(|_| chosen.is_queued || patience.is_blocked())?;
        walker.step.progress = if chosen.is_queued { Progress::Queued } else { Progress::Blocked };
        Some(blocker)
    }

    pub fn gives_way(&self) -> bool {
        self.goal.is_some()
    }

    /// One that stands aside comes just after the one that it gave way to.
    pub fn rank(&self) -> (Rank, bool) {
        let own = (self.patience.rank(self.remaining, self.is_obstructed), false);
        self.patience.aside.map_or(own, |(rank, _)| own.min((rank, true)))
    }

    fn has_hope(&self) -> bool {
        !self.is_obstructed && !self.patience.has_given_up()
    }

    pub fn sight(&self) -> f64 {
        if self.gives_way() { self.stride.max(SIGHT * self.shape.inner_radius()) } else { 0.0 }
    }

    /// Whether it is there, or as near as it can get.
    pub fn is_at_rest(&self) -> bool {
        self.remaining == 0.0 || self.chosen.is_some_and(|chosen| chosen.is_queued)
    }

    pub fn is_nearly_there(&self) -> bool {
        self.remaining < self.sight()
    }

    /// All that it may reach soon.
    pub fn area(&self) -> Option<Bounds> {
        (self.solidity != Solidity::Ghost)
            .then(|| self.shape.bounds(self.position).grown(self.sight()))
    }

    /// For how many ticks it can be counted on to keep to its move.
    pub fn ticks(&self) -> f64 {
        let gives_way = self.chosen.is_some_and(|chosen| chosen.deed == Deed::GaveWay);
        let distance =
            if gives_way { 0.5 * self.sight() } else { self.sight().min(self.remaining) };
        (distance / self.stride).max(1.0)
    }

    /// Whether the other is in front of it, and going much the same way.
    pub fn is_led_by(&self, other: &Self) -> bool {
        let [own, others] = [self.wanted, other.wanted].map(DVec2::normalize_or_zero);
        let is_in_front = (own + others).dot(other.position - self.position) > 0.0;
        let is_alike = others != DVec2::ZERO && own.dot(others) > ALIKE;
        (others != DVec2::ZERO && self.queues_behind(other))
            || is_alike
                && is_in_front
                && !other.queues_behind(self)
                && other.has_hope() >= self.has_hope()
                && !other.patience.has_settled
                && !other.patience.defers()
    }

    /// Whether the other is nearer to a place that has no room for both.
    pub fn queues_behind(&self, other: &Self) -> bool {
        let Some((own, others)) = self.goal.zip(other.goal) else { return false };
        let overlap = |between: DVec2| self.shape.plus(other.shape).scale_to_reach(between) < 0.999;
        other.remaining < self.remaining
            && (overlap(own.target - others.target) || overlap(own.end - others.end))
    }

    pub fn chases(&self, other: &Self) -> bool {
        self.goal.is_some_and(|goal| goal.is_body && goal.target == other.position)
    }
}
