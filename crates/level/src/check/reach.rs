//! Whether the player can reach the goal, and whether it can leave the level.

use collision::{DVec2, OutOfRange, Segment, Shape};
use route::{Leak, NoWay, Reach, Router, ShutGap, Way};

use super::Finding;
use crate::{Goal, Level};

/// What [`check_reach`] finds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RouteCheck {
    /// Whether the body fits at the start, or is moved clear from there. If not, it goes nowhere.
    pub has_room: bool,
    /// `None` if the level has no goal.
    pub goal: Option<GoalRoute>,
    /// Where the player can leave the level, if anywhere.
    pub leak: Option<Leak>,
    /// The gaps that keep the body from more floor, the worst first.
    pub shut_gaps: Vec<ShutGap>,
    /// The ends of walls that meet no other wall.
    pub open_ends: Vec<DVec2>,
    start: DVec2,
}

/// How the player gets to the goal, or why not.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GoalRoute {
    /// The goal.
    pub goal: Goal,
    /// The shortest path towards its middle, as far as its edge. `None` if it is cut off.
    pub way: Option<Way>,
    /// Which bodies get there.
    pub reach: Reach,
}

impl RouteCheck {
    /// Those of its answers that are faults.
    pub fn findings(&self) -> Vec<Finding> {
        let middle = |line: Option<Segment>, otherwise| {
            line.map_or(otherwise, |line| line.bounds().centre())
        };
        let mut findings = Vec::new();
        if let Some(GoalRoute { goal, way: None, reach }) = &self.goal {
            let across = reach.bottleneck;
            findings.push(Finding::GoalUnreachable { point: middle(across, goal.centre), across });
        }
        if let Some(leak) = &self.leak {
            findings.push(Finding::Leak {
                point: middle(leak.opening, self.start),
                across: leak.opening,
            });
        }
        findings
    }
}

/// Finds where the player can go from the start, among the walls of [`Level::router`].
pub fn check_reach(level: &Level) -> Result<RouteCheck, OutOfRange> {
    let shape = level.tuning.shape;
    let router = &mut level.router()?;
    let fit = router.nearest_fit(level.start, shape)?;
    let start = fit.unwrap_or(level.start);
    let goal = level.goal.map(|goal| reach_goal(router, start, goal, shape)).transpose()?;
    Ok(RouteCheck {
        has_room: fit.is_some(),
        goal,
        leak: NoWay::as_none(router.leaks(start, shape))?.and_then(|leaks| leaks.first().copied()),
        shut_gaps: router.floor(start, shape)?.shut_gaps(),
        open_ends: router.open_ends()?,
        start,
    })
}

fn reach_goal(
    router: &mut Router,
    start: DVec2,
    goal: Goal,
    shape: Shape,
) -> Result<GoalRoute, OutOfRange> {
    let towards = NoWay::as_none(router.way_towards(start, goal.centre, shape))?;
    let arrival =
        towards.and_then(|way| Some((way.end(), way.cut_at(distance_to_enter(&way, goal)?))));
    let (end, way) = arrival.unzip();
    Ok(GoalRoute { goal, way, reach: router.reach_for(start, end.unwrap_or(goal.centre), shape)? })
}

/// How far along a path the body's centre is first in the goal.
fn distance_to_enter(way: &Way, goal: Goal) -> Option<f64> {
    if way.start().distance(goal.centre) <= goal.radius {
        return Some(0.0);
    }
    let mut walked = 0.0;
    for pair in way.points().windows(2) {
        let line = Segment::new(pair[0], pair[1]);
        if line.distance_to(goal.centre) <= goal.radius {
            let heading = (line.b - line.a).normalize_or_zero();
            let aside = heading.perp_dot(goal.centre - line.a);
            let half_chord = (goal.radius * goal.radius - aside * aside).max(0.0).sqrt();
            return Some(walked + heading.dot(goal.centre - line.a) - half_chord);
        }
        walked += line.length();
    }
    None
}
