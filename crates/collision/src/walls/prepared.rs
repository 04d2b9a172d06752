//! A wall with what every slide needs of it worked out in advance.

use glam::DVec2;

use crate::tolerance::TINY;
use crate::{Segment, limits};

/// A wall with its direction and length worked out. The index keeps one for each, in a cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct PreparedWall {
    /// With its ends in a fixed order, so that its direction cannot matter.
    pub(crate) wall: Segment,
    /// From `wall.a` towards `wall.b`; any unit vector for a post.
    pub(crate) tangent: DVec2,
    pub(crate) length: f64,
    /// The size of its largest coordinate, which sets the rounding error of a distance to it.
    pub(crate) magnitude: f32,
    pub(crate) is_within_limits: bool,
    is_reversed: bool,
}

impl PreparedWall {
    /// Prepares a wall, which may be past the limits.
    #[inline(always)]
    pub fn new(given: Segment) -> Self {
        let wall = given.canonical();
        let span = wall.b - wall.a;
        let length = span.length();
        Self {
            wall,
            tangent: if length > TINY { span / length } else { DVec2::X },
            length,
            magnitude: wall.a.abs().max(wall.b.abs()).max_element() as f32,
            is_within_limits: limits::holds_both(wall.a, wall.b),
            is_reversed: wall.a != given.a,
        }
    }

    /// A side of this wall once it is grown, whose ends are in order. It may reach past the limits, and counts as
    /// within them if this wall is.
    #[inline(always)]
    pub(crate) fn moved_to(&self, wall: Segment, tangent: DVec2, length: f64) -> Self {
        let magnitude = wall.a.abs().max(wall.b.abs()).max_element() as f32;
        Self { wall, tangent, length, magnitude, is_reversed: false, ..*self }
    }

    /// The wall as it was given.
    #[inline(always)]
    pub(crate) fn given(&self) -> Segment {
        let Segment { a, b } = self.wall;
        std::hint::select_unpredictable(self.is_reversed, Segment { a: b, b: a }, self.wall)
    }
}
