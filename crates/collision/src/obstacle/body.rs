//! A shape as the solver has it, and how far it is from points and walls.

use glam::DVec2;

use crate::tolerance::{LEAST_CORNER, SHARP_CORNER, SLOP};
use crate::{Bounds, Segment, Shape};

/// A sharp box, grown by a radius, and how deep its path may cut into a wall.
#[derive(Clone, Copy)]
pub struct Body {
    /// Half the sides of the sharp box. Zero for a circle.
    pub core: DVec2,
    pub radius: f64,
    /// Half the whole body's shorter side, which tolerances are taken from.
    pub size: f64,
    pub slop: f64,
}

impl Body {
    /// A circle.
    #[inline(always)]
    pub fn new(radius: f64) -> Self {
        Self { core: DVec2::ZERO, radius, size: radius, slop: SLOP * radius }
    }

    /// A sharp corner is given a radius that is too small to see. The straight sides stay where they are.
    #[inline]
    pub fn of(shape: Shape) -> Self {
        let size = shape.inner_radius();
        if shape.is_circle() {
            return Self::new(size);
        }
        let radius = shape.corner_radius().max(SHARP_CORNER * size).max(LEAST_CORNER).min(size);
        Self { core: shape.half_size() - radius, radius, size, slop: SLOP * size }
    }

    #[inline]
    pub fn shape(self) -> Shape {
        Shape::rounded(2.0 * (self.core + self.radius), self.radius)
    }

    /// A wedged body takes its size from its clearance on each move, so any slop would add up.
    #[inline]
    pub fn without_slop(self) -> Self {
        Self { slop: 0.0, ..self }
    }

    /// The largest circle inside it.
    #[inline]
    pub fn inner_circle(self) -> Self {
        Self { core: DVec2::ZERO, radius: self.size, ..self }
    }

    /// Two bodies meet as a point meets this one.
    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        let size = self.size.min(other.size);
        Self {
            core: self.core + other.core,
            radius: self.radius + other.radius,
            size,
            slop: SLOP * size,
        }
    }

    #[inline(always)]
    pub fn is_circle(self) -> bool {
        self.core == DVec2::ZERO
    }

    /// Whether its corners are only the stand-ins for sharp ones.
    pub fn is_sharp(self) -> bool {
        !self.is_circle() && self.radius <= (SHARP_CORNER * self.size).max(LEAST_CORNER)
    }

    #[inline]
    pub fn outer_radius(self) -> f64 {
        self.core.length() + self.radius
    }

    /// The box round it, with a margin.
    #[inline(always)]
    pub fn bounds(self, centre: DVec2, margin: f64) -> Bounds {
        let half = self.core + (self.radius + margin);
        Bounds { min: centre - half, max: centre + half }
    }

    /// How far it reaches from its centre in a unit direction.
    #[inline(always)]
    pub fn extent(self, direction: DVec2) -> f64 {
        self.core.dot(direction.abs()) + self.radius
    }

    /// The corner of its core that is furthest in a direction, or the middle of the side that is.
    #[inline(always)]
    pub fn core_point(self, direction: DVec2) -> DVec2 {
        DVec2::select(direction.cmpeq(DVec2::ZERO), DVec2::ZERO, self.core.copysign(direction))
    }

    /// The same for its outline.
    #[inline(always)]
    pub fn outline_point(self, direction: DVec2) -> DVec2 {
        self.core_point(direction) + direction * self.radius
    }

    /// From its core's closest point to a point that is measured from its centre.
    #[inline(always)]
    pub fn beyond_core(self, point: DVec2) -> DVec2 {
        point - point.clamp(-self.core, self.core)
    }

    /// How far that point is from its core. Inside, it is negative.
    #[inline]
    pub fn core_distance(self, point: DVec2) -> f64 {
        self.beyond_core(point).length() + (point.abs() - self.core).max_element().min(0.0)
    }

    /// The unit direction in which that distance grows. `None` at the centre.
    #[inline]
    pub fn normal_at(self, point: DVec2) -> Option<DVec2> {
        self.beyond_core(point).try_normalize().or_else(|| {
            let axis = DVec2::AXES[(point.abs() - self.core).max_position()];
            (point != DVec2::ZERO).then(|| axis * point.signum())
        })
    }

    /// How far its core is from a wall, and the unit direction out of the wall. Where they overlap, these
    /// give the shortest move that parts them.
    pub fn core_from_wall(self, centre: DVec2, wall: Segment) -> (f64, DVec2) {
        let Segment { a, b } = wall.canonical();
        let (a, b) = (a - centre, b - centre);
        let across = (b - a).perp().normalize_or(DVec2::Y);
        // Two convex shapes overlap unless one of their sides has a gap beyond it.
        let gap_along = |axis: DVec2| {
            let normal = if (a + b).dot(axis) > 0.0 { -axis } else { axis };
            (-a.dot(normal).max(b.dot(normal)) - self.core.dot(normal.abs()), normal)
        };
        let wider = |p: (f64, DVec2), q: (f64, DVec2)| if q.0 > p.0 { q } else { p };
        let by_sides = wider(wider(gap_along(across), gap_along(DVec2::Y)), gap_along(DVec2::X));
        if by_sides.0 <= 0.0 {
            return by_sides;
        }
        // Otherwise the nearest points may be one of the wall's ends and a corner, which gives a wider gap.
        [a, b]
            .into_iter()
            .filter_map(|end| self.beyond_core(end).try_normalize())
            .map(gap_along)
            .fold(by_sides, wider)
    }
}
