//! The one family of bodies' shapes.

mod touch;

use glam::DVec2;

pub use self::touch::Touch;
use crate::limits::{Limit, RADIUS};
use crate::obstacle::Body;
use crate::{Bounds, OutOfRange, Segment};

/// A box with rounded corners, which keeps to the axes. A circle, a capsule and a sharp box are its extremes.
///
/// Wherever a shape is asked for, a number stands for the circle of that radius.
///
/// ```
/// use collision::{DVec2, Segment, Shape, slide};
///
/// let floor = [Segment::new([-100.0, 0.0], [100.0, 0.0])];
/// let moved = slide(&floor, DVec2::new(0.0, 20.0), Shape::rectangle([14.0, 10.0]), DVec2::new(30.0, -40.0))?;
/// assert!(moved.position.distance(DVec2::new(30.0, 5.0)) < 1e-9);
/// # Ok::<(), collision::OutOfRange>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[doc(alias = "Collider", alias = "cuboid")]
pub struct Shape {
    half_size: DVec2,
    corner_radius: f64,
}

impl Shape {
    /// The range of a width and of a height.
    pub const SIDE: Limit = Limit::new(2.0 * RADIUS.min, 2.0 * RADIUS.max);

    /// A circle.
    #[inline]
    pub const fn circle(radius: f64) -> Self {
        Self { half_size: DVec2::splat(radius), corner_radius: radius }
    }

    /// A box of this width and height, with sharp corners. They act as the limit of ever smaller round ones.
    pub fn rectangle(size: impl Into<DVec2>) -> Self {
        Self::rounded(size, 0.0)
    }

    /// A box whose shorter sides are half circles.
    pub fn capsule(size: impl Into<DVec2>) -> Self {
        let size = size.into();
        Self::rounded(size, 0.5 * size.min_element())
    }

    /// A box whose corners have a radius from zero to half its shorter side. One that clips a wall's end by
    /// less than that radius goes round it.
    #[inline]
    pub fn rounded(size: impl Into<DVec2>, corner_radius: f64) -> Self {
        Self { half_size: 0.5 * size.into(), corner_radius }
    }

    /// Its width and height.
    #[inline]
    pub fn size(self) -> DVec2 {
        2.0 * self.half_size
    }

    /// Half of those.
    #[inline]
    pub const fn half_size(self) -> DVec2 {
        self.half_size
    }

    /// The radius of its corners.
    #[inline]
    pub const fn corner_radius(self) -> f64 {
        self.corner_radius
    }

    /// Half its shorter side, which the promises call its radius.
    #[inline]
    pub const fn inner_radius(self) -> f64 {
        if self.half_size.y < self.half_size.x { self.half_size.y } else { self.half_size.x }
    }

    /// Half the sides of the sharp box which, grown by the corners' radius, is this shape.
    #[inline]
    pub fn core(self) -> DVec2 {
        self.half_size - self.corner_radius
    }

    /// How far it reaches from its centre in a unit direction.
    #[inline]
    pub fn extent(self, direction: DVec2) -> f64 {
        self.core().dot(direction.abs()) + self.corner_radius
    }

    /// From its centre to the point that is furthest in a unit direction, or to the middle of the side that is.
    #[inline]
    #[doc(alias = "support")]
    pub fn outline_point(self, direction: DVec2) -> DVec2 {
        let corner = self.core().copysign(direction);
        DVec2::select(direction.cmpeq(DVec2::ZERO), DVec2::ZERO, corner)
            + direction * self.corner_radius
    }

    /// How far its furthest point is from its centre.
    #[inline]
    pub fn outer_radius(self) -> f64 {
        self.core().length() + self.corner_radius
    }

    /// Whether it has no straight sides.
    #[inline]
    pub const fn is_circle(self) -> bool {
        // By their bits, so that a circle whose radius is NaN is still one.
        let radius = self.corner_radius.to_bits();
        (self.half_size.x.to_bits() == radius) & (self.half_size.y.to_bits() == radius)
    }

    /// The box round it, when its centre is here.
    #[inline]
    pub fn bounds(self, centre: DVec2) -> Bounds {
        Bounds { min: centre - self.half_size, max: centre + self.half_size }
    }

    /// The same shape, this many times as large.
    #[must_use]
    pub fn scaled(self, factor: f64) -> Self {
        Self { half_size: self.half_size * factor, corner_radius: self.corner_radius * factor }
    }

    /// The same shape, scaled until half its shorter side is this.
    #[must_use]
    pub fn with_inner_radius(self, radius: f64) -> Self {
        // Dividing first keeps a circle round, and the shorter side exact.
        let old = self.inner_radius();
        Self {
            half_size: self.half_size / old * radius,
            corner_radius: self.corner_radius / old * radius,
        }
    }

    /// The same shape with its outline moved outward, or inward for a negative margin.
    #[must_use]
    #[inline]
    pub fn grown(self, margin: f64) -> Self {
        let corner_radius = (self.corner_radius + margin).max(0.0);
        Self { half_size: (self.half_size + margin).max(DVec2::ZERO), corner_radius }
    }

    /// The two added together. They meet as a point meets this.
    #[must_use]
    #[inline]
    #[doc(alias = "minkowski")]
    pub fn plus(self, other: Self) -> Self {
        let corner_radius = self.corner_radius + other.corner_radius;
        Self { half_size: self.half_size + other.half_size, corner_radius }
    }

    /// The shape as the slide moves it: a sharp corner has a radius that is too small to see.
    #[must_use]
    #[inline]
    pub fn as_slid(self) -> Self {
        Self { corner_radius: Body::of(self).radius, ..self }
    }

    /// How far its outline is from a point that is measured from its centre. Inside, that is negative.
    #[inline]
    pub fn distance_to_point(self, point: DVec2) -> f64 {
        let body = Body::of(self);
        body.core_distance(point) - body.radius
    }

    /// The unit direction in which that distance grows. `None` at the centre.
    #[inline]
    pub fn normal_at(self, point: DVec2) -> Option<DVec2> {
        Body::of(self).normal_at(point)
    }

    /// How far it is from a wall, when its centre is here. An overlap's depth is negative.
    #[inline]
    pub fn distance_to(self, centre: DVec2, wall: Segment) -> f64 {
        if self.is_circle() {
            return wall.distance_to(centre) - self.corner_radius;
        }
        let body = Body::of(self);
        body.core_from_wall(centre, wall).0 - body.radius
    }

    /// Returns the shape if its numbers are within their limits.
    #[inline]
    pub fn checked(self) -> Result<Self, OutOfRange> {
        if self.is_circle() {
            RADIUS.check("the radius", self.corner_radius)?;
        } else {
            Self::SIDE.check("the width", self.size().x)?;
            Self::SIDE.check("the height", self.size().y)?;
            Limit::new(0.0, self.inner_radius())
                .check("the corners' radius", self.corner_radius)?;
        }
        Ok(self)
    }
}

impl From<f64> for Shape {
    #[inline]
    fn from(radius: f64) -> Self {
        Self::circle(radius)
    }
}
