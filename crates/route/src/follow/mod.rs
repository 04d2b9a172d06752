//! Going along a way, tick by tick, after a target that may move.

mod aim;
mod plan;
mod rejoin;
mod target;

use collision::limits::COORDINATE;
use collision::{DVec2, OutOfRange, Shape};

use self::plan::{Body, Plan, RETRY_TICKS};
pub use self::target::Target;
use crate::router::{Regard, Router};
use crate::way::Way;

/// A body within this many radii of its target is there.
const ARRIVED: f64 = 1e-3;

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
    /// Why it has no way, if a number or the level is past a limit.
    pub error: Option<OutOfRange>,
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
    /// It is at the target. If that is a point too near a wall, it stands over it.
    Arrived,
    /// The walls let it get no nearer, and it waits.
    CutOff,
    /// It stands against others, which got to the same place first. Only [`give_way`](crate::give_way) says this
    /// and the next.
    Queued,
    /// A door or a body is in its way.
    Blocked,
}

/// Takes one body to a [`Target`], by the shortest way, or as near as it can get. To rewind it, keep a clone.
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
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Follower {
    plan: Option<Plan>,
    /// How many followers there were on the last tick. The more, the less often each looks for a shorter way.
    pub(crate) company: u32,
}

impl Follower {
    /// The way that it was last following.
    pub fn way(&self) -> Option<&Way> {
        self.plan.as_ref().map(|plan| &plan.way)
    }

    /// The next move, of at most `stride`, for a body that is now at `position` and meets no others.
    pub fn step(
        &mut self,
        router: &mut Router,
        position: DVec2,
        shape: impl Into<Shape>,
        target: Target,
        stride: f64,
    ) -> Step {
        self.step_regarding(router, position, shape.into(), target, stride, Regard::Doors)
    }

    pub(crate) fn step_regarding(
        &mut self,
        router: &mut Router,
        position: DVec2,
        shape: Shape,
        target: Target,
        stride: f64,
        regard: Regard,
    ) -> Step {
        let step = shape.checked().and_then(|shape| {
            self.try_step(
                router,
                Body { position, shape: shape.as_slid(), stride: stride.max(0.0), regard },
                target,
            )
        });
        step.unwrap_or_else(|error| Step { error: Some(error), ..Step::standing(Progress::CutOff) })
    }

    fn try_step(
        &mut self,
        router: &mut Router,
        body: Body,
        target: Target,
    ) -> Result<Step, OutOfRange> {
        let Body { position, shape, stride, .. } = body;
        let near_enough = ARRIVED * shape.inner_radius();
        let old = self.plan.take();
        COORDINATE.check_point("a coordinate of the position", position)?;
        target.check()?;
        let gap = target.gap_from(position, shape);
        let is_in_view =
            gap <= stride.max(shape.outer_radius()) && target.is_seen_from(position, router);
        let closing = || target.closing_move(position, shape);
        if is_in_view && gap <= near_enough {
            let by = Some(closing()).filter(|by| by.length() > near_enough).unwrap_or_default();
            let by = by.clamp_length_max(stride);
            return Ok(Step { by, remaining: by.length(), ..Step::standing(Progress::Arrived) });
        }
        let plan = match old.and_then(|plan| plan.advanced(router, body, target, self.company)) {
            Some(plan) => plan,
            None => Plan::new(router, body, target)?,
        };
        let (remaining, by) = self.plan.insert(plan).next_move(router, body);
        if remaining <= near_enough {
            let is_over_it = target.shape.is_none()
                && shape.distance_to_point(target.point - position) <= near_enough;
            return Ok(Step::standing(if is_in_view && is_over_it {
                Progress::Arrived
            } else {
                Progress::CutOff
            }));
        }
        let by = if is_in_view { by.clamp_length_max(gap.max(closing().length())) } else { by };
        Ok(Step { by, remaining, progress: Progress::Going, error: None })
    }

    /// Where it will stop, if that is well short of its target.
    pub(crate) fn stand_in(&self) -> Option<DVec2> {
        self.plan.as_ref().filter(|plan| plan.falls_short()).map(|plan| plan.way.end())
    }

    pub(crate) fn is_obstructed(&self) -> bool {
        self.plan.as_ref().is_some_and(|plan| plan.is_obstructed)
    }

    pub(crate) fn spares_crates(&self) -> bool {
        self.plan.as_ref().is_some_and(|plan| plan.spares_crates)
    }

    /// Has it look for another way on the next tick, unless it has only just done so.
    pub(crate) fn reconsider(&mut self) {
        self.plan.take_if(|plan| plan.age >= RETRY_TICKS);
    }
}

impl Step {
    pub(crate) fn standing(progress: Progress) -> Self {
        Self { progress, ..Self::default() }
    }
}
