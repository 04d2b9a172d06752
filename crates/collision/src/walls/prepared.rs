//! A wall with what every slide needs of it worked out in advance.

use glam::DVec2;

use crate::tolerance::TINY;
use crate::{Segment, limits};

/// A wall with its direction and length worked out. The index keeps one for each, in a cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct PreparedWall {
    /// With its ends in a fixed order, so that its direction cannot matter.
    pub wall: Segment,
    /// From `wall.a` towards `wall.b`; any unit vector for a post.
    pub tangent: DVec2,
    pub length: f64,
    /// The size of its largest coordinate, which sets the rounding error of a distance to it.
    pub magnitude: f32,
    pub is_within_limits: bool,
    is_reversed: bool,
}

impl PreparedWall {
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

    /// The wall as it was given.
    #[inline(always)]
    pub fn given(&self) -> Segment {
        let Segment { a, b } = self.wall;
        std::hint::select_unpredictable(self.is_reversed, Segment { a: b, b: a }, self.wall)
    }
}
