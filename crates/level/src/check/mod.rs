//! Finds where a level will trouble a body of a given size.

mod gaps;
mod solids;
mod union_find;

use collision::{
    DVec2, Intersection, OutOfRange, Segment, WallIndex, fits, nearest_wall, walls_meeting,
};

use crate::Level;

/// [`check`] stops listing pairs of walls at this many findings.
pub const MAX_FINDINGS: usize = 1_000_000;

/// A fault in a level. Walls are named by their place in [`Level::all_walls`].
#[derive(Clone, Copy, Debug, PartialEq)]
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
    /// Two walls pass through each other.
    #[non_exhaustive]
    CrossingWalls {
        /// The two walls.
        walls: [usize; 2],
        /// Where they cross.
        point: DVec2,
    },
    /// Two walls share a stretch.
    #[non_exhaustive]
    OverlappingWalls {
        /// The two walls.
        walls: [usize; 2],
        /// What they share.
        stretch: Segment,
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
        }
    }

    /// The middle of the fault.
    pub fn point(&self) -> DVec2 {
        match *self {
            Self::StartInWall { point, .. } | Self::CrossingWalls { point, .. } => point,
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
        }
    }
}

/// Lists the level's faults for a body of its radius: the start, then gaps, then pairs of walls.
///
/// Walls that move, are one-way, or are on a layer that the player ignores, are left out.
pub fn check(level: &Level) -> Result<Vec<Finding>, OutOfRange> {
    let start = level.start;
    let radius = level.tuning.radius;
    let index = lasting_walls(level)?;
    let mut findings = Vec::new();
    let mut gaps = gaps::tight_gaps(&index, start, radius)?;
    let nearest = nearest_wall(&index, start, radius)?;
    // A start that is nearly on a wall does not say which side of it is the open one.
    if nearest.is_none_or(|nearest| nearest.distance > 0.25 * radius) {
        solids::drop_buried(&mut gaps, &index, start)?;
    }
    if !fits(&index, start, radius)?
        && let Some(nearest) = nearest
    {
        findings.push(Finding::StartInWall {
            wall: nearest.wall,
            point: start,
            depth: radius - nearest.distance,
        });
    }
    findings.append(&mut gaps);
    for (first, wall) in index.iter() {
        if findings.len() >= MAX_FINDINGS {
            break;
        }
        for met in walls_meeting(&index, wall)?.into_iter().filter(|met| met.wall > first) {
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

/// The walls that always block the player, by their numbers in the level.
fn lasting_walls(level: &Level) -> Result<WallIndex, OutOfRange> {
    let mut index = WallIndex::build(level.all_walls())?;
    let plain = std::iter::repeat_n(!level.ignores.contains(0), level.walls.len());
    let grouped = level.groups.iter().flat_map(|group| {
        let is_passable = group.kind.is_one_way || level.ignores.contains(group.kind.layer);
        std::iter::repeat_n(group.track.is_none() && !is_passable, group.walls.len())
    });
    for (number, is_lasting) in plain.chain(grouped).enumerate() {
        if !is_lasting {
            index.remove(number);
        }
    }
    Ok(index)
}
