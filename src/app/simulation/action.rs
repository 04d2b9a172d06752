//! The changes that can be made between ticks.

use std::fmt;

use bevy::prelude::*;
use collision::{DVec2, Layers, Segment};
use level::{Goal, Group, LevelBody, StoredSolid, Tiles, Tuning, Zone};
use serde::{Deserialize, Serialize};

/// A wall's name, which it keeps through edits, undo and rewinding. A level's walls are numbered in
/// order from 0, and each new wall takes a number never used before.
#[derive(
    Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct WallId(pub usize);

impl fmt::Display for WallId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A group's name. A level's groups are saved in the order of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GroupId(pub usize);

/// The same for a body of the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BodyId(pub usize);

/// The same for a hazard or a plate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ZoneId(pub usize);

/// The same for a solid that is in no group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SolidId(pub usize);

/// The same for a grid of tiles that is in no group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GridId(pub usize);

/// The name of anything that ticks change. It lasts through undo and recordings, as an `Entity` does not.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub enum ObjectId {
    Player,
    Body(BodyId),
    Group(GroupId),
    Zone(ZoneId),
    /// Shots are told apart only by their order.
    Shot,
}

/// Anything that changes the level, the tuning or the player's position. Recordings store it as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// Sets, or with `None` removes, the wall of each id.
    Walls(Vec<(WallId, Option<Segment>)>),
    /// Makes walls plain or, with a group, adds them to it. That group takes these properties, whose own
    /// list of walls is not used. A group goes when the last of its walls, solids and tiles does.
    Regroup(Vec<WallId>, Option<(GroupId, Group)>),
    /// Sets, or with `None` removes, the body of each id.
    Bodies(Vec<(BodyId, Option<LevelBody>)>),
    /// The same for zones.
    Zones(Vec<(ZoneId, Option<Zone>)>),
    /// The same for solids.
    Solids(Vec<(SolidId, Option<StoredSolid>)>),
    /// The same for whole grids.
    Grids(Vec<(GridId, Option<Tiles>)>),
    /// Changes tiles. Each is a cell, and the tiles from there to the right, as a level file has them.
    Cells(GridId, Vec<(IVec2, String)>),
    /// Sets the layers that the player passes through.
    Ignores(#[serde(with = "LayerBits")] Layers),
    /// These in turn, or none of them.
    All(Vec<Action>),
    Tune(Tuning),
    Start(DVec2),
    Goal(Option<Goal>),
    Name(String),
    GridStep(Option<f64>),
    /// Returns the player, the other bodies and the moving walls to their starts.
    Restart,
}

/// Writes layers as a bare number.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Layers", transparent)]
struct LayerBits(u32);

impl Action {
    pub fn set_walls(walls: impl IntoIterator<Item = (WallId, Segment)>) -> Self {
        Self::Walls(walls.into_iter().map(|(id, wall)| (id, Some(wall))).collect())
    }

    /// One action for all of these. A single one is left as it is.
    pub fn all(mut actions: Vec<Self>) -> Self {
        if actions.len() == 1 { actions.remove(0) } else { Self::All(actions) }
    }

    /// Those of an [`All`](Self::All), at any depth. Otherwise itself alone.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::All(actions) => actions.iter().flat_map(Self::parts).collect(),
            single => vec![single],
        }
    }

    /// The greatest id that it sets of a group, a body, a zone, a solid or a grid.
    pub(super) fn last_id(&self) -> Option<usize> {
        match self {
            Self::Regroup(_, group) => group.as_ref().map(|(id, _)| id.0),
            Self::Bodies(bodies) => bodies.iter().map(|(id, _)| id.0).max(),
            Self::Zones(zones) => zones.iter().map(|(id, _)| id.0).max(),
            Self::Solids(solids) => solids.iter().map(|(id, _)| id.0).max(),
            Self::Grids(grids) => grids.iter().map(|(id, _)| id.0).max(),
            _ => None,
        }
    }

    pub fn remove_walls(ids: impl IntoIterator<Item = WallId>) -> Self {
        Self::Walls(ids.into_iter().map(|id| (id, None)).collect())
    }
}
