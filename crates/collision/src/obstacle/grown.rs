//! A whole wall as a body of any shape meets it, for the questions that are not about a leg of a slide.

use arrayvec::ArrayVec;
use glam::DVec2;

use super::polygon::{Polygon, numbers};
use super::{Body, Closest, Obstacle};
use crate::tolerance::{OVERLAP_SLOPS, SQUARE};
use crate::walls::PreparedWall;
use crate::{Feature, Segment};

/// A wall whose direction is within this many radians of square to a normal is touched on its face.
const FLAT: f64 = 1e-9;

/// A wall that is grown by a body's shape, and measured from where that body is.
#[derive(Clone, Copy)]
pub struct GrownWall<Id> {
    /// The wall itself, as the largest circle inside the body meets it.
    pub inner: Obstacle<Id>,
    body: Body,
    centre: DVec2,
}

impl<Id: Copy + Ord> GrownWall<Id> {
    #[inline]
    pub fn new(id: Id, wall: Segment, body: Body, centre: DVec2) -> Self {
        Self { inner: Obstacle::new(id, wall, body.inner_circle(), centre), body, centre }
    }

    /// How far the wall is from the body's core, were its centre at `place`. It touches at the corners' radius.
    #[inline]
    pub fn distance_at(&self, place: DVec2) -> f64 {
        if self.body.is_circle() {
            self.inner.measured_from(place).distance()
        } else {
            self.body.core_from_wall(place, self.inner.wall).0
        }
    }

    /// How deep the body would be in the wall there.
    #[inline]
    pub fn depth_at(&self, place: DVec2) -> f64 {
        self.body.radius - self.distance_at(place)
    }

    /// The same where the body is.
    pub fn depth(&self) -> f64 {
        self.depth_at(self.centre)
    }

    /// Whether the body is deeper inside the wall than a slide ever leaves it.
    #[inline]
    pub fn is_overlapped(&self) -> bool {
        self.inner.is_overlapped()
            || (!self.body.is_circle() && self.depth() > OVERLAP_SLOPS * self.inner.slop)
    }

    /// Where the wall meets the body, or comes closest to it.
    pub fn closest(&self) -> Closest {
        if self.body.is_circle() {
            return self.inner.closest(self.centre);
        }
        let normal = self.body.core_from_wall(self.centre, self.inner.wall).1;
        Closest::of_box(self.body, self.centre, self.inner.wall, normal)
    }

    /// What the corners' circle meets: the wall itself or, for a box, the sides of the grown one.
    pub fn borders(&self) -> ArrayVec<Obstacle<Id>, 6> {
        if self.body.is_circle() {
            return ArrayVec::from_iter([self.inner]);
        }
        let wall = PreparedWall::new(self.inner.wall);
        let polygon = Polygon::new(&wall, self.body.core);
        let sides = numbers(polygon.sides()).map(|number| polygon.side(number));
        sides
            .map(|side| Obstacle::from_prepared(self.inner.id, &side, self.body, self.centre))
            .collect()
    }

    /// Where it stops the body on a straight line, if that is short of `limit`. One that is only grazed or left does not.
    pub fn stop_on_line(&self, direction: DVec2, limit: f64) -> Option<f64> {
        // The centre may be inside the sides, where they no longer face it.
        if !self.body.is_circle() && self.is_overlapped() {
            return (limit > 0.0 && direction.dot(self.closest().normal) < -SQUARE).then_some(0.0);
        }
        let stops = self
            .borders()
            .into_iter()
            .filter_map(|border| border.stop_on_line(direction, f64::INFINITY, limit));
        stops.reduce(f64::min)
    }
}

impl Closest {
    /// For a box with its centre at or towards `centre`, which meets `wall` with this normal.
    #[inline]
    pub fn of_box(body: Body, centre: DVec2, wall: Segment, normal: DVec2) -> Self {
        let span = wall.b - wall.a;
        let lean = span.dot(normal);
        if lean * lean < FLAT * FLAT * span.length_squared() {
            let point = wall.closest_point(centre - body.core_point(normal));
            return Self { point, normal, feature: Feature::Face };
        }
        Self { point: if lean > 0.0 { wall.b } else { wall.a }, normal, feature: Feature::End }
    }
}
