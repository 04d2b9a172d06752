//! The path round a wall's end, and where other walls stop it.
//!
//! A place on the arc is given as tan(θ/2), where θ is the angle from head-on: 0 is head-on, and
//! at 1 the body is beside the end and leaves it. Directions are written in the arc's own frame,
//! (cos θ, sin θ), in which the body always turns anticlockwise.

use glam::DVec2;

use crate::obstacle::Obstacle;
use crate::tolerance::ARC_TOUCH_MARGIN;

/// The rest of the quarter circle that a body follows round `pivot`.
pub struct Arc {
    pub pivot: DVec2,
    pub radius: f64,
    /// Where the body is now.
    pub start: f64,
    centre: DVec2,
    head_on: DVec2,
    side: DVec2,
}

/// A part of the arc's circle: the directions from the pivot that lead into a grown wall's line or circle.
/// They are those whose cosine with `axis` is above `cosine`.
struct Cap {
    axis: DVec2,
    cosine: f64,
    is_face: bool,
}

impl Arc {
    #[inline]
    pub fn new(centre: DVec2, pivot: DVec2, direction: DVec2) -> Self {
        let offset = centre - pivot;
        let radius = offset.length();
        let aside = direction.perp_dot(offset);
        Self {
            pivot,
            radius,
            start: aside.abs() / (radius - offset.dot(direction)),
            centre,
            head_on: -direction,
            side: direction.perp() * 1f64.copysign(aside),
        }
    }

    /// The unit vector from the pivot to the centre at `place`.
    #[inline]
    pub fn normal_at(&self, place: f64) -> DVec2 {
        (self.head_on * (1.0 - place * place) + self.side * (2.0 * place)) / (1.0 + place * place)
    }

    /// The centre at `place`, found from the centre now so that a tiny turn is a tiny move.
    #[inline]
    pub fn centre_at(&self, place: f64) -> DVec2 {
        self.centre + (self.normal_at(place) - self.normal_at(self.start)) * self.radius
    }

    /// Where `obstacle` stops the arc, if it does. That is `start` if it blocks the arc at once.
    ///
    /// As for straight legs, *whether* is judged at the minimum distance and *where* at the radius.
    /// This also covers a face that begins at the pivot: the arc is tangent to it at the radius, where
    /// rounding could hide the meeting, but cuts cleanly through the minimum distance.
    pub fn stopped_by<Id: Copy + Ord>(&self, obstacle: &Obstacle<Id>) -> Option<f64> {
        let too_deep = self.first_too_deep(obstacle)?;
        let mut stop = None;
        let meets_at = if obstacle.is_touched() {
            obstacle.radius.max(obstacle.distance()) + ARC_TOUCH_MARGIN * obstacle.rounding_error
        } else {
            obstacle.radius
        };
        self.caps(
            obstacle,
            meets_at,
            #[inline(always)]
            |cap| {
                let place = self.entry(&cap);
                if place > stop.unwrap_or(self.start)
                    && place <= too_deep
                    && self
                        .measured_at(obstacle, place)
                        .is_within(meets_at + obstacle.rounding_error)
                {
                    stop = Some(place);
                }
            },
        );
        if !obstacle.is_touched() {
            return Some(stop.unwrap_or(too_deep));
        }
        let is_ahead = |place: &f64| (place - self.start) * self.radius > obstacle.rounding_error;
        Some(stop.filter(is_ahead).unwrap_or(self.start))
    }

    /// The first place at which the arc comes within the obstacle's minimum distance.
    fn first_too_deep<Id: Copy + Ord>(&self, obstacle: &Obstacle<Id>) -> Option<f64> {
        let mut first: Option<f64> = None;
        self.caps(
            obstacle,
            obstacle.min_distance(),
            #[inline(always)]
            |cap| {
                if cap.cosine.abs() >= 1.0 {
                    return;
                }
                let place = self.entry(&cap);
                let on_wall =
                    || (0.0..=obstacle.length).contains(&self.measured_at(obstacle, place).along);
                if (self.start..=first.unwrap_or(1.0)).contains(&place)
                    && (!cap.is_face || on_wall())
                {
                    first = Some(place);
                }
            },
        );
        first
    }

    /// Visits the two faces and the two ends of the obstacle's wall, grown by `grown_by`.
    #[inline(always)]
    fn caps<Id: Copy + Ord>(
        &self,
        obstacle: &Obstacle<Id>,
        grown_by: f64,
        mut visit: impl FnMut(Cap),
    ) {
        let height = obstacle.tangent.perp_dot(self.pivot - obstacle.wall.a);
        for side in [1.0, -1.0] {
            let cosine = (side * height - grown_by) / self.radius;
            visit(Cap { axis: obstacle.tangent.perp() * -side, cosine, is_face: true });
        }
        for end in [obstacle.wall.a, obstacle.wall.b] {
            let offset = end - self.pivot;
            let squared = offset.length_squared();
            if squared > 0.0 && squared < (self.radius + grown_by) * (self.radius + grown_by) {
                let distance = squared.sqrt();
                let excess = (self.radius - grown_by) * (self.radius + grown_by);
                let cosine = (squared + excess) / (2.0 * self.radius * distance);
                visit(Cap { axis: offset / distance, cosine, is_face: false });
            }
        }
    }

    /// Where the arc's circle enters `cap`, or comes nearest to its edge.
    #[inline]
    fn entry(&self, cap: &Cap) -> f64 {
        let axis = DVec2::new(cap.axis.dot(self.head_on), cap.axis.dot(self.side));
        let cosine = cap.cosine.clamp(-1.0, 1.0);
        let normal = axis * cosine - axis.perp() * ((1.0 - cosine) * (1.0 + cosine)).sqrt();
        // Behind the pivot the half-angle formula loses its digits, and the arc never gets there.
        if normal.x > -0.5 { normal.y / (1.0 + normal.x) } else { f64::INFINITY }
    }

    #[inline]
    fn measured_at<Id: Copy + Ord>(&self, obstacle: &Obstacle<Id>, place: f64) -> Obstacle<Id> {
        obstacle.measured_from(self.centre_at(place))
    }
}
