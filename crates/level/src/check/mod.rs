//! Finds where a level will trouble a body of a given size.

mod gaps;
mod hull;
mod ledge;
mod reach;
mod tree;
mod union_find;

use collision::{DVec2, Intersection, OutOfRange, Segment, Shape, Walls, fits, walls_meeting};
use serde::{Deserialize, Serialize};

pub use self::ledge::Ledge;
pub use self::reach::{GoalRoute, RouteCheck, check_reach};
use self::tree::WallTree;
use crate::Level;
use crate::routing::{StiffDoors, router_among};

/// [`check`] stops listing pairs of walls at this many findings.
pub const MAX_FINDINGS: usize = 1_000_000;

/// A fault in a level. Walls are named by their index in [`Level::all_walls`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Finding {
    /// The body overlaps a wall where it starts.
    #[non_exhaustive]
    StartInWall {
        /// The nearest wall.
        wall: usize,
        /// The start.
        point: DVec2,
        /// How far the body reaches into the wall.
        depth: f64,
    },
    /// An opening that is too narrow for the body.
    #[non_exhaustive]
    TightGap {
        /// The walls on each side.
        walls: [usize; 2],
        /// The line across the opening where it is narrowest.
        across: Segment,
    },
    /// Two thin walls pass through each other.
    #[non_exhaustive]
    CrossingWalls {
        /// The two walls.
        walls: [usize; 2],
        /// Where they cross.
        point: DVec2,
    },
    /// Two thin walls share a stretch.
    #[non_exhaustive]
    OverlappingWalls {
        /// The two walls.
        walls: [usize; 2],
        /// What they share.
        stretch: Segment,
    },
    /// The player cannot get to the goal. Only [`check_reach`] finds this and the next.
    #[non_exhaustive]
    GoalUnreachable {
        /// The middle of the gap, or else where the ledge is met, or else the middle of the goal.
        point: DVec2,
        /// The gap that a smaller body would get there through, if there is one.
        across: Option<Segment>,
        /// The one-way wall that bars the way, if one does.
        ledge: Option<usize>,
    },
    /// The player can leave the level. There is one for each hole.
    #[non_exhaustive]
    Leak {
        /// The middle of the hole or, if there is none, the start.
        point: DVec2,
        /// The line across the hole. `None` if the start is outside.
        across: Option<Segment>,
    },
    /// The start is inside a solid or a tile.
    #[non_exhaustive]
    StartInSolid {
        /// The start.
        point: DVec2,
    },
}

impl Finding {
    /// The kind of fault, in lower case with hyphens, such as `tight-gap`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::StartInWall { .. } => "start-in-wall",
            Self::TightGap { .. } => "tight-gap",
            Self::CrossingWalls { .. } => "crossing-walls",
            Self::OverlappingWalls { .. } => "overlapping-walls",
            Self::GoalUnreachable { .. } => "goal-unreachable",
            Self::Leak { .. } => "leak",
            Self::StartInSolid { .. } => "start-in-solid",
        }
    }

    /// The middle of the fault.
    pub fn point(&self) -> DVec2 {
        match *self {
            Self::StartInWall { point, .. }
            | Self::CrossingWalls { point, .. }
            | Self::GoalUnreachable { point, .. }
            | Self::Leak { point, .. }
            | Self::StartInSolid { point } => point,
            Self::TightGap { across: line, .. } | Self::OverlappingWalls { stretch: line, .. } => {
                line.bounds().centre()
            }
        }
    }

    /// The walls concerned.
    pub fn walls(&self) -> &[usize] {
        match self {
            Self::StartInWall { wall, .. } => std::slice::from_ref(wall),
            Self::TightGap { walls, .. }
            | Self::CrossingWalls { walls, .. }
            | Self::OverlappingWalls { walls, .. } => walls,
            Self::GoalUnreachable { ledge, .. } => ledge.as_slice(),
            Self::Leak { .. } | Self::StartInSolid { .. } => &[],
        }
    }
}

/// Lists the level's faults for a body of its shape: the start, then gaps, then pairs of walls.
///
/// It is made among the walls of [`Level::router`], less those that are one-way.
pub fn check(level: &Level) -> Result<Vec<Finding>, OutOfRange> {
    let start = level.start;
    let shape = level.tuning.shape;
    let blocking = level.blocking_walls(StiffDoors::Shut)?;
    let mut router = router_among(&blocking, |kind| !kind.is_one_way)?;
    let lasts = |&index: &usize| blocking[index].1.is_some_and(|kind| !kind.is_one_way);
    let walls: Vec<_> =
        (0..blocking.len()).filter(lasts).map(|index| (index, blocking[index].0)).collect();
    let tree = WallTree::new(&walls);
    let mut findings = Vec::new();
    if router.is_in_solid(start) {
        findings.push(Finding::StartInSolid { point: start });
    } else if !fits(&tree, start, shape)? {
        findings.extend(deepest_overlap(&tree, start, shape));
    }
    findings.extend(gaps::tight_gaps(&mut router, &tree, start, shape)?);
    // Solids are one ground with whatever they overlap.
    let is_thin = |index: usize| blocking[index].1.is_some_and(|kind| !kind.is_solid);
    for (first, wall) in walls.into_iter().filter(|&(index, _)| is_thin(index)) {
        if findings.len() >= MAX_FINDINGS {
            break;
        }
        for met in walls_meeting(&tree, wall)?
            .into_iter()
            .filter(|met| met.wall > first && is_thin(met.wall))
        {
            let walls = [first, met.wall];
            match met.intersection {
                Intersection::Crossing(point) => {
                    findings.push(Finding::CrossingWalls { walls, point })
                }
                Intersection::Overlapping(stretch) => {
                    findings.push(Finding::OverlappingWalls { walls, stretch })
                }
                Intersection::Touching(_) | Intersection::Apart => {}
            }
        }
    }
    Ok(findings)
}

fn deepest_overlap(tree: &WallTree, point: DVec2, shape: Shape) -> Option<Finding> {
    let mut depths = Vec::new();
    tree.near(shape.bounds(point), |wall, line| {
        depths.push((-shape.distance_to(point, line), wall))
    });
    let (depth, wall) =
        depths.into_iter().max_by(|p, q| p.0.total_cmp(&q.0).then(q.1.cmp(&p.1)))?;
    Some(Finding::StartInWall { wall, point, depth })
}
