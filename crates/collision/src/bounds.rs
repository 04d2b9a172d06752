//! Boxes, for searching.

use glam::DVec2;

/// An axis-aligned box, edges included.
#[doc(alias = "Aabb")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bounds {
    /// The corner with the smallest coordinates.
    pub min: DVec2,
    /// The corner with the largest coordinates.
    pub max: DVec2,
}

impl Bounds {
    /// The whole plane.
    pub const EVERYTHING: Self = Self { min: DVec2::NEG_INFINITY, max: DVec2::INFINITY };

    /// The box with these two opposite corners, in any order.
    #[inline]
    pub fn spanning(a: DVec2, b: DVec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The square that just holds a circle.
    #[inline]
    pub fn around(centre: DVec2, radius: f64) -> Self {
        Self { min: centre - radius, max: centre + radius }
    }

    /// The smallest box that holds these points. `None` if there are none.
    pub fn of_points(points: impl IntoIterator<Item = DVec2>) -> Option<Self> {
        points.into_iter().map(|point| Self::around(point, 0.0)).reduce(Self::union)
    }

    /// This box with each edge moved outward by `margin`.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The smallest box that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The part that both have, if they share a point.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        self.overlaps(other)
            .then(|| Self { min: self.min.max(other.min), max: self.max.min(other.max) })
    }

    /// Its corners, anticlockwise from the lower left.
    #[inline]
    pub fn corners(self) -> [DVec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.max.with_x(self.min.x)]
    }

    /// Whether the two share a point.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() & other.min.cmple(self.max).all()
    }

    /// Whether all of `other` is inside this box.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self.min.cmple(other.min).all() & other.max.cmple(self.max).all()
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn centre(self) -> DVec2 {
        self.min.midpoint(self.max)
    }
}
