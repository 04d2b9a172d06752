//! Where something is at each moment of a tick.

use glam::DVec2;

use crate::limits::COORDINATE;
use crate::{Bounds, OutOfRange, Shape};

/// A centre's path through a tick, as straight pieces. Time is a share of the tick, from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Trajectory {
    start: DVec2,
    /// The time and place of each turn, in order. Most have none.
    turns: Vec<(f64, DVec2)>,
    end: DVec2,
}

impl Trajectory {
    /// At an even speed from one point to another.
    #[inline]
    pub fn straight(start: DVec2, end: DVec2) -> Self {
        Self { start, turns: Vec::new(), end }
    }

    /// The same by way of these times and places. Any whose time is out of order is left out.
    pub fn through(
        start: DVec2,
        turns: impl IntoIterator<Item = (f64, DVec2)>,
        end: DVec2,
    ) -> Self {
        let mut latest = 0.0;
        let is_in_order = |&(time, _): &(f64, DVec2)| {
            let is_later = time > latest && time < 1.0;
            latest = if is_later { time } else { latest };
            is_later
        };
        Self { start, turns: turns.into_iter().filter(is_in_order).collect(), end }
    }

    /// Where it ends.
    #[inline]
    pub fn end(&self) -> DVec2 {
        self.end
    }

    /// Where it is at a time.
    #[inline]
    pub fn at(&self, time: f64) -> DVec2 {
        let next = self.turns.partition_point(|&(turn, _)| turn <= time);
        let (began, from) = self.turns[..next].last().copied().unwrap_or((0.0, self.start));
        let (ends, to) = self.turns.get(next).copied().unwrap_or((1.0, self.end));
        if time >= 1.0 { to } else { from + (to - from) * ((time - began) / (ends - began)) }
    }

    /// The times and places of its start, its turns and its end.
    pub fn waypoints(&self) -> impl Iterator<Item = (f64, DVec2)> + Clone {
        [(0.0, self.start)].into_iter().chain(self.turns.iter().copied()).chain([(1.0, self.end)])
    }

    /// The box round it.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        let turns = self.turns.iter().map(|&(_, point)| Bounds::around(point, 0.0));
        turns.fold(Bounds::spanning(self.start, self.end), Bounds::union)
    }

    /// The box round all that a shape covers along it.
    #[inline]
    pub fn swept_bounds(&self, shape: Shape) -> Bounds {
        let Bounds { min, max } = self.bounds();
        shape.bounds(min).union(shape.bounds(max))
    }

    /// The time of the first turn after a time, or else 1.
    #[inline]
    pub(super) fn next_turn(&self, time: f64) -> f64 {
        self.turns.iter().map(|&(turn, _)| turn).find(|&turn| turn > time).unwrap_or(1.0)
    }

    #[inline]
    pub(super) fn check(&self) -> Result<(), OutOfRange> {
        let check =
            |(_, point)| COORDINATE.check_point("a coordinate of the position", point).map(drop);
        self.waypoints().try_for_each(check)
    }
}

/// Standing still.
impl From<DVec2> for Trajectory {
    #[inline]
    fn from(position: DVec2) -> Self {
        Self::straight(position, position)
    }
}
