//! Where a shape first touches a wall as it grows from its centre. This measures room for a box as a distance
//! does for a circle.

use glam::DVec2;

use super::Shape;
use crate::{Feature, Segment};

/// What [`Shape::grow_to`] finds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// How many times its own size the shape is then. Below 1, the shape itself overlaps the wall.
    pub scale: f64,
    /// The point of the wall that it touches. Along a flat side, that is the nearest to the centre.
    pub point: DVec2,
    /// Whether the point is on the face or at an end.
    pub feature: Feature,
}

impl Shape {
    /// How many times as large it must be to reach a point that is measured from its centre.
    #[inline]
    pub fn scale_to_reach(self, point: DVec2) -> f64 {
        let radius = self.corner_radius;
        if self.is_circle() {
            return point.length() / radius;
        }
        let (point, core) = (point.abs(), self.core());
        let by_sides = (point / self.half_size).max_element();
        if point.cmple(core * by_sides).any() {
            return by_sides;
        }
        // The point is on a corner's arc when |point - scale × core| = scale × radius.
        let squared = point.length_squared();
        let aside = point.perp_dot(core);
        squared / (point.dot(core) + (radius * radius * squared - aside * aside).max(0.0).sqrt())
    }

    /// Scales it about its centre until it just touches a wall.
    #[inline]
    pub fn grow_to(self, centre: DVec2, wall: Segment) -> Touch {
        let span = wall.b - wall.a;
        let left = span.perp().normalize_or_zero();
        let height = left.dot(centre - wall.a) / self.extent(left);
        let point = if self.is_circle() || left == DVec2::ZERO {
            wall.closest_point(centre)
        } else {
            wall.closest_point(centre - self.outline_point(left) * height)
        };
        if point == wall.a || point == wall.b {
            Touch { scale: self.scale_to_reach(point - centre), point, feature: Feature::End }
        } else {
            Touch { scale: height.abs(), point, feature: Feature::Face }
        }
    }
}
