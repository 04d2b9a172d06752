//! Finds the nearest place where a body fits, however far that is.
//!
//! That place is on the border of some grown wall. So the search starts at the nearest points of each
//! border, and tries them nearest first. If another wall rules a point out, the search goes on along the
//! same border, from where it comes out of that wall or its shadow. Walls are gathered from a widening area.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::f64::consts::{PI, TAU};

use glam::DVec2;

use super::depenetrate::{corners, exits, is_in_the_way, min_clearance, nearest, straight_out};
use crate::limits::COORDINATE;
use crate::obstacle::{Body, GrownWall, Obstacle};
use crate::tolerance::SEARCH_MARGIN;
use crate::walls::is_behind_one_way;
use crate::{Bounds, OutOfRange, Segment, Shape, Sweep, Walls, fits, solid_at};

/// The nearest place to `point` where a shape [`fits`], which is `point` itself if it fits there.
///
/// The place may be any distance through solid ground, but is never across a thin wall. The one exception
/// is a thin wall that the shape already overlaps, while it is inside a solid. `None` if thin walls
/// shut it in with no room.
#[doc(alias = "depenetrate", alias = "project_point")]
pub fn nearest_free_place<W: Walls + ?Sized>(
    walls: &W,
    point: DVec2,
    shape: impl Into<Shape>,
) -> Result<Option<DVec2>, OutOfRange> {
    let shape = shape.into();
    if fits(walls, point, shape)? {
        return Ok(Some(point));
    }
    let mut search = Search::new(walls, point, shape);
    let radius = search.body.outer_radius();
    let mut reach = 2.0 * radius;
    while reach < 8.0 * COORDINATE.max {
        search.gather(reach + radius)?;
        let found = search.try_places_within(reach);
        if found.is_some() || search.is_shut_in(reach) {
            return Ok(found);
        }
        reach *= 2.0;
    }
    Ok(None)
}

struct Search<'a, W: Walls + ?Sized> {
    walls: &'a W,
    from: DVec2,
    body: Body,
    is_in_solid: bool,
    /// The walls so far, measured from `from`.
    gathered: Vec<GrownWall<W::Id>>,
    /// The borders of those.
    borders: Vec<Obstacle<W::Id>>,
    gathered_ids: BTreeSet<W::Id>,
    /// Each place, with the index of the border that it is on.
    places: Vec<(DVec2, usize)>,
    /// Indices into `places`, by the bits of their distances, which sort as the numbers do.
    untried: BinaryHeap<Reverse<(u64, usize)>>,
    /// Each border, and a wall that it has been followed past. `None` stands for all that are near it.
    followed: BTreeSet<(usize, Option<W::Id>)>,
}

impl<'a, W: Walls + ?Sized> Search<'a, W> {
    fn new(walls: &'a W, from: DVec2, shape: Shape) -> Self {
        Self {
            walls,
            from,
            body: Body::of(shape),
            is_in_solid: solid_at(walls, from).is_some(),
            gathered: Vec::new(),
            borders: Vec::new(),
            gathered_ids: BTreeSet::new(),
            places: Vec::new(),
            untried: BinaryHeap::new(),
            followed: BTreeSet::new(),
        }
    }

    /// The wall as the body meets it, unless it lets the body through or is past the limits.
    fn obstacle(&self, id: W::Id, wall: Segment) -> Option<GrownWall<W::Id>> {
        let blocks = wall.checked().is_ok() && !is_behind_one_way(self.walls, id, wall, self.from);
        blocks.then(|| GrownWall::new(id, wall, self.body, self.from))
    }

    fn may_cross(&self, obstacle: &GrownWall<W::Id>) -> bool {
        self.walls.wall_kind(obstacle.inner.id).is_solid
            || (self.is_in_solid && obstacle.is_overlapped())
    }

    /// Adds the walls within `reach`, and the points of their borders that are locally nearest.
    fn gather(&mut self, reach: f64) -> Result<(), OutOfRange> {
        let mut found = Vec::new();
        self.walls.near(Bounds::around(self.from, reach + SEARCH_MARGIN), |id, wall| {
            if self.gathered_ids.insert(id) {
                found.push((id, wall));
            }
        });
        for (id, wall) in found {
            let Some(grown) = self.obstacle(id, wall.checked()?) else { continue };
            self.gathered.push(grown);
            for border in grown.borders() {
                self.borders.push(border);
                let closest = border.closest(self.from).point;
                let aside = border.tangent.perp() * border.radius;
                for place in [straight_out(&border, self.from), closest + aside, closest - aside] {
                    self.offer(place, self.borders.len() - 1);
                }
            }
        }
        Ok(())
    }

    fn offer(&mut self, place: DVec2, border: usize) {
        let obstacle = self.borders[border].measured_from(place);
        let is_on_border = (obstacle.distance() - obstacle.radius).abs() <= obstacle.slop;
        if is_on_border && place.abs().max_element() <= COORDINATE.max {
            self.untried.push(Reverse((place.distance(self.from).to_bits(), self.places.len())));
            self.places.push((place, border));
        }
    }

    fn try_places_within(&mut self, mut reach: f64) -> Option<DVec2> {
        let mut free = Vec::new();
        let mut tie = 0.0;
        while let Some(&Reverse((distance_bits, index))) = self.untried.peek() {
            let distance = f64::from_bits(distance_bits);
            if distance > reach {
                break;
            }
            self.untried.pop();
            let (place, border) = self.places[index];
            if let Some(overlapped) = self.deepest_overlap(place) {
                self.follow_past(border, &overlapped);
            } else if solid_at(self.walls, place).is_some() {
                self.follow_past_neighbours(border);
            } else if let Some(thin) = self.wall_in_the_way(place) {
                self.follow_past(border, &thin);
            } else {
                free.push(place);
                tie = self.borders[border].rounding_error.max(tie);
                reach = distance + tie;
            }
        }
        nearest(&free, self.from, tie)
    }

    fn deepest_overlap(&self, place: DVec2) -> Option<GrownWall<W::Id>> {
        let mut overlapped = Vec::new();
        self.walls.near(self.body.bounds(place, 0.0), |id, wall| {
            let measured = self.obstacle(id, wall).map(|grown| (grown.distance_at(place), grown));
            overlapped.extend(
                measured
                    .filter(|(distance, grown)| *distance <= self.body.radius - grown.inner.slop),
            );
        });
        let deepest = overlapped.into_iter().min_by(|(p, of_p), (q, of_q)| {
            p.total_cmp(q).then_with(|| of_p.inner.order(&of_q.inner))
        });
        deepest.map(|(_, grown)| grown)
    }

    fn wall_in_the_way(&self, place: DVec2) -> Option<GrownWall<W::Id>> {
        let beside = self.obstacles_along(Segment::new(self.from, place), self.body.size);
        let blocks = |thin: &GrownWall<W::Id>| {
            !self.may_cross(thin) && is_in_the_way(&thin.inner, self.from, place)
        };
        beside.into_iter().filter(blocks).min_by(|p, q| p.inner.order(&q.inner))
    }

    fn obstacles_along(&self, line: Segment, radius: f64) -> Vec<GrownWall<W::Id>> {
        let sweep = Sweep::padded(line.a, line.b - line.a, radius);
        let mut obstacles = Vec::new();
        self.walls.along(sweep, |id, wall| {
            obstacles.extend(self.obstacle(id, wall));
            sweep.length
        });
        obstacles
    }

    /// Offers the places where a border comes out of another grown wall, or out of its shadow.
    fn follow_past(&mut self, border: usize, other: &GrownWall<W::Id>) {
        let own = self.borders[border];
        if self.followed.insert((border, Some(other.inner.id))) {
            for theirs in other.borders() {
                corners(&own, &theirs, |corner| self.offer(corner, border));
            }
            if !self.may_cross(other) {
                exits(self.from, &other.inner, &own, |exit| self.offer(exit, border));
            }
        }
    }

    /// A border that runs inside a solid comes out through one of its sides, but it is not known which.
    fn follow_past_neighbours(&mut self, border: usize) {
        if self.followed.insert((border, None)) {
            let own = self.borders[border];
            for other in self.obstacles_along(own.wall, 2.0 * self.body.outer_radius()) {
                self.follow_past(border, &other);
            }
        }
    }

    /// Whether thin walls within `reach` stand in every direction, so that nothing further can be got to.
    fn is_shut_in(&self, reach: f64) -> bool {
        let is_near = |thin: &&Obstacle<W::Id>| {
            thin.wall.a.distance(self.from).max(thin.wall.b.distance(self.from)) <= reach
        };
        let thin = self
            .gathered
            .iter()
            .filter(|grown| !self.may_cross(grown))
            .map(|grown| &grown.inner)
            .filter(is_near);
        let shadows = thin.filter_map(|thin| shadow(thin, self.from));
        // A shadow may lie across the half turn at which angles wrap.
        let mut shadows: Vec<_> = shadows
            .flat_map(|(first, last)| [-TAU, 0.0, TAU].map(|turn| (first + turn, last + turn)))
            .collect();
        shadows.sort_unstable_by(|p, q| p.0.total_cmp(&q.0));
        let covered = shadows.into_iter().fold(-PI, |covered, (first, last)| {
            if first <= covered { last.max(covered) } else { covered }
        });
        covered >= PI
    }
}

/// The first and last angles in which a wall is in the way. One that `from` is on is in the way of none.
fn shadow<Id: Copy + Ord>(thin: &Obstacle<Id>, from: DVec2) -> Option<(f64, f64)> {
    if thin.is_within(thin.slop) {
        return None;
    }
    let [a, b] = [thin.wall.a - from, thin.wall.b - from];
    let [first, last] = if a.perp_dot(b) >= 0.0 { [a, b] } else { [b, a] };
    let margin = |end: DVec2| min_clearance(thin) / end.length();
    let start = libm::atan2(first.y, first.x);
    let width = libm::atan2(first.perp_dot(last), first.dot(last));
    Some((start - margin(first), start + width + margin(last)))
}
