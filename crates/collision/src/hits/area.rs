//! The ground that a blast or a blade covers.

use std::f64::consts::TAU;

use glam::DVec2;

use crate::limits::Limit;
use crate::motion::{Frame, Pose, RADIUS_OR_ZERO, touch_on};
use crate::obstacle::Body;
use crate::{Bounds, OutOfRange, Segment, Shape};

/// A circle, a box or a sector, about its own origin. Unlike a body's [`Shape`], it can be turned.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
pub enum Area {
    /// A circle of this radius.
    Circle(f64),
    /// A box of this size, whose width is along its x axis.
    Rectangle(DVec2),
    /// A slice of a circle, whose middle points along its x axis.
    #[doc(alias = "cone")]
    Sector {
        /// Of the circle.
        radius: f64,
        /// From one straight side to the other.
        radians: f64,
    },
}

impl Area {
    /// How far its furthest point is from its origin.
    pub fn reach(self) -> f64 {
        match self {
            Self::Circle(radius) | Self::Sector { radius, .. } => radius,
            Self::Rectangle(size) => 0.5 * size.length(),
        }
    }

    /// Returns the area if its numbers are within their limits.
    pub fn checked(self) -> Result<Self, OutOfRange> {
        match self {
            Self::Circle(radius) => RADIUS_OR_ZERO.check("the radius", radius).map(drop),
            Self::Rectangle(size) => {
                RADIUS_OR_ZERO.check_point("a side of the area", size).map(drop)
            }
            Self::Sector { radius, radians } => {
                RADIUS_OR_ZERO.check("the radius", radius)?;
                Limit::new(0.0, TAU).check("the sector's angle", radians).map(drop)
            }
        }?;
        Ok(self)
    }

    /// How far a body is from it. That is zero or less if they overlap.
    pub fn distance_to(self, pose: Pose, centre: DVec2, shape: Shape) -> f64 {
        let origin = pose.translation;
        let from_origin = shape.distance_to_point(origin - centre);
        let to_sides = |sides: &[Segment]| {
            sides.iter().map(|&side| shape.distance_to(centre, side)).fold(f64::INFINITY, f64::min)
        };
        match self {
            Self::Circle(radius) => from_origin - radius,
            Self::Rectangle(size) => {
                let frame = Frame::from(pose);
                if frame.to_local(centre).abs().cmple(0.5 * size).all() {
                    return -shape.inner_radius();
                }
                let corners = Bounds::spanning(-0.5 * size, 0.5 * size).corners();
                let side = |first: usize| Segment::new(corners[first], corners[(first + 1) % 4]);
                to_sides(&[0, 1, 2, 3].map(|first| frame.place(side(first))))
            }
            Self::Sector { radius, radians } => {
                let frame = Frame::from(pose);
                let (sin, cos) = libm::sincos(0.5 * radians);
                let side =
                    |y: f64| Segment::new(origin, frame.to_world(DVec2::new(cos, y) * radius));
                // A body is convex, so only its nearest point to the origin can be nearest to the arc.
                let nearest = frame.to_local(touch_on(Body::of(shape), centre, origin).0);
                let faces_arc = nearest.x >= cos * nearest.length();
                let to_arc = if faces_arc { from_origin - radius } else { f64::INFINITY };
                to_arc.min(to_sides(&[side(sin), side(-sin)]))
            }
        }
    }
}
