//! Ways to a goal that a body cannot stand on, or cannot get to.

use collision::limits::COORDINATE;
use collision::{Bounds, DVec2, OutOfRange, Segment, Shape, slide};

use super::{Router, checked, checked_shape};
use crate::error::{End, NoWay};
use crate::walls::point_key;
use crate::way::Way;

/// How far, in radii, a place that is tried beside a wall may be moved to get clear of the others.
const MOST_SHIFT: f64 = 2.0;

/// The place nearest to a goal that can be reached from some ground, when the goal cannot.
pub struct StandIn {
    shape: Shape,
    goal: DVec2,
    from: DVec2,
    place: DVec2,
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
        let fit = self.nearest_fit(to, shape)?;
        if let Some(fit) = fit
            && let Some(way) = self.way_to_or_before(from, fit, shape)?
        {
            return Ok(way);
        }
        // With no one-way walls, all who can get to a place can get to the same others.
        let is_shared = self.walls.one_way.is_empty();
        let is_alike = |known: &&StandIn| {
            (known.shape, known.goal) == (shape, to) && (is_shared || known.from == from)
        };
        let known: Vec<_> =
            self.stand_ins.iter().filter(is_alike).map(|known| known.place).collect();
        for place in known {
            if let Some(way) = self.way_if_any(from, place, shape)? {
                return Ok(way);
            }
        }
        let place = self.find_stand_in(from, to, fit, shape)?.ok_or(NoWay::CutOff)?;
        self.stand_ins.find_or_make(|_| false, |_| StandIn { shape, goal: to, from, place });
        self.way(from, place, shape)
    }

    /// The point itself if a body fits there, and otherwise where the slide would move it to, if anywhere.
    pub fn nearest_fit(
        &self,
        point: DVec2,
        shape: impl Into<Shape>,
    ) -> Result<Option<DVec2>, OutOfRange> {
        let moved = slide(&*self.walls, point, shape, DVec2::ZERO)?;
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
            ways.extend(self.way_if_any(from, place, shape)?);
        }
        // Going the long way round to gain less than a radius would look foolish.
        let cost = |way: &Way| way.length() + 2.0 * way.end().distance(to);
        Ok(ways.into_iter().min_by(|p, q| cost(p).total_cmp(&cost(q))))
    }

    pub(super) fn way_if_any(
        &mut self,
        from: DVec2,
        to: DVec2,
        shape: Shape,
    ) -> Result<Option<Way>, OutOfRange> {
        if COORDINATE.check_point("", to).is_err() {
            return Ok(None);
        }
        NoWay::as_none(self.way(from, to, shape))
    }

    /// Tries a place beside each wall, in ever larger squares round the goal. `fit` is known to be cut off.
    fn find_stand_in(
        &mut self,
        from: DVec2,
        goal: DVec2,
        fit: Option<DVec2>,
        shape: Shape,
    ) -> Result<Option<DVec2>, OutOfRange> {
        let margin = (1.0 + MOST_SHIFT) * shape.outer_radius();
        let mut cut_off = Vec::from_iter(fit);
        let (mut tried, mut reach) = (-1.0, margin);
        while tried < from.distance(goal) + margin {
            let square = Bounds::around(goal, reach + margin);
            let pocket =
                self.memory.iter().flatten().find_map(|memory| memory.pocket.bounds(from, shape));
            let area =
                square.intersection(pocket.map_or(square, |pocket| pocket.grown(2.0 * margin)));
            let mut places =
                area.map_or(Vec::new(), |area| self.places_beside_walls(area, goal, shape));
            places.retain(|place| place.distance(goal) > tried && place.distance(goal) <= reach);
            for place in places {
                if self.is_reached(from, place, &mut cut_off, shape)? {
                    return Ok(Some(self.slid_towards(place, goal, shape)));
                }
            }
            (tried, reach) = (reach, 2.0 * reach);
        }
        Ok(None)
    }

    /// The nearest to `goal` first.
    fn places_beside_walls(&self, area: Bounds, goal: DVec2, shape: Shape) -> Vec<DVec2> {
        let beside = |wall: Segment| {
            let left =
                (wall.b - wall.a).perp().normalize_or((wall.a - goal).normalize_or(DVec2::Y));
            [left, -left]
                .map(|side| shape.outline_point(side))
                .map(|offset| wall.closest_point(goal - offset) + offset)
        };
        let fitted = |place: DVec2| {
            let fit =
                (!self.is_in_solid(place)).then(|| self.nearest_fit(place, shape).ok()?)??;
            (fit.distance(place) <= MOST_SHIFT * shape.outer_radius()).then_some(fit)
        };
        let entries = self.walls.entries_in(area);
        let mut places: Vec<_> =
            entries.iter().flat_map(|entry| beside(entry.wall)).filter_map(fitted).collect();
        places.sort_by_cached_key(|&place| (place.distance(goal).to_bits(), point_key(place)));
        places.dedup();
        places
    }

    /// A place that leads to one that is cut off is cut off too, and the search that showed that is still at hand.
    fn is_reached(
        &mut self,
        from: DVec2,
        place: DVec2,
        cut_off: &mut Vec<DVec2>,
        shape: Shape,
    ) -> Result<bool, OutOfRange> {
        const MOST_KEPT: usize = 4;
        let is_sealed_in =
            self.memory.iter().flatten().any(|memory| memory.pocket.bounds(from, shape).is_some());
        for &other in cut_off.iter().rev().take(if is_sealed_in { 0 } else { MOST_KEPT }) {
            if self.way_if_any(place, other, shape)?.is_some() {
                return Ok(false);
            }
        }
        let is_reached = self.way_if_any(from, place, shape)?.is_some();
        cut_off.extend((!is_reached).then_some(place));
        Ok(is_reached)
    }

    /// So a body ends in the mouth of a door that is too narrow, and not beside it.
    fn slid_towards(&self, place: DVec2, goal: DVec2, shape: Shape) -> DVec2 {
        let by = (goal - place).clamp_length_max(4.0 * shape.outer_radius());
        let is_free = !self.walls.is_near_one_way(place, 6.0 * shape.outer_radius());
        let slid = slide(&*self.walls, place, shape, by).map_or(place, |moved| moved.position);
        if is_free && slid.distance(goal) < place.distance(goal) - 0.01 * shape.inner_radius() {
            slid
        } else {
            place
        }
    }
}
