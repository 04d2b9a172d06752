//! Moves groups of walls, and pushes the bodies in their way.
//!
//! A group goes in steps that are too short to reach any centre (`advance`). Each step is made for all
//! the bodies that it touches, or for none (`step`).

mod advance;
mod step;

use self::advance::{Journey, Stage};
use super::body::vector_order;
use super::{AsColliderId, Body, ColliderId, MovingWalls, Pose};
use crate::tolerance::OVERLAP_SLOPS;
use crate::{Contact, OutOfRange, Walls};

/// How many times a group that is waiting is tried again, in case another has since made room.
const MOST_ROUNDS: usize = 8;

/// Where a group is to go in one tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallPath {
    /// The group's index in the [`MovingWalls`].
    pub group: usize,
    /// The poses to go through, at an even rate from each to the next. One is usual; a group that turns
    /// back within the tick needs two.
    pub poses: Vec<Pose>,
}

impl WallPath {
    /// From where the group is, through these poses.
    pub fn new(group: usize, poses: impl Into<Vec<Pose>>) -> Self {
        Self { group, poses: poses.into() }
    }
}

/// What [`push`] did.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pushed {
    /// One for each path, in the same order.
    pub moves: Vec<GroupMove>,
    /// One for each body and each group that pushed it directly, in the order of the bodies.
    pub pushes: Vec<Push>,
    /// The crushes that began.
    pub crushes: Vec<Crush>,
}

/// How far a group got.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct GroupMove {
    /// How many poses of its path it reached, and the share of the way to the next. Advance its clock by
    /// only that much, and it never leaps when freed.
    ///
    /// A group also falls short, without being blocked, after pushing for over 1,000 radii in a tick.
    pub progress: f64,
    /// What it is waiting for, if it is.
    pub blocked: Option<Blockage>,
    /// Why it was not moved, if a pose was past the limits.
    pub error: Option<OutOfRange>,
}

/// A body that a group cannot push any further.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blockage {
    /// The body's index in the list.
    pub body: usize,
    /// Where the wall meets it.
    pub contact: Contact<ColliderId>,
    /// How much further the wall would have gone there, to the next pose of its path.
    pub shortfall: f64,
}

/// A moving wall pushed a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Push {
    /// The group's index.
    pub group: usize,
    /// The body's index in the list.
    pub body: usize,
    /// Where they last met.
    pub contact: Contact<ColliderId>,
}

/// A group began to pass through a body that had no room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crush {
    /// The group's index.
    pub group: usize,
    /// The body's index in the list.
    pub body: usize,
}

/// Moves each group along its path, and pushes the `bodies` in its way among the `fixed` walls.
///
/// Call it on every tick, even with no paths, since it also ends the crushes that are over. A body
/// that is past the limits is left out.
pub fn push<W: Walls<Id: AsColliderId> + ?Sized>(
    fixed: &W,
    moving: &mut MovingWalls,
    paths: &[WallPath],
    bodies: &mut [Body],
) -> Pushed {
    for body in bodies.iter_mut() {
        end_crushes(body, moving);
    }
    if paths.is_empty() {
        return Pushed::default();
    }
    let mut journeys: Vec<_> = paths.iter().map(|path| Journey::new(path, moving)).collect();
    let order = turn_order(paths, moving);
    let mut stage = Stage::new(fixed, moving, bodies);

    for _ in 0..MOST_ROUNDS {
        let mut has_advanced = false;
        for &turn in &order {
            has_advanced |= stage.advance(&mut journeys[turn], false);
        }
        if !has_advanced {
            break;
        }
    }
    // Only now, when no other group can make room.
    for &turn in &order {
        if stage.crushes(paths[turn].group) {
            stage.advance(&mut journeys[turn], true);
        }
    }
    let (contacts, crushes) = stage.finish();
    let pushes = contacts.into_iter().map(|((body, group), contact)| Push { group, body, contact });
    Pushed {
        moves: journeys.iter().map(Journey::result).collect(),
        pushes: pushes.collect(),
        crushes,
    }
}

/// A crush lasts until the body is clear of the group's walls, and outside any shape that they make.
fn end_crushes(body: &mut Body, moving: &MovingWalls) {
    let centre = body.position;
    let (shape, slop) = (body.shape(), OVERLAP_SLOPS * body.outline().slop);
    body.crushed_by.retain(|&id| {
        moving.get(id).is_some_and(|group| {
            group.distance_to(shape, centre, 0.0) < -slop
                || group.surrounds(group.frame.to_local(centre))
        })
    });
}

/// By where the groups are, so that the order in which they were added does not matter.
fn turn_order(paths: &[WallPath], moving: &MovingWalls) -> Vec<usize> {
    let mut turns = Vec::new();
    for (turn, path) in paths.iter().enumerate() {
        if let Some(group) = moving.get(path.group) {
            let bounds = group.frame.bounds_to_world(group.bounds);
            let target = path.poses.last().copied().unwrap_or_default();
            turns.push((turn, bounds, target));
        }
    }
    turns.sort_by(|(_, first, first_target), (_, second, second_target)| {
        vector_order(first.min, second.min)
            .then(vector_order(first.max, second.max))
            .then(vector_order(first_target.translation, second_target.translation))
            .then(first_target.angle.total_cmp(&second_target.angle))
    });
    turns.into_iter().map(|(turn, ..)| turn).collect()
}
