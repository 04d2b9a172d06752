//! Going along a way, tick by tick, after a target that may move.

mod aim;
mod crowd;
mod detour;
mod place;
mod yielding;

use std::sync::{Arc, Weak};

use collision::{DVec2, Segment, Shape, cast_ray};

use self::aim::nearest;
pub use self::crowd::{Walker, give_way};
use self::place::{Body, Place};
use crate::clearance::Clearance;
use crate::router::Router;
use crate::way::Way;

/// A body within this many radii of a way's end is there.
const ARRIVED: f64 = 1e-3;

/// A body this many radii off its way keeps it only if it can go straight back. At under 2, no wall can be
/// between the two.
const STRAYED: f64 = 1.5;

/// A body this many radii off its way looks for another.
const LOST: f64 = 8.0;

/// A body that has made less than this share of its stride is held up.
const HELD: f64 = 0.02;

/// One that is held up this many radii off its way looks for another, to learn how far it truly has to go.
const MISRANKED: f64 = 0.25;

/// A way is kept until its target has moved by this share of what is left of it.
const STALE: f64 = 0.25;

/// A far target is rounded to a grid of about this share of its distance, so that chasers share a goal, and
/// keep it for many ticks.
const GRID: f64 = 1.0 / 16.0;

/// Where a [`Follower`] is going.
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
}

impl Target {
    /// A point that stays where it is.
    pub fn fixed(point: DVec2) -> Self {
        Self { point, shape: None, within: 0.0, moves: false }
    }

    /// A point that may move.
    pub fn moving(point: DVec2, within: f64) -> Self {
        Self { point, shape: None, within, moves: true }
    }

    /// A body to come up against.
    pub fn body(centre: DVec2, shape: impl Into<Shape>) -> Self {
        Self { shape: Some(shape.into()), ..Self::moving(centre, 0.0) }
    }

    /// How much nearer a body must come.
    fn gap_from(&self, position: DVec2, shape: Shape) -> f64 {
        let offset = position - self.point;
        self.shape.map_or(offset.length(), |other| shape.plus(other).distance_to_point(offset))
            - self.within
    }
}

/// What a [`Follower`] should do on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The move to give to the slide.
    pub by: DVec2,
    /// The distance still to go, before that move.
    pub remaining: f64,
    /// How it is getting on.
    pub progress: Progress,
    /// The way's own heading, where the body is beside it.
    course: DVec2,
    /// How far the body is on the left of that, in radii.
    aside: f64,
}

/// How a [`Follower`] is getting on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum Progress {
    /// It has further to go.
    #[default]
    Going,
    /// It is at the target, or against a wall that the target is too near.
    Arrived,
    /// It is as near as it can get, and waits.
    CutOff,
    /// It stands against other bodies, which got there first. Only [`give_way`] says this.
    Queued,
}

/// All that a [`Follower`] carries between ticks. With the walls, it decides the way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
pub struct Plan {
    /// Where the way was asked from.
    pub from: DVec2,
    /// Where it was asked to.
    pub to: DVec2,
    /// How far along it the body has come.
    pub walked: f64,
    /// Where the body was on the last tick.
    pub position: DVec2,
}

/// Takes one body to a [`Target`], by the shortest way, or as near as it can get.
///
/// ```
/// use collision::{DVec2, Segment, slide};
/// use route::{Follower, Progress, Router, Target};
///
/// let walls = [Segment::new([0.0, -50.0], [0.0, 50.0])];
/// let mut router = Router::new(&walls)?;
/// let mut follower = Follower::default();
/// let mut position = DVec2::new(-40.0, 0.0);
/// let target = Target::fixed(DVec2::new(40.0, 0.0));
/// loop {
///     let step = follower.step(&mut router, position, 15.0, target, 4.0);
///     if step.progress != Progress::Going {
///         break;
///     }
///     position = slide(&walls, position, 15.0, step.by)?.position;
/// }
/// assert!(position.distance(target.point) < 0.1);
/// # Ok::<(), collision::OutOfRange>(())
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
pub struct Follower {
    /// To rewind a follower, keep this and put it back.
    pub plan: Option<Plan>,
    #[cfg_attr(feature = "serde", serde(skip))]
    #[cfg_attr(feature = "bevy_reflect", reflect(ignore, clone))]
    found: Found,
}

/// The way for a plan, and what it was found for.
#[derive(Clone, Debug, Default)]
struct Found {
    walls: Weak<Clearance>,
    question: Option<(DVec2, DVec2, Shape)>,
    way: Option<Way>,
}

impl Follower {
    /// The way that it was last following.
    pub fn way(&self) -> Option<&Way> {
        self.plan.and(self.found.way.as_ref())
    }

    /// The next move, of at most `stride`, for a body that is now at `position`. It stands still if a number
    /// is past the [limits](collision::limits).
    pub fn step(
        &mut self,
        router: &mut Router,
        position: DVec2,
        shape: impl Into<Shape>,
        target: Target,
        stride: f64,
    ) -> Step {
        let shape = shape.into().as_slid();
        let radius = shape.inner_radius();
        let body = Body { position, shape, stride: stride.max(0.0) };
        let gap = target.gap_from(position, shape);
        if !gap.is_finite() {
            return Step::standing(Progress::CutOff);
        }
        let is_in_view = gap <= body.stride.max(2.0 * shape.outer_radius())
            && sees(router, position, target.point);
        if is_in_view && gap <= ARRIVED * radius {
            self.plan = None;
            return Step::standing(Progress::Arrived);
        }
        let kept = self.plan.and_then(|plan| self.keep_to(plan, router, body, target));
        let (plan, on_way) = kept.unzip();
        let plan = plan.unwrap_or_else(|| Plan {
            from: position,
            to: goal_for(router, body, target),
            walked: 0.0,
            position,
        });
        self.plan = Some(plan);
        let Some(way) = self.found.way(router, plan, shape) else {
            return Step::standing(Progress::CutOff);
        };

        let place = Place { way, walked: plan.walked, beside: on_way.unwrap_or(way.start()) };
        let remaining = place.remaining(&router.clearance, body);
        if remaining <= ARRIVED * radius {
            return Step::standing(if is_in_view { Progress::Arrived } else { Progress::CutOff });
        }
        let aim = place.aim(&router.clearance, body);
        let longest = if is_in_view { body.stride.min(gap) } else { body.stride };
        let by = (aim - position).clamp_length_max(longest);
        let course = place.course(aim, by);
        let aside = course.perp_dot(position - place.beside) / radius;
        Step { by, remaining, progress: Progress::Going, course, aside }
    }

    /// The plan, brought up to where the body is, and that point of the way. `None` if a new plan is needed.
    fn keep_to(
        &mut self,
        plan: Plan,
        router: &mut Router,
        body: Body,
        target: Target,
    ) -> Option<(Plan, DVec2)> {
        let drift = target.point.distance(plan.to);
        if drift > 0.0 && !target.moves {
            return None;
        }
        let Some(way) = self.found.way(router, plan, body.shape) else {
            let has_changed = plan.from != body.position || drift > body.radius();
            return (!has_changed).then_some((plan, plan.from));
        };
        let (walked, on_way) =
            nearest(way, plan.walked, body.position, body.stride + body.radius());
        let still_to_go = way.length() - walked + way.end().distance(plan.to);
        let walls = &router.clearance;
        let back = Segment::new(body.position, on_way);
        let off = back.length() / body.radius();
        let can_rejoin = off <= STRAYED || (off <= LOST && walls.is_clear(back, body.shape));
        let is_held = body.position.distance(plan.position) < HELD * body.stride;
        // A crowd may be ranking it wrongly, or a one-way wall may have come between it and its way.
        let is_stuck = is_held
            && (off > MISRANKED
                || (off > ARRIVED
                    && walls.is_near_one_way(body.position, 2.0 * body.shape.outer_radius())));
        let is_good = drift <= STALE * still_to_go && can_rejoin && !is_stuck;
        is_good.then_some((Plan { walked, position: body.position, ..plan }, on_way))
    }
}

impl Step {
    fn standing(progress: Progress) -> Self {
        Self { progress, ..Self::default() }
    }
}

impl Found {
    fn way(&mut self, router: &mut Router, plan: Plan, shape: Shape) -> Option<&Way> {
        let question = Some((plan.from, plan.to, shape));
        if self.question != question || self.walls.as_ptr() != Arc::as_ptr(&router.clearance) {
            let way = router.way_towards(plan.from, plan.to, shape).ok();
            *self = Self { walls: Arc::downgrade(&router.clearance), question, way };
        }
        self.way.as_ref()
    }
}

/// The point to ask for a way to.
fn goal_for(router: &Router, body: Body, target: Target) -> DVec2 {
    if !target.moves {
        return target.point;
    }
    // The power of two below, so that chasers at about the same distance have the same grid.
    const EXPONENT: u64 = 0x7ff << 52;
    let mut grid =
        f64::from_bits((GRID * body.position.distance(target.point)).to_bits() & EXPONENT);
    let Ok(Some(fit)) = router.nearest_fit(target.point, body.shape) else { return target.point };
    while grid >= 0.25 * body.radius() && grid.is_normal() {
        let rounded = (target.point / grid).round() * grid;
        if are_alike(router, rounded, fit, body.shape) {
            return rounded;
        }
        grid *= 0.5;
    }
    target.point
}

/// Whether no two-sided wall is between two points.
fn sees(router: &Router, from: DVec2, to: DVec2) -> bool {
    cast_ray(&router.clearance.two_sided, from, to - from) == Ok(None)
}

/// Whether a body fits at both points, and can go straight from either to the other.
fn are_alike(router: &Router, one: DVec2, other: DVec2, shape: Shape) -> bool {
    let walls = &router.clearance;
    let lines = [Segment::new(one, other), Segment::new(other, one)];
    walls.room_at(one, shape, 1.0) >= 1.0
        && lines.into_iter().all(|line| walls.is_clear(line, shape))
}
