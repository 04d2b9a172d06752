//! How wide a body gets from here to there, or out of the level.

use collision::limits::RADIUS;
use collision::{Bounds, DVec2, OutOfRange, Segment, Shape, gap_admits};

use super::{Router, checked, checked_shape};
use crate::error::{End, NoWay};
use crate::rooms::Leak;
use crate::search::Terminus;
use crate::tolerance::{SLOP, WIDEST_PRECISION};

/// Which bodies can get from one point to another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// The diameter of the widest, or a box's shorter side. It is no more than fits at either point, 0 if they
    /// are sealed apart, and infinite if there are no walls.
    pub widest: f64,
    /// The gap that sets it, if a gap does.
    pub bottleneck: Option<Segment>,
}

impl Reach {
    /// Whether a body of the shape that was asked about, at this size, is one of them.
    pub fn admits(&self, shape: impl Into<Shape>) -> bool {
        gap_admits(self.widest, shape.into().inner_radius())
    }
}

impl Router {
    /// Which circles can get from one point to another. It costs the same whether or not any can.
    pub fn reach(&mut self, from: DVec2, to: DVec2) -> Result<Reach, OutOfRange> {
        self.reach_for(from, to, 1.0)
    }

    /// The same for bodies of this shape and any size.
    pub fn reach_for(
        &mut self,
        from: DVec2,
        to: DVec2,
        shape: impl Into<Shape>,
    ) -> Result<Reach, OutOfRange> {
        let from = checked(End::Start, from)?;
        let to = checked(End::Goal, to)?;
        let rooms = self.rooms(checked_shape(shape)?)?;
        let room = self.walls.room_at(from, rooms.unit, f64::INFINITY);
        let room = self.walls.room_at(to, rooms.unit, room);
        let passage = rooms.passage(rooms.room_at(from), rooms.room_at(to));
        let bottleneck = passage.gap.filter(|_| passage.width <= 2.0 * room * (1.0 + SLOP));
        let reach = Reach { widest: passage.width.min(2.0 * room), bottleneck };
        if self.walls.one_way.is_empty() {
            Ok(reach)
        } else {
            self.confirm(reach, [from, to], rooms.unit, room)
        }
    }

    /// With one-way walls the rooms give only a guess. Searches test it and, if it is wrong, close in on the
    /// answer by halves.
    fn confirm(
        &mut self,
        guess: Reach,
        [from, to]: [DVec2; 2],
        unit: Shape,
        room: f64,
    ) -> Result<Reach, OutOfRange> {
        let largest = RADIUS.max / unit.half_size().max_element() * (1.0 - f64::EPSILON);
        let mut passes = |radius: f64| {
            let way = self.way(from, to, unit.scaled(radius.min(largest).max(RADIUS.min)));
            NoWay::as_none(way).map(|way| way.is_some())
        };
        let guessed = 0.5 * guess.widest;
        let (mut low, mut high) = (RADIUS.min, room.min(largest));
        if guessed < low || passes(guessed)? {
            low = low.max(guessed * (1.0 + WIDEST_PRECISION));
            if low >= high || !passes(low)? {
                return Ok(guess);
            }
        } else if passes(low)? {
            high = high.min(guessed);
        } else {
            return Ok(Reach { widest: 0.0, bottleneck: None });
        }
        if passes(high)? {
            return Ok(Reach { widest: 2.0 * room, bottleneck: None });
        }
        while high - low > WIDEST_PRECISION * low {
            let middle = (low * high).sqrt();
            if passes(middle)? {
                low = middle;
            } else {
                high = middle;
            }
        }
        Ok(Reach { widest: 2.0 * low, ..guess })
    }

    /// Where a body can leave the level, the nearest first: none if it is sealed in, and at most
    /// [`MAX_LEAKS`](crate::MAX_LEAKS).
    pub fn leaks(&mut self, from: DVec2, shape: impl Into<Shape>) -> Result<Vec<Leak>, NoWay> {
        let shape = checked_shape(shape)?;
        let start = self.terminus(End::Start, from, shape)?;
        let rooms = self.rooms(shape)?;
        let leaks = rooms.leaks(start.point, shape.inner_radius());
        if self.walls.one_way.is_empty() {
            return Ok(leaks);
        }
        // With one-way walls the rooms give only a guess, so a search has the last word.
        let all = self.walls.entries_in(Bounds::EVERYTHING);
        let bounds = all
            .iter()
            .map(|entry| entry.wall.bounds())
            .fold(Bounds::around(from, 0.0), Bounds::union);
        let outside =
            Terminus { point: from.with_x(bounds.min.x - 4.0 * shape.outer_radius()), shape };
        if self.way_between(start, outside, shape)?.is_none() {
            return Ok(Vec::new());
        }
        Ok(if leaks.is_empty() { rooms.leaks(start.point, RADIUS.min) } else { leaks })
    }
}
