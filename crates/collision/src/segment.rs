//! The segment, which is what a wall is.

use std::cmp::Ordering;

use glam::DVec2;

use crate::{Bounds, OutOfRange, limits};

/// A straight line between two points, which may be the same point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "(DVec2, DVec2)", into = "(DVec2, DVec2)")
)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
pub struct Segment {
    /// One end.
    pub a: DVec2,
    /// The other end.
    pub b: DVec2,
}

/// The part of a wall that is touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Feature {
    /// The flat side between the ends.
    Face,
    /// One of the two ends, or a post.
    End,
}

impl Segment {
    /// The segment from `a` to `b`, each a `DVec2`, `[f64; 2]` or `(f64, f64)`.
    #[inline]
    pub fn new(a: impl Into<DVec2>, b: impl Into<DVec2>) -> Self {
        Self { a: a.into(), b: b.into() }
    }

    /// The distance between the ends.
    #[inline]
    pub fn length(self) -> f64 {
        self.a.distance(self.b)
    }

    /// The smallest box that holds the segment.
    #[inline]
    pub fn bounds(self) -> Bounds {
        Bounds::spanning(self.a, self.b)
    }

    /// The point of the segment that is closest to `point`. An end is returned exactly.
    #[inline]
    pub fn closest_point(self, point: DVec2) -> DVec2 {
        let span = self.b - self.a;
        let along = (point - self.a).dot(span);
        let squared_length = span.length_squared();
        if along <= 0.0 {
            self.a
        } else if along >= squared_length {
            self.b
        } else {
            self.a + span * (along / squared_length)
        }
    }

    /// The distance from `point` to the closest point of the segment.
    #[inline]
    pub fn distance_to(self, point: DVec2) -> f64 {
        self.closest_point(point).distance(point)
    }

    /// Whether `point` is on the left of the line from `a` through `b`: the side that a one-way wall
    /// blocks. A point on the line is not.
    #[inline]
    pub fn has_on_left(self, point: DVec2) -> bool {
        (self.b - self.a).perp_dot(point - self.a) > 0.0
    }

    /// The shortest line from this segment to `other`, given that they do not cross.
    pub fn bridge_to(self, other: Self) -> Self {
        // It has an end of one of the two as one of its own.
        let mut shortest = Self::new(self.a, other.closest_point(self.a));
        for bridge in [
            Self::new(self.closest_point(other.a), other.a),
            Self::new(self.closest_point(other.b), other.b),
            Self::new(self.b, other.closest_point(self.b)),
        ] {
            if bridge.a.distance_squared(bridge.b) < shortest.a.distance_squared(shortest.b) {
                shortest = bridge;
            }
        }
        shortest
    }

    /// Returns the segment if it can be a wall: every coordinate within [`limits::COORDINATE`].
    #[inline]
    pub fn checked(self) -> Result<Self, OutOfRange> {
        limits::COORDINATE.check_point("a wall's coordinate", self.a)?;
        limits::COORDINATE.check_point("a wall's coordinate", self.b)?;
        Ok(self)
    }

    /// The same line with its ends in a fixed order, so that its direction cannot matter.
    #[inline]
    pub(crate) fn canonical(self) -> Self {
        let Self { a, b } = self;
        let is_reversed = (b.x < a.x) | ((b.x == a.x) & (b.y < a.y));
        std::hint::select_unpredictable(is_reversed, Self { a: b, b: a }, self)
    }

    /// An order that depends on geometry alone, for breaking ties.
    #[inline]
    pub(crate) fn order(&self, other: &Self) -> Ordering {
        point_order(self.a, other.a).then_with(|| point_order(self.b, other.b))
    }
}

/// By x, then y: the order of points along any one line.
#[inline]
pub(crate) fn point_order(p: DVec2, q: DVec2) -> Ordering {
    (p.x, p.y).partial_cmp(&(q.x, q.y)).unwrap_or(Ordering::Equal)
}

impl From<(DVec2, DVec2)> for Segment {
    fn from((a, b): (DVec2, DVec2)) -> Self {
        Self { a, b }
    }
}

impl From<Segment> for (DVec2, DVec2) {
    fn from(segment: Segment) -> Self {
        (segment.a, segment.b)
    }
}
