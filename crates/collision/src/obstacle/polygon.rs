//! A wall grown by a box's core: a rectangle if the wall keeps to an axis, and otherwise a hexagon.

use glam::DVec2;

use crate::walls::PreparedWall;
use crate::{Bounds, Segment};

/// Its sides are numbered: left, bottom, right, top, and then the two that run along a slanted wall.
pub struct Polygon<'a> {
    wall: &'a PreparedWall,
    core: DVec2,
    bounds: Bounds,
}

impl<'a> Polygon<'a> {
    #[inline(always)]
    pub fn new(wall: &'a PreparedWall, core: DVec2) -> Self {
        let Bounds { min, max } = wall.wall.bounds();
        Self { wall, core, bounds: Bounds { min: min - core, max: max + core } }
    }

    /// How far a point is from the wall's line, and how far the slanted sides are.
    #[inline(always)]
    fn heights(&self, point: DVec2) -> (f64, f64) {
        let normal = self.wall.tangent.perp();
        (normal.dot(point - self.wall.wall.a), self.core.dot(normal.abs()))
    }

    #[inline(always)]
    pub fn contains(&self, point: DVec2) -> bool {
        let (height, thickness) = self.heights(point);
        (point.cmpge(self.bounds.min) & point.cmple(self.bounds.max)).all()
            & (height.abs() <= thickness)
    }

    /// A bit for each side that it has. With a capsule's core, some have no length or lie on others.
    #[inline(always)]
    pub fn sides(&self) -> u32 {
        let tangent = self.wall.tangent;
        let is_flat = tangent.cmpeq(DVec2::ZERO).bitmask() * u32::from(self.wall.length > 0.0);
        let has_length =
            is_flat | DVec2::new(self.core.y, self.core.x).cmpgt(DVec2::ZERO).bitmask();
        let is_apart = self.bounds.max.cmpgt(self.bounds.min).bitmask();
        let is_slanted = tangent.cmpne(DVec2::ZERO).all();
        has_length | (has_length & is_apart) << 2 | (0b11_0000 * u32::from(is_slanted))
    }

    /// The same for those that may have a point in an area. It has no branches, since most moves ask it.
    #[inline(always)]
    pub fn sides_near(&self, area: Bounds) -> u32 {
        let Bounds { min, max } = self.bounds;
        let is_across = |lines: DVec2| (lines.cmpge(area.min) & lines.cmple(area.max)).bitmask();
        let (height, thickness) = self.heights(area.centre());
        let reach = 0.5 * area.size().dot(self.wall.tangent.perp().abs());
        let slanted = u32::from((height + thickness).abs() <= reach)
            | u32::from((height - thickness).abs() <= reach) << 1;
        let overlaps =
            (min.cmple(area.max) & max.cmpge(area.min)).all() & (height.abs() <= thickness + reach);
        (self.sides() * u32::from(overlaps)) & (is_across(min) | is_across(max) << 2 | slanted << 4)
    }

    #[inline(always)]
    pub fn side(&self, number: u32) -> PreparedWall {
        let PreparedWall { wall: Segment { a, b }, tangent, length, .. } = *self.wall;
        let (outward, along) =
            (if number % 4 < 2 { -1.0 } else { 1.0 }, DVec2::AXES[(1 - number % 2) as usize]);
        let (side, tangent, length) = if number < 4 {
            // It lies against the wall's outermost end, or against both if they are level.
            let normal = DVec2::new(along.y, along.x) * outward;
            let lean = (b - a).dot(normal);
            let (first, last) = (if lean > 0.0 { b } else { a }, if lean < 0.0 { a } else { b });
            let side = Segment::new(
                first + self.core * (normal - along),
                last + self.core * (normal + along),
            );
            (side, along, (side.b - side.a).dot(along))
        } else {
            let corner = self.core.copysign(tangent.perp()) * if number == 4 { -1.0 } else { 1.0 };
            (Segment::new(a + corner, b + corner), tangent, length)
        };
        self.wall.moved_to(side, tangent, length)
    }
}

/// The numbers of the bits that are set.
#[inline(always)]
pub fn numbers(mut bits: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let number = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(number)
    })
}
