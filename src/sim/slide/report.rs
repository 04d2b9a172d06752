//! The whole of a body's last move, for those who ask.

use bevy::prelude::*;
use collision::{Contact, DVec2, Leg, OutOfRange, Slide};

use crate::sim::walls::WallRef;

/// Add this to a body to learn how its last move went, and to have the gizmos draw that.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Deref)]
#[reflect(Component, Debug, Default)]
#[non_exhaustive]
pub struct SlideReport {
    /// The path, the contacts and the outcome.
    #[deref]
    #[reflect(ignore)]
    pub slide: Slide<WallRef>,
    /// Why the body was not moved, if its position, shape or move was past the limits.
    #[reflect(ignore)]
    pub error: Option<OutOfRange>,
    /// How far [`MovingWalls`](crate::MovingWalls) pushed the body, before its own move began.
    pub carried: DVec2,
    /// Where they pressed on it. Empty if they pushed it only through other bodies.
    #[reflect(ignore)]
    pub pushes: Vec<Contact<WallRef>>,
}

impl SlideReport {
    /// [`Slide::path`]. Without this, the `path` of Bevy's reflection would hide it.
    pub fn path(&self) -> &[Leg<WallRef>] {
        self.slide.path()
    }
}
