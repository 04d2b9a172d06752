//! Where a follower is going.

use collision::limits::{COORDINATE, Limit};
use collision::{DVec2, OutOfRange, Segment, Shape, cast_ray};

use crate::router::Router;

/// A far target is rounded to a grid of about this share of its distance, so that chasers share a goal, and
/// keep it for many ticks.
const GRID: f64 = 1.0 / 16.0;

/// Where a [`Follower`](crate::Follower) is going.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// The point.
    pub point: DVec2,
    /// The shape of the body that is there, if one is.
    pub shape: Option<Shape>,
    /// The follower is there once it is this near to touching that, or its centre is this near to the point,
    /// with no wall between.
    pub within: f64,
    /// Whether it may be elsewhere on the next tick. The way to such a target is only rough while it is far.
    pub moves: bool,
    /// The move that it is likely to make on this tick. Without that, a follower never quite catches one that flees.
    pub drift: DVec2,
}

impl Target {
    /// A point that stays where it is.
    pub fn fixed(point: DVec2) -> Self {
        Self { point, shape: None, within: 0.0, moves: false, drift: DVec2::ZERO }
    }

    /// A point that may move.
    pub fn moving(point: DVec2, within: f64) -> Self {
        Self { within, moves: true, ..Self::fixed(point) }
    }

    /// A body to come up against.
    pub fn body(centre: DVec2, shape: impl Into<Shape>) -> Self {
        Self { shape: Some(shape.into()), ..Self::moving(centre, 0.0) }
    }

    pub(super) fn check(&self) -> Result<(), OutOfRange> {
        COORDINATE.check_point("a coordinate of the destination", self.point)?;
        COORDINATE.check_point("a coordinate of the destination's move", self.drift)?;
        Limit::new(0.0, COORDINATE.max).check("the distance to arrive within", self.within)?;
        self.shape.map_or(Ok(()), |shape| shape.checked().map(drop))
    }

    /// How much nearer a body must come.
    pub(super) fn gap_from(&self, position: DVec2, shape: Shape) -> f64 {
        let offset = position - self.point;
        self.shape.map_or(offset.length(), |other| shape.plus(other).distance_to_point(offset))
            - self.within
    }

    /// The move that leaves a body just there, once this has drifted.
    pub(super) fn closing_move(&self, position: DVec2, shape: Shape) -> DVec2 {
        let position = position - self.drift;
        let offset = position - self.point;
        let away =
            self.shape.map_or(offset.try_normalize(), |other| shape.plus(other).normal_at(offset));
        away.map_or(DVec2::ZERO, |away| -away * self.gap_from(position, shape).max(0.0))
    }

    /// Whether no two-sided wall hides it.
    pub(super) fn is_seen_from(&self, position: DVec2, router: &Router) -> bool {
        cast_ray(&*router.walls, position, self.point - position) == Ok(None)
    }

    /// The point to ask for a way to.
    pub(super) fn goal_from(&self, position: DVec2, shape: Shape, router: &Router) -> DVec2 {
        if !self.moves {
            return self.point;
        }
        // The power of two below, so that chasers at about the same distance have the same grid.
        const EXPONENT: u64 = 0x7ff << 52;
        let mut grid = f64::from_bits((GRID * position.distance(self.point)).to_bits() & EXPONENT);
        let Ok(Some(fit)) = router.nearest_fit(self.point, shape) else { return self.point };
        while grid >= 0.25 * shape.inner_radius() && grid.is_normal() {
            let rounded = (self.point / grid).round() * grid;
            let lines = [Segment::new(rounded, fit), Segment::new(fit, rounded)];
            if router.walls.is_clear_at(rounded, shape)
                && lines.into_iter().all(|line| router.walls.is_clear(line, shape))
            {
                return rounded;
            }
            grid *= 0.5;
        }
        self.point
    }
}
