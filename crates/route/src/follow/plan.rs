//! The way that a follower is on, and when it must look for another.

use collision::{DVec2, OutOfRange, Shape};

use super::Target;
use super::aim::{aim, careful_move, nearest, past_sharp_corner};
use super::rejoin::rejoined;
use crate::error::NoWay;
use crate::router::{Regard, Router};
use crate::walls::Revision;
use crate::way::Way;

/// A body that is this many radii off its way is given a straight line to the next corner.
const STRAYED: f64 = 0.15;

/// One that is less far off heads for a point this many times as far ahead.
const REJOIN: f64 = 4.0;

/// A way is kept until its target has moved by this share of what is left of it.
const STALE: f64 = 0.25;

/// The ticks after which a body that cannot get there looks again.
pub const RETRY_TICKS: u32 = 16;

/// The least ticks after which one that can looks for a shorter way.
const REVIEW_TICKS: u32 = 32;

#[derive(Clone, Copy)]
pub struct Body {
    pub position: DVec2,
    pub shape: Shape,
    pub stride: f64,
    pub regard: Regard,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Plan {
    pub way: Way,
    /// How far along it the body has come.
    walked: f64,
    /// Whether the last tick took it no further. It is never so twice in a row, so that a remedy is tried only by turns.
    is_stalled: bool,
    /// What was asked for. The way may end short of that.
    goal: DVec2,
    shape: Shape,
    /// How much of its size the way is for. Under 1, the body is wedged.
    scale: f64,
    /// In ticks.
    pub age: u32,
    /// From 0 to 1, so that those that set off together do not all look again together.
    stagger: f64,
    goes_round: bool,
    /// Whether it leads through a shut door or a firm body.
    pub is_obstructed: bool,
    /// Whether it was laid round every crate, so that none is to be nudged.
    pub spares_crates: bool,
    #[cfg_attr(feature = "serde", serde(skip))]
    checked: Checked,
}

/// The walls among which the way was last found to be clear. It only saves work, so any two are equal.
#[derive(Clone, Copy, Debug, Default)]
struct Checked(Option<Revision>);

impl PartialEq for Checked {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Plan {
    pub fn new(router: &mut Router, body: Body, target: Target) -> Result<Self, OutOfRange> {
        let scale = wedged_scale(router, body)?;
        let shape = body.shape.scaled(scale);
        let goal = target.goal_from(body.position, shape, router);
        let way = NoWay::as_none(router.way_towards(body.position, goal, shape))?;
        // From inside ground that it avoids, a body first walks out.
        let way =
            way.map_or(Way::new(body.position, []), |way| way.between(body.position, way.end()));
        let detour = router.way_round(way, shape, body.regard)?;
        Ok(Self {
            way: detour.way,
            walked: 0.0,
            is_stalled: false,
            goal,
            shape: body.shape,
            scale,
            age: 0,
            stagger: (body.position.dot(DVec2::new(0.618, 0.414)) / shape.inner_radius())
                .rem_euclid(1.0),
            goes_round: detour.goes_round,
            is_obstructed: detour.is_obstructed,
            spares_crates: detour.goes_round && !detour.pushes,
            checked: Checked(None),
        })
    }

    /// The plan, brought up to where the body now is. `None` if it needs another. `company` is how many
    /// followers take turns to look again.
    pub fn advanced(
        mut self,
        router: &Router,
        body: Body,
        target: Target,
        company: u32,
    ) -> Option<Self> {
        self.age = self.age.saturating_add(1);
        // From part of the way out of a one-way wall, a new search might miss the way that it is on.
        let is_by_ledge = || router.walls.is_near_one_way(body.position, body.shape.outer_radius());
        let is_unwedged =
            self.scale != 1.0 && wedged_scale(router, body).ok()? > 1.01 * self.scale.min(0.99);
        if self.shape != body.shape
            || is_unwedged
            || (self.is_due(company)
                && (self.falls_short() || self.is_obstructed || !is_by_ledge()))
            || !self.is_still_clear(router)
        {
            return None;
        }
        let radius = body.shape.inner_radius();
        let (walked, beside) = nearest(&self.way, self.walked, body.position, body.stride + radius);
        let off = beside.distance(body.position) / radius;
        // A one-way wall may have come between it and its way.
        let may_be_held = off > 1e-3
            && walked <= self.walked
            && router.walls.is_near_one_way(body.position, 2.0 * body.shape.outer_radius());
        self.is_stalled = walked <= self.walked && !self.is_stalled;
        self.walked = walked;
        if off > STRAYED || may_be_held {
            self.way = rejoined(
                &self.way,
                walked,
                body.position,
                self.shape.scaled(self.scale),
                &router.walls,
            )?;
            self.walked = 0.0;
        }
        let still_to_go = self.way.length() - self.walked + self.way.end().distance(self.goal);
        let most_drift = if target.moves { STALE * still_to_go } else { 0.0 };
        (target.point.distance(self.goal) <= most_drift).then_some(self)
    }

    /// The distance to the way's end, and the move towards that.
    pub fn next_move(&self, router: &Router, body: Body) -> (f64, DVec2) {
        let shape = self.shape.scaled(self.scale);
        let off = body.position.distance(self.way.point_at(self.walked));
        let mut ahead = body.stride + REJOIN * off;
        // A body that cuts a corner in front of a one-way wall may not be let back to its way.
        if router.walls.is_near_one_way(body.position, shape.outer_radius() + ahead) {
            ahead = ahead.min(careful_move(&self.way, self.walked, shape));
        }
        let past_corner =
            self.is_stalled.then(|| past_sharp_corner(&self.way, self.walked, shape)).flatten();
        let by = past_corner.unwrap_or_else(|| aim(&self.way, self.walked, ahead, shape))
            - body.position;
        (self.way.length() - self.walked + off, by.clamp_length_max(body.stride))
    }

    /// Whether it ends well short of its goal.
    pub fn falls_short(&self) -> bool {
        self.way.end().distance(self.goal) > self.shape.outer_radius()
    }

    /// An edit or an opened door may have made a shorter way. Looking by the clock, and not when the walls change,
    /// keeps a rollback's results the same. A detour is seen through, since the door may shut again.
    fn is_due(&self, company: u32) -> bool {
        if self.falls_short() || self.is_obstructed {
            return self.age >= RETRY_TICKS;
        }
        let ticks = REVIEW_TICKS.max(company.saturating_mul(2)).max(self.way.pieces().len() as u32);
        !self.goes_round && f64::from(self.age) >= f64::from(ticks) * (1.0 + self.stagger)
    }

    fn is_still_clear(&mut self, router: &Router) -> bool {
        let then = self.checked.0.replace(router.edits.now());
        if then == self.checked.0 {
            return true;
        }
        let is_sound = || {
            self.way.is_within_limits()
                && self.walked.is_finite()
                && self.shape.scaled(self.scale).checked().is_ok()
        };
        let edits = router.edits.since(then);
        (then.is_some() || is_sound())
            && self.way.is_clear_of(&router.walls, self.shape.scaled(self.scale), |area| {
                edits.clone().any(|edit| edit.overlaps(area))
            })
    }
}

/// 1, unless the body has no room. Then it walks as the slide moves it: as the largest copy of itself that fits.
fn wedged_scale(router: &Router, body: Body) -> Result<f64, OutOfRange> {
    if router.nearest_fit(body.position, body.shape)?.is_some() {
        return Ok(1.0);
    }
    let scale = router.walls.room_at(body.position, body.shape, 1.0);
    Ok(if body.shape.scaled(scale).checked().is_ok() { scale } else { 1.0 })
}
