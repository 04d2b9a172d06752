//! Whether the player can reach the goal, and whether it can leave the level.

use collision::{DVec2, OutOfRange, Segment, Shape};
use route::{Leak, NoWay, Reach, Router, ShutGap, Way};

use super::Finding;
use super::ledge::{Ledge, last_ledge_reached};
use crate::routing::{StiffDoors, router_among};
use crate::{Goal, Level};

/// What [`check_reach`] finds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RouteCheck {
    /// Whether the body fits at the start, or is moved clear from there. If not, it goes nowhere.
    pub has_room: bool,
    /// `None` if the level has no goal.
    pub goal: Option<GoalRoute>,
    /// Where the player can leave the level, the nearest first.
    pub leaks: Vec<Leak>,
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
    /// The one-way wall that cuts it off, if the body would get there but for such walls.
    pub ledge: Option<Ledge>,
}

impl RouteCheck {
    /// Those of its answers that are faults.
    pub fn findings(&self) -> Vec<Finding> {
        let middle = |line: Option<Segment>, otherwise| {
            line.map_or(otherwise, |line| line.bounds().centre())
        };
        let mut findings = Vec::new();
        if let Some(GoalRoute { goal, way: None, reach, ledge }) = &self.goal {
            let across = reach.bottleneck;
            findings.push(Finding::GoalUnreachable {
                point: middle(across, ledge.map_or(goal.centre, |ledge| ledge.point)),
                across,
                ledge: ledge.map(|ledge| ledge.wall),
            });
        }
        findings.extend(self.leaks.iter().map(|leak| Finding::Leak {
            point: middle(leak.opening, self.start),
            across: leak.opening,
        }));
        findings
    }
}

/// Finds where the player can go from the start, among the walls of [`Level::router`].
pub fn check_reach(level: &Level) -> Result<RouteCheck, OutOfRange> {
    let shape = level.tuning.shape;
    let router = &mut level.router()?;
    let fit = router.nearest_fit(level.start, shape)?;
    let start = fit.unwrap_or(level.start);
    let mut goal = level.goal.map(|goal| reach_goal(level, router, start, goal)).transpose()?;
    if let Some(cut_off) = goal.as_mut().filter(|route| route.way.is_none())
        && level.groups.iter().any(|group| level.is_stiff_door(group))
    {
        let opened = &mut router_among(&level.blocking_walls(StiffDoors::Open)?, |_| true)?;
        let route = reach_goal(level, opened, start, cut_off.goal)?;
        if route.reach.widest > cut_off.reach.widest {
            *cut_off = route;
        }
    }
    Ok(RouteCheck {
        has_room: fit.is_some(),
        goal,
        leaks: NoWay::as_none(router.leaks(start, shape))?.unwrap_or_default(),
        shut_gaps: router.floor(start, shape)?.shut_gaps(),
        open_ends: router.open_ends()?,
        start,
    })
}

fn reach_goal(
    level: &Level,
    router: &mut Router,
    start: DVec2,
    goal: Goal,
) -> Result<GoalRoute, OutOfRange> {
    let shape = level.tuning.shape;
    let (end, way) = enter_goal(router, start, goal, shape)?.unzip();
    let ledge = if way.is_none() { ledge_before_goal(level, router, start, goal)? } else { None };
    let reach = router.reach_for(start, end.unwrap_or(goal.centre), shape)?;
    Ok(GoalRoute { goal, way, reach, ledge })
}

fn ledge_before_goal(
    level: &Level,
    router: &mut Router,
    start: DVec2,
    goal: Goal,
) -> Result<Option<Ledge>, OutOfRange> {
    let shape = level.tuning.shape;
    let blocking = level.blocking_walls(StiffDoors::Shut)?;
    if !blocking.iter().any(|(_, kind)| kind.is_some_and(|kind| kind.is_one_way)) {
        return Ok(None);
    }
    let without_ledges = &mut router_among(&blocking, |kind| !kind.is_one_way)?;
    let Some((_, way)) = enter_goal(without_ledges, start, goal, shape)? else { return Ok(None) };
    last_ledge_reached(&blocking, &way, shape, &router.floor(start, shape)?)
}

/// How near to the goal's middle a body gets, and its path as far as the goal's edge. `None` if it stays outside.
fn enter_goal(
    router: &mut Router,
    start: DVec2,
    goal: Goal,
    shape: Shape,
) -> Result<Option<(DVec2, Way)>, OutOfRange> {
    let towards = NoWay::as_none(router.way_towards(start, goal.centre, shape))?;
    Ok(towards.and_then(|way| Some((way.end(), way.cut_at(distance_to_enter(&way, goal)?)))))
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
