//! Where a rigid group of walls is.

use glam::DVec2;

use crate::limits::{ANGLE, COORDINATE};
use crate::{Bounds, OutOfRange, Segment};

/// A turn about the origin, and then a shift.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
pub struct Pose {
    /// Where the group's origin is.
    pub translation: DVec2,
    /// Anticlockwise, in radians. It is not wrapped, so going from 0 to 4π is two whole turns.
    pub angle: f64,
}

impl Pose {
    /// At this place and angle.
    pub fn new(translation: impl Into<DVec2>, angle: f64) -> Self {
        Self { translation: translation.into(), angle }
    }

    /// The pose this `share` of the way to `other`. The ends are exact.
    #[must_use]
    pub fn lerp(self, other: Self, share: f64) -> Self {
        if share >= 1.0 {
            return other;
        }
        Self {
            translation: self.translation + (other.translation - self.translation) * share,
            angle: self.angle + (other.angle - self.angle) * share,
        }
    }

    /// Where a wall of the group is in the world.
    pub fn place(self, wall: Segment) -> Segment {
        Frame::from(self).place(wall)
    }

    /// Returns the pose if its numbers are within their limits.
    pub fn checked(self) -> Result<Self, OutOfRange> {
        COORDINATE.check_point("a coordinate of a moving wall's pose", self.translation)?;
        ANGLE.check("a moving wall's angle", self.angle)?;
        Ok(self)
    }
}

/// A pose with its sine and cosine worked out.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub pose: Pose,
    turn: DVec2,
}

impl From<Pose> for Frame {
    fn from(pose: Pose) -> Self {
        let (sin, cos) = libm::sincos(pose.angle);
        Self { pose, turn: DVec2::new(cos, sin) }
    }
}

impl Frame {
    pub fn to_world(self, point: DVec2) -> DVec2 {
        self.pose.translation + self.turn.rotate(point)
    }

    pub fn to_local(self, point: DVec2) -> DVec2 {
        self.direction_to_local(point - self.pose.translation)
    }

    pub fn direction_to_local(self, direction: DVec2) -> DVec2 {
        DVec2::new(self.turn.x, -self.turn.y).rotate(direction)
    }

    pub fn place(self, wall: Segment) -> Segment {
        Segment::new(self.to_world(wall.a), self.to_world(wall.b))
    }

    pub fn bounds_to_world(self, bounds: Bounds) -> Bounds {
        self.turned(bounds, self.to_world(bounds.centre()))
    }

    pub fn bounds_to_local(self, bounds: Bounds) -> Bounds {
        self.turned(bounds, self.to_local(bounds.centre()))
    }

    /// The box round a turned box, with a margin for rounding.
    fn turned(self, bounds: Bounds, centre: DVec2) -> Bounds {
        let half = 0.5 * bounds.size();
        let turn = self.turn.abs();
        let half = DVec2::new(half.dot(turn), half.x * turn.y + half.y * turn.x);
        Bounds { min: centre - half, max: centre + half }.grown(crate::tolerance::SEARCH_MARGIN)
    }
}
