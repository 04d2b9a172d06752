//! What a body in a crowd remembers: how long it has been getting nowhere.
//!
//! Time is counted in the radii that the body could have gone, so it holds for any size, speed and tick rate.

use collision::DVec2;
use collision::limits::COORDINATE;

/// Coming this many radii nearer is progress.
const PROGRESS: f64 = 0.25;

/// A body that has made none for this long says that it is blocked.
const BLOCKED_AFTER: f64 = 6.0;

/// One that may not ask for room looks for a way round for this long.
const WANDERS_FOR: f64 = 12.0;

/// One that has asked others for room for this long, in vain, lets them go first for a while.
const ASKS_FOR: f64 = 4.0;
const DEFERS_FOR: f64 = 6.0;

/// One that has given way stands still for this long, and is not pushed back by those that it made way through.
const STANDS_ASIDE_FOR: f64 = 0.7;

/// Two that keep pushing each other off their targets are in a dead end, in the wrong order. After this long, one
/// heads back to where it came from, until the other has had room to get past. If that fails, they
/// are in a passage, so next it goes on past its target. Each time it goes further.
const STRIVES_FOR: f64 = 10.0;
const BACKS_OUT_FOR: f64 = 16.0;

/// One that has tried for this long to get nearer than it has ever been asks no more.
const GIVES_UP_AFTER: f64 = 240.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Patience {
    /// The target that the rest is about.
    target: Option<DVec2>,
    /// Whether it has been there, or as near as it could get.
    pub has_settled: bool,
    /// The time since then. Those who are going back go in that order, so that one does not undo another's return.
    away: f64,
    /// The rank of the one that it last gave way to, and how much longer it stands aside with that rank.
    pub aside: Option<(Rank, f64)>,
    /// Where it is, and how it really moved to get there.
    position: Option<DVec2>,
    pub last_move: DVec2,
    /// What was left to go when it last made progress, and the least that has ever been.
    mark: f64,
    best: f64,
    /// The time since it made progress, and the part of that in which it asked for room or deferred.
    waited: f64,
    asked: f64,
    /// The time that it has tried for since its best.
    effort: f64,
    /// Where it set off from.
    origin: DVec2,
    /// The time that it has spent asking for room to go back to its target, and has not yet slept off.
    strife: f64,
    /// How much longer it retreats, how often it has, and to where.
    backing_out: f64,
    retreats: f64,
    retreat: DVec2,
}

/// A body's place in line, where the lowest goes first: its standing, and then the bits of a time or a distance.
pub type Rank = (Standing, u64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Standing {
    BackingOut,
    #[default]
    Going,
    Returning,
    Deferring,
    /// It has no way round what stands in its way, or has given up.
    Hopeless,
}

/// What a body did in a tick.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Deed {
    #[default]
    Rested,
    Waited,
    GaveWay,
    Walked,
    Asked,
}

impl Patience {
    pub fn move_to(&mut self, position: DVec2, stride: f64) {
        let before = self.position.replace(position).unwrap_or(position);
        self.last_move = (position - before).clamp_length_max(stride);
    }

    /// Notes how far it has to go, at the start of a tick.
    pub fn measure(&mut self, target: DVec2, remaining: f64, radius: f64) {
        if self.target.is_none_or(|old| old.distance(target) > radius) {
            *self = Self {
                target: Some(target),
                origin: self.position.unwrap_or(target),
                position: self.position,
                last_move: self.last_move,
                aside: self.aside,
                mark: remaining,
                best: remaining,
                ..Self::default()
            };
        }
        if remaining < self.mark - PROGRESS * radius || remaining == 0.0 {
            (self.mark, self.waited, self.asked) = (remaining, 0.0, 0.0);
        }
        if remaining < self.best - PROGRESS * radius {
            (self.best, self.effort, self.has_settled) = (remaining, 0.0, false);
        }
    }

    pub fn rank(&self, remaining: f64, is_obstructed: bool) -> Rank {
        match () {
            _ if self.backing_out > 0.0 => (Standing::BackingOut, remaining.to_bits()),
            _ if is_obstructed || self.has_given_up() => (Standing::Hopeless, remaining.to_bits()),
            _ if self.defers() => (Standing::Deferring, remaining.to_bits()),
            _ if self.has_settled => (Standing::Returning, !self.away.to_bits()),
            _ => (Standing::Going, remaining.to_bits()),
        }
    }

    /// Notes what it did with the tick, in the turn of a body of this rank.
    pub fn spend(&mut self, deed: Deed, rank: Rank, time: f64, remaining: f64, radius: f64) {
        let aside =
            self.aside.filter(|&(_, left)| left > time).map(|(rank, left)| (rank, left - time));
        self.aside = if deed == Deed::GaveWay { Some((rank, STANDS_ASIDE_FOR)) } else { aside };
        if self.backing_out > 0.0 {
            self.backing_out =
                if remaining > 0.0 { (self.backing_out - time).max(0.0) } else { 0.0 };
            return;
        }
        if deed == Deed::Asked && self.has_settled {
            self.strife += time;
        }
        if self.strife > STRIVES_FOR {
            self.retreats += 1.0;
            (self.strife, self.backing_out) = (0.0, BACKS_OUT_FOR * self.retreats);
            let ahead = self.last_move.normalize_or_zero() * self.backing_out * radius * 0.5;
            let beyond =
                self.target.filter(|_| self.retreats % 2.0 == 0.0).map(|target| target + ahead);
            self.retreat = beyond
                .filter(|&point| COORDINATE.check_point("", point).is_ok())
                .unwrap_or(self.origin);
        }
        if deed == Deed::Rested {
            self.strife = (self.strife - 0.1 * time).max(0.0);
            self.effort = (self.effort - time).max(0.0);
            self.away = 0.0;
            return;
        }
        // These stop at their limits, so that a body at rest does not change.
        self.waited = (self.waited + time).min(BLOCKED_AFTER);
        if self.has_settled {
            self.away = (self.away + time).min(GIVES_UP_AFTER);
        }
        if matches!(deed, Deed::Walked | Deed::Asked) {
            self.effort = (self.effort + time).min(GIVES_UP_AFTER);
        }
        if deed == Deed::Asked || self.defers() {
            self.asked += time;
        }
        if self.asked >= ASKS_FOR + DEFERS_FOR {
            self.asked = 0.0;
        }
        // Ground that it has given up, or lost to a longer way, is progress again when it is won back.
        if !self.defers() {
            self.mark = self.mark.max(remaining);
        }
    }

    /// Where it is to head for now, if not its target.
    pub fn retreat_from(&self, target: DVec2) -> Option<DVec2> {
        (self.backing_out > 0.0 && self.target == Some(target)).then_some(self.retreat)
    }

    /// Whether it may still go out of its way, in the hope of a better place.
    pub fn may_wander(&self) -> bool {
        !self.has_settled && self.effort < WANDERS_FOR
    }

    pub fn is_blocked(&self) -> bool {
        self.waited >= BLOCKED_AFTER
    }

    pub fn defers(&self) -> bool {
        self.asked >= ASKS_FOR
    }

    pub fn has_given_up(&self) -> bool {
        self.effort >= GIVES_UP_AFTER
    }
}
