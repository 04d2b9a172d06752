//! A wall as a round body meets it: grown by the radius, into two lines and two half circles.
//!
//! A box is a sharp *core*, grown by its corners' radius. A wall grown by that core is a convex polygon, and the box
//! meets the wall as a circle of that radius meets the polygon's sides. So the solver needs to know only circles.

mod body;
mod grown;
pub mod polygon;

use std::cmp::Ordering;

use glam::DVec2;

pub use self::body::Body;
pub use self::grown::GrownWall;
use crate::tolerance::{OVERLAP_SLOPS, ROUNDING_ERROR, ROUNDING_MARGIN, SLOP};
use crate::walls::PreparedWall;
use crate::{Feature, Segment};

/// The point of a wall that is closest to a centre.
pub struct Closest {
    pub point: DVec2,
    /// The unit vector from `point` towards the centre.
    pub normal: DVec2,
    pub feature: Feature,
}

/// A wall grown by one body's radius, and measured from where that body is.
#[derive(Clone, Copy)]
pub struct Obstacle<Id> {
    pub id: Id,
    pub wall: Segment,
    /// From `wall.a` towards `wall.b`; any unit vector for a post.
    pub tangent: DVec2,
    pub length: f64,
    pub radius: f64,
    /// The rounding error of a distance to this wall.
    pub rounding_error: f64,
    /// The body's slop, widened to cover that error.
    pub slop: f64,
    /// The centre's distance along the tangent from `wall.a`.
    pub along: f64,
    /// The centre's signed distance from the wall's line.
    pub height: f64,
    /// Squared, since most moves never need the root.
    squared_distance: f64,
    is_touched: bool,
}

impl<Id: Copy + Ord> Obstacle<Id> {
    #[inline(always)]
    pub fn new(id: Id, wall: Segment, body: Body, centre: DVec2) -> Self {
        Self::from_prepared(id, &PreparedWall::new(wall), body, centre)
    }

    #[inline(always)]
    pub fn from_prepared(id: Id, prepared: &PreparedWall, body: Body, centre: DVec2) -> Self {
        let rounding_error = ROUNDING_ERROR * (f64::from(prepared.magnitude) + body.radius);
        let mut obstacle = Self {
            id,
            wall: prepared.wall,
            tangent: prepared.tangent,
            length: prepared.length,
            radius: body.radius,
            rounding_error,
            slop: body.slop + ROUNDING_MARGIN * rounding_error,
            along: 0.0,
            height: 0.0,
            squared_distance: 0.0,
            is_touched: false,
        };
        obstacle.measure_from(centre);
        obstacle
    }

    #[inline]
    pub fn measure_from(&mut self, centre: DVec2) {
        let offset = centre - self.wall.a;
        self.along = offset.dot(self.tangent);
        self.height = self.tangent.perp_dot(offset);
        let beyond = self.beyond();
        self.squared_distance = beyond * beyond + self.height * self.height;
        let touching = self.radius + self.rounding_error;
        self.is_touched = self.squared_distance <= touching * touching;
    }

    /// A copy, measured from another centre.
    #[inline]
    pub fn measured_from(&self, centre: DVec2) -> Self {
        let mut copy = *self;
        copy.measure_from(centre);
        copy
    }

    /// A copy, for the same body with no slop.
    pub fn without_slop(&self) -> Self {
        Self { slop: ROUNDING_MARGIN * self.rounding_error, ..*self }
    }

    /// How far along the tangent the centre is from the wall's closest point. Zero over the face.
    #[inline(always)]
    pub fn beyond(&self) -> f64 {
        // Not `clamp`, whose care for NaN costs instructions.
        let after_start = if self.along > 0.0 { self.along } else { 0.0 };
        let closest = if after_start < self.length { after_start } else { self.length };
        self.along - closest
    }

    /// An order that does not depend on how the walls are stored, for breaking ties.
    #[inline(always)]
    pub fn order(&self, other: &Self) -> Ordering {
        self.wall.order(&other.wall).then(self.id.cmp(&other.id))
    }

    /// The centre's distance from the wall.
    #[inline]
    pub fn distance(&self) -> f64 {
        self.squared_distance.sqrt()
    }

    /// Whether the centre is no further than `distance`, which may be negative.
    #[inline]
    pub fn is_within(&self, distance: f64) -> bool {
        self.squared_distance <= distance * distance.abs()
    }

    /// Whether the body touches or overlaps the wall.
    #[inline]
    pub fn is_touched(&self) -> bool {
        self.is_touched
    }

    /// Whether the body is inside the wall by more than rounding, even if by less than the slop.
    #[inline]
    pub fn is_penetrated(&self) -> bool {
        self.is_within(self.radius - OVERLAP_SLOPS * ROUNDING_MARGIN * self.rounding_error)
    }

    /// Whether the body is deeper inside the wall than a slide ever leaves it.
    #[inline]
    pub fn is_overlapped(&self) -> bool {
        self.is_within(self.radius - OVERLAP_SLOPS * self.slop)
    }

    /// The wall stops a path only if that path would come closer than this: the radius less the
    /// slop or, for a body that is already that deep, just under its present distance.
    #[inline]
    pub fn min_distance(&self) -> f64 {
        let usual = self.radius - self.slop;
        if self.is_within(usual + self.rounding_error) {
            std::hint::cold_path();
            self.distance() - self.rounding_error
        } else {
            usual
        }
    }

    /// How far to one side of an end a move may aim, and still count as head-on. That is the slop, except for a
    /// box's small corner, where the slop would be a wide angle.
    pub fn balance(&self) -> f64 {
        let of_corner = SLOP * self.radius;
        let is_small = self.slop > 2.0 * of_corner + ROUNDING_MARGIN * self.rounding_error;
        if is_small { of_corner } else { self.slop }
    }

    /// The end on the centre's side of the wall's middle.
    #[inline]
    pub fn nearer_end(&self) -> DVec2 {
        if self.along < 0.5 * self.length { self.wall.a } else { self.wall.b }
    }

    /// The point of the wall's line that is closest to the centre.
    #[inline(always)]
    pub fn foot(&self) -> DVec2 {
        self.wall.a + self.tangent * self.along
    }

    /// The face's unit normal, on the centre's side.
    #[inline]
    pub fn face_normal(&self) -> DVec2 {
        self.tangent.perp() * 1f64.copysign(self.height)
    }

    /// How much face is left for a body that is pushed towards `direction`, if any is.
    ///
    /// On the border of a face and an end both have the same normal, so the direction decides. The
    /// face begins a little early, to cover any arc that is too short to be taken.
    #[inline]
    pub fn face_ahead(&self, direction: DVec2) -> Option<f64> {
        let run = direction.dot(self.tangent);
        let ahead = self.extent_towards(run);
        let behind = self.extent_towards(if run >= 0.0 { -1.0 } else { 1.0 });
        let has_begun = behind >= -ROUNDING_MARGIN * self.rounding_error;
        (has_begun && ahead > self.rounding_error).then_some(ahead)
    }

    /// The distance along the tangent to `wall.b` or, if `run` is negative, back to `wall.a`.
    #[inline(always)]
    pub fn extent_towards(&self, run: f64) -> f64 {
        std::hint::select_unpredictable(run >= 0.0, self.length - self.along, self.along)
    }

    /// Whether `pivot` is this wall's closest point now, and still is once the centre has turned to
    /// `normal` from it. Such a wall cannot stop the arc, as its face has not begun.
    #[inline]
    pub fn stays_behind(&self, pivot: DVec2, normal: DVec2) -> bool {
        let now = self.beyond();
        let then = self.tangent.dot(normal);
        (pivot == self.wall.a && now < 0.0 && then < 0.0)
            || (pivot == self.wall.b && now > 0.0 && then > 0.0)
    }

    /// Whether the centre is over the face, its borders included.
    #[inline]
    pub fn is_over_face(&self) -> bool {
        let margin = ROUNDING_MARGIN * self.rounding_error;
        (-margin..=self.length + margin).contains(&self.along) && self.length > margin
    }

    /// The wall's closest point to `centre`, which it must have been measured from.
    #[inline]
    pub fn closest(&self, centre: DVec2) -> Closest {
        if self.along > 0.0 && self.along < self.length {
            Closest { point: self.foot(), normal: self.face_normal(), feature: Feature::Face }
        } else {
            let point = self.nearer_end();
            let normal = (centre - point).normalize_or(self.face_normal());
            Closest { point, normal, feature: Feature::End }
        }
    }

    /// How far the centre can go towards `direction` before it is within `radius` of the wall.
    #[inline(always)]
    pub fn line_entry(&self, direction: DVec2, radius: f64) -> Option<f64> {
        let height = self.height.abs();
        let rise = self.tangent.perp_dot(direction) * 1f64.copysign(self.height);
        let run = self.tangent.dot(direction);
        // First the line beside the face.
        let mut travel = 0.0;
        let mut along = self.along;
        if height > radius {
            if rise >= 0.0 {
                return None;
            }
            travel = (height - radius) / -rise;
            along += travel * run;
        }
        if (0.0..=self.length).contains(&along) {
            return Some(travel);
        }
        // That is passed beyond an end, so try the circle round that end, in the wall's own frame.
        let end = if along < 0.0 { 0.0 } else { self.length };
        let to_end = DVec2::new(end - self.along, -height);
        let heading = DVec2::new(run, rise);
        let ahead = to_end.dot(heading);
        let aside = to_end.perp_dot(heading);
        let squared_half_chord = (radius - aside) * (radius + aside);
        (ahead > 0.0 && squared_half_chord > 0.0)
            .then(|| (ahead - squared_half_chord.sqrt()).max(0.0))
    }

    /// Where this wall stops a straight leg of length `extent`, if that is short of `limit`.
    ///
    /// *Whether* it stops the leg is judged over the whole extent, at the
    /// [minimum distance](Self::min_distance). So it does not depend on the length of this tick's
    /// move, and a path that only skims the wall goes by. *Where* is judged at the true radius.
    #[inline(always)]
    pub fn stop_on_line(&self, direction: DVec2, extent: f64, limit: f64) -> Option<f64> {
        let meets = if self.is_touched() { 0.0 } else { self.line_entry(direction, self.radius)? };
        (meets < limit && self.blocks_line(direction, extent)).then_some(meets)
    }

    /// Whether a straight leg of length `extent` would come within the minimum distance.
    #[inline(always)]
    pub fn blocks_line(&self, direction: DVec2, extent: f64) -> bool {
        self.line_entry(direction, self.min_distance()).is_some_and(|entry| entry <= extent)
    }
}
