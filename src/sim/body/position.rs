//! Where a body is.

use bevy::prelude::*;
use collision::DVec2;

/// Where a body's centre is in the world, after the last tick. Unlike its `Transform`, this is not
/// interpolated.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Position(pub DVec2);

impl Position {
    /// At this `Vec2`, `DVec2` or `[f64; 2]`.
    pub fn new(centre: impl Into<DVec2>) -> Self {
        Self(centre.into())
    }
}

impl From<Vec2> for Position {
    fn from(centre: Vec2) -> Self {
        Self::new(centre)
    }
}

impl From<Position> for DVec2 {
    fn from(position: Position) -> Self {
        position.0
    }
}
