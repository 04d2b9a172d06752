//! One short step of a group: finds a place for every body that it displaces, or for none.
//!
//! A body that the wall has gone into is moved to the nearest place that is clear. Each solid body that
//! it then overlaps is moved in the same way, and so on. One with no room is *pinned* where it began,
//! and those that pushed it must go round it. The step fails if the wall itself overlaps a pinned body.

use std::collections::{BTreeMap, VecDeque};

use glam::DVec2;

use crate::index::BoxGrid;
use crate::motion::pose::Frame;
use crate::motion::{AllWalls, AsColliderId, Body, ColliderId, Solidity};
use crate::obstacle::{self, GrownWall};
use crate::slide::{depenetrate, set_back};
use crate::tolerance::{HEAP_SLOP, HOP_SLOP, LONGEST_HOP, MOST_LEVERAGE, SLOP};
use crate::walls::direction_and_length;
use crate::{Bounds, Contact, Segment, Walls};

/// A step is given up once its bodies have been moved this many times each, on average.
const MOST_MOVES_PER_BODY: usize = 24;

/// Why a step failed.
pub struct Stuck {
    /// The body against the wall that the trouble began with.
    pub body: usize,
    pub contact: Contact<ColliderId>,
    /// Of the bodies concerned. It sets how short a step is still worth trying.
    pub smallest_radius: f64,
}

/// What a step did.
pub struct Made {
    pub moved: Vec<usize>,
    /// Each body that the wall itself pushed.
    pub contacts: Vec<(usize, Contact<ColliderId>)>,
}

/// A body that the step has reached.
#[derive(Clone, Copy)]
struct Reached {
    origin: DVec2,
    /// Which of the step's hits it comes from.
    hit: usize,
    /// The body that last moved into it.
    pusher: Option<usize>,
    is_hit: bool,
    is_pinned: bool,
    is_queued: bool,
}

/// A body that the wall has gone into.
struct Hit {
    body: usize,
    contact: Contact<ColliderId>,
    /// How far the wall has gone there.
    advance: f64,
}

pub struct Step<'a, W: ?Sized> {
    /// With the group already at its new pose.
    walls: AllWalls<'a, W>,
    group: usize,
    before: Frame,
    bodies: &'a mut [Body],
    grid: &'a BoxGrid,
    hits: Vec<Hit>,
    reached: BTreeMap<usize, Reached>,
    queue: VecDeque<usize>,
}

impl<'a, W: Walls<Id: AsColliderId> + ?Sized> Step<'a, W> {
    pub fn new(
        walls: AllWalls<'a, W>,
        group: usize,
        before: Frame,
        bodies: &'a mut [Body],
        grid: &'a BoxGrid,
    ) -> Self {
        let (hits, reached, queue) = Default::default();
        Self { walls, group, before, bodies, grid, hits, reached, queue }
    }

    /// `advances` has each body that the wall may have gone into, and how far the wall went there.
    pub fn make(mut self, advances: &[(usize, f64)]) -> Result<Made, Stuck> {
        let hits = advances.iter().filter_map(|&(body, advance)| {
            Some(Hit { body, contact: self.deepest_contact(&self.bodies[body])?, advance })
        });
        let mut hits: Vec<_> = hits.collect();
        hits.sort_by(|p, q| self.bodies[p.body].order(&self.bodies[q.body]));
        for (number, hit) in hits.iter().enumerate() {
            self.enqueue(hit.body, number, None).is_hit = true;
        }
        self.hits = hits;

        let mut moves = 0;
        while let Some(body) = self.queue.pop_front() {
            moves += 1;
            if moves > MOST_MOVES_PER_BODY * self.reached.len() || !self.make_room(body) {
                return Err(self.give_up(body));
            }
        }
        let contacts = self.hits.iter().map(|hit| (hit.body, hit.contact)).collect();
        Ok(Made { moved: self.reached.into_keys().collect(), contacts })
    }

    fn give_up(self, last: usize) -> Stuck {
        let mut smallest_radius = f64::INFINITY;
        for (&body, reached) in &self.reached {
            self.bodies[body].position = reached.origin;
            smallest_radius = smallest_radius.min(self.bodies[body].radius());
        }
        let Hit { body, contact, .. } = self.hits[self.reached[&last].hit];
        Stuck { body, contact, smallest_radius }
    }

    fn enqueue(&mut self, body: usize, hit: usize, pusher: Option<usize>) -> &mut Reached {
        let origin = self.bodies[body].position;
        let first =
            Reached { origin, hit, pusher, is_hit: false, is_pinned: false, is_queued: false };
        let reached = self.reached.entry(body).or_insert(first);
        reached.pusher = pusher;
        if !std::mem::replace(&mut reached.is_queued, true) {
            self.queue.push_back(body);
        }
        reached
    }

    /// Moves a body clear of what has moved into it, or pins it. `false` if the step must be shorter.
    fn make_room(&mut self, id: usize) -> bool {
        let mut reached = self.reached[&id];
        reached.is_queued = false;
        let neighbours = self.neighbours(id);

        let overlapping: Vec<_> =
            neighbours.iter().copied().filter(|&other| self.overlap(id, other)).collect();
        // So deep that the centre may be on the wrong side.
        let radius = self.bodies[id].radius();
        if overlapping.iter().any(|&other| self.depth(id, other) > LONGEST_HOP * radius) {
            return false;
        }

        // First it gives way to all that have moved into it. Failing that, it pushes back on all but the last.
        let has_moved = |&other: &usize| self.origin(other) != self.bodies[other].position;
        let pushers: Vec<_> = overlapping.iter().copied().filter(has_moved).collect();
        let pinned = neighbours.iter().copied().filter(|&other| self.is_pinned(other));
        let mut place = self.place_for(id, &reached, pinned.clone().chain(pushers.iter().copied()));
        if place.is_none() && pushers.len() > 1 {
            place = self.place_for(id, &reached, pinned.chain(reached.pusher));
        }
        // It cannot be pinned where it began, since the wall is there now.
        if place.is_none() && reached.is_hit {
            return false;
        }
        reached.is_pinned = place.is_none();
        self.bodies[id].position = place.unwrap_or(reached.origin);
        self.reached.insert(id, reached);

        for other in neighbours {
            if !self.is_pinned(other) && self.overlap(id, other) {
                self.enqueue(other, reached.hit, Some(id));
            }
        }
        true
    }

    /// The solid bodies that a solid one could meet in this step, in an order that is not their list's.
    fn neighbours(&self, id: usize) -> Vec<usize> {
        let body = &self.bodies[id];
        let mut neighbours = Vec::new();
        if body.solidity != Solidity::Ghost {
            let area = body.shape().bounds(self.origin(id)).grown(LONGEST_HOP * body.radius());
            self.grid.near(area, |other| {
                let Body { solidity, layers, .. } = self.bodies[other];
                if other != id && solidity != Solidity::Ghost && layers.meets(body.layers) {
                    neighbours.push(other);
                }
            });
            neighbours.sort_by(|&p, &q| self.bodies[p].order(&self.bodies[q]));
        }
        neighbours
    }

    fn is_pinned(&self, id: usize) -> bool {
        self.reached.get(&id).is_some_and(|reached| reached.is_pinned)
    }

    fn origin(&self, id: usize) -> DVec2 {
        self.reached.get(&id).map_or(self.bodies[id].position, |reached| reached.origin)
    }

    /// How near two cores may be: their corners' radii or, for bodies that began overlapping, where they began.
    fn spacing(&self, first: usize, second: usize) -> f64 {
        let both = self.both(first, second);
        let radii = both.radius;
        let at_first = both.core_distance(self.origin(first) - self.origin(second));
        if at_first < radii - 2.0 * self.slop(first, second) { at_first } else { radii }
    }

    fn both(&self, first: usize, second: usize) -> obstacle::Body {
        self.bodies[first].outline().plus(self.bodies[second].outline())
    }

    fn slop(&self, first: usize, second: usize) -> f64 {
        HEAP_SLOP * self.bodies[first].radius().min(self.bodies[second].radius())
    }

    fn depth(&self, first: usize, second: usize) -> f64 {
        let offset = self.bodies[first].position - self.bodies[second].position;
        self.spacing(first, second) - self.both(first, second).core_distance(offset)
    }

    fn overlap(&self, first: usize, second: usize) -> bool {
        self.depth(first, second) > self.slop(first, second)
    }

    /// The nearest place that is clear of the walls and of these other bodies, if a push can lead there.
    fn place_for(
        &self,
        id: usize,
        reached: &Reached,
        others: impl Iterator<Item = usize>,
    ) -> Option<DVec2> {
        let body = &self.bodies[id];
        let radius = body.radius();
        let own = body.outline();
        let mut walls = Vec::new();
        let area = Bounds::around(reached.origin, (2.0 + LONGEST_HOP) * own.outer_radius());
        body.blocking(&self.walls).near(area, |wall_id, wall| {
            walls.extend(self.as_met(wall_id, wall, reached.origin, own));
        });
        for other in others {
            // The line that touches the other body stands in for it.
            let centre = self.bodies[other].position;
            let core = self.bodies[other].outline().core;
            let normal = self.both(id, other).normal_at(body.position - centre).unwrap_or(DVec2::X);
            let middle =
                centre + normal * (self.spacing(id, other) - own.radius + core.dot(normal.abs()));
            let half = normal.perp() * 2.0 * (own.outer_radius() + core.length());
            walls.push(Segment::new(middle - half, middle + half));
        }

        let place = depenetrate(&walls, body.position, body.shape()).ok()??;
        // Recovery alone would squeeze a body through a narrow door, or shoot it out of a wedge.
        let advance = self.hits[reached.hit].advance + 4.0 * SLOP * radius;
        let longest = (MOST_LEVERAGE * advance).min(LONGEST_HOP * radius);
        if place.distance(reached.origin) > longest {
            return None;
        }
        let slimmer = obstacle::Body::of(body.shape().scaled(1.0 - HOP_SLOP));
        let Some((direction, length)) = direction_and_length(place - body.position) else {
            return Some(place);
        };
        let is_in_the_way = |&wall: &Segment| {
            GrownWall::new((), wall, slimmer, body.position)
                .stop_on_line(direction, length)
                .is_some()
        };
        (!walls.iter().any(is_in_the_way)).then_some(place)
    }

    /// A wall as it blocks a body that began the step at `origin`, if it does.
    fn as_met(
        &self,
        id: ColliderId,
        wall: Segment,
        origin: DVec2,
        body: obstacle::Body,
    ) -> Option<Segment> {
        if !self.walls.wall_kind(id).is_one_way {
            return Some(wall);
        }
        let shift = set_back(self.as_it_was(id).unwrap_or(wall), origin, body)?;
        Some(Segment::new(wall.a + shift, wall.b + shift))
    }

    /// Where a wall was before the step, if it is one of the group's.
    fn as_it_was(&self, id: ColliderId) -> Option<Segment> {
        match id {
            ColliderId::MovingWall { group, wall } if group as usize == self.group => {
                let local = self.walls.second.get(self.group)?.walls.get(wall as usize)?;
                Some(self.before.place(local))
            }
            _ => None,
        }
    }

    /// Where the step has taken the group furthest into a body. `None` if it only touches or is leaving.
    fn deepest_contact(&self, body: &Body) -> Option<Contact<ColliderId>> {
        let centre = body.position;
        let own = body.outline();
        let mut deepest: Option<GrownWall<ColliderId>> = None;
        self.walls.second.get(self.group)?.near(own.bounds(centre, 0.0), |wall, placed| {
            let id = ColliderId::moving_wall(self.group, wall);
            let measure = |wall| {
                let wall = self.as_met(id, wall, centre, own)?;
                Some(GrownWall::new(id, wall, own, centre))
            };
            let Some((now, before)) = measure(placed).zip(self.as_it_was(id).and_then(measure))
            else {
                return;
            };
            let is_deeper =
                now.distance_at(centre) < before.distance_at(centre) - now.inner.rounding_error;
            let is_deepest = deepest.is_none_or(|other| {
                now.distance_at(centre)
                    .total_cmp(&other.distance_at(centre))
                    .then(now.inner.order(&other.inner))
                    .is_lt()
            });
            if now.is_overlapped() && is_deeper && is_deepest {
                deepest = Some(now);
            }
        });
        let deepest = deepest?;
        let closest = deepest.closest();
        Some(Contact {
            wall: deepest.inner.id,
            point: closest.point,
            normal: closest.normal,
            feature: closest.feature,
        })
    }
}
