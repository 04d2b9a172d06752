//! Ways to a goal that a body cannot stand on, or cannot get to.

use collision::{DVec2, OutOfRange, Segment, Shape, slide};

use super::{Router, checked, checked_shape};
use crate::error::{End, NoWay};
use crate::way::Way;

/// How many stretches of the floor's outline are tried for a place to stand.
const TRIES: usize = 64;

/// The place on some floor that is nearest to a goal which is not on it.
pub struct StandIn {
    room: u32,
    shape: Shape,
    goal: DVec2,
    place: Option<DVec2>,
}

impl Router {
    /// The shortest way to a point or, if there is none, to about the nearest place that the body can get
    /// to. A body that starts in a wall or a solid is taken from where the slide would put it.
    pub fn way_towards(
        &mut self,
        from: DVec2,
        to: DVec2,
        shape: impl Into<Shape>,
    ) -> Result<Way, NoWay> {
        let shape = checked_shape(shape)?;
        let from = checked(End::Start, from)?;
        let to = checked(End::Goal, to)?;
        let from = self.nearest_fit(from, shape)?.unwrap_or(from);
        self.terminus(End::Start, from, shape)?;
        if let Some(fit) = self.nearest_fit(to, shape)?
            && let Some(way) = self.way_to_or_before(from, fit, shape)?
        {
            return Ok(way);
        }
        let place = self.stand_in(from, to, shape)?.ok_or(NoWay::CutOff)?;
        self.way_to_or_before(from, place, shape)?.ok_or(NoWay::CutOff)
    }

    /// The point itself if a body fits there, and otherwise where the slide would move it to, if anywhere.
    pub fn nearest_fit(
        &self,
        point: DVec2,
        shape: impl Into<Shape>,
    ) -> Result<Option<DVec2>, OutOfRange> {
        let moved = slide(&self.clearance.two_sided, point, shape, DVec2::ZERO)?;
        Ok((!moved.outcome.is_stuck()).then_some(moved.position))
    }

    /// A place just in front of a one-way wall can be got to only through it. Failing that, this stops
    /// against the wall.
    fn way_to_or_before(
        &mut self,
        from: DVec2,
        to: DVec2,
        shape: Shape,
    ) -> Result<Option<Way>, OutOfRange> {
        let against = self.clear_of_one_way(to, shape);
        let mut ways = Vec::new();
        for place in [Some(to), against].into_iter().flatten() {
            ways.extend(NoWay::as_none(self.way(from, place, shape))?);
        }
        // Going the long way round to gain less than a radius would look foolish.
        let cost = |way: &Way| way.length() + 2.0 * way.end().distance(to);
        Ok(ways.into_iter().min_by(|p, q| cost(p).total_cmp(&cost(q))))
    }

    fn stand_in(
        &mut self,
        from: DVec2,
        goal: DVec2,
        shape: Shape,
    ) -> Result<Option<DVec2>, OutOfRange> {
        let room = self.rooms(shape)?.room_at(from);
        let mut known = std::mem::take(&mut self.stand_ins);
        let is_wanted = |old: &StandIn| old.room == room && old.shape == shape && old.goal == goal;
        let find = |_| StandIn { room, shape, goal, place: self.find_stand_in(from, goal, shape) };
        let place = known.find_or_make(is_wanted, find).place;
        self.stand_ins = known;
        Ok(place)
    }

    fn find_stand_in(&mut self, from: DVec2, goal: DVec2, shape: Shape) -> Option<DVec2> {
        let floor = self.floor(from, shape).ok()?;
        let beside = |edge: Segment| {
            let left = (edge.b - edge.a).perp().normalize_or_zero();
            let offset = shape.outline_point(left);
            edge.closest_point(goal - offset) + offset
        };
        let mut places: Vec<DVec2> = floor.outline().map(beside).collect();
        places.sort_by_cached_key(|place| place.distance_squared(goal).to_bits());
        let mut nearest: Option<DVec2> = None;
        for place in places.into_iter().take(TRIES) {
            // A place in a corner is moved out of it, and may then be further than the next.
            let is_nearer = |place: &DVec2| {
                nearest.is_none_or(|known| place.distance(goal) < known.distance(goal))
            };
            if !is_nearer(&place) {
                break;
            }
            let fit = self.nearest_fit(place, shape).ok()?;
            nearest = fit.filter(is_nearer).filter(|&fit| floor.contains(fit)).or(nearest);
        }
        nearest
    }
}
