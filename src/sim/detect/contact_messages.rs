//! The messages that say which walls and bodies a body presses on.

use bevy::prelude::*;
use collision::{DVec2, Feature};

/// A body pressed on a wall, or a moving wall on it. Sent on every tick that it does.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallContact {
    /// The entity with the [`Body`](crate::Body).
    pub body: Entity,
    /// The entity with the walls.
    pub wall: Entity,
    /// The cell that was touched, if the entity has [`TileWalls`](crate::TileWalls).
    pub tile: Option<IVec2>,
    /// The point of the wall that was touched.
    pub point: DVec2,
    /// The unit vector from that point to the body's centre.
    pub normal: DVec2,
    /// Whether the point is on the wall's face or at an end.
    pub feature: Feature,
}

/// A body pressed on a wall that it did not press on in the tick before.
#[derive(Message, Clone, Copy, Debug, PartialEq, Deref)]
#[non_exhaustive]
pub struct WallContactBegan {
    /// Who, and where they met.
    #[deref]
    pub contact: WallContact,
    /// How fast the body was heading into the wall, in units per second. It is zero where the body
    /// only slides over a seam, from one wall to the next in line.
    pub speed: f64,
}

/// A body no longer presses on a wall: it has left or let go, or one of the two has been removed.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WallContactEnded {
    /// The body, which may no longer exist.
    pub body: Entity,
    /// The wall, which may no longer exist.
    pub wall: Entity,
}

/// A [`Solid`](crate::Solid) body pressed on another. Sent on every tick that it does, and for each of two
/// that press on each other.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyContact {
    /// The one that pressed.
    pub body: Entity,
    /// The one that it pressed on.
    pub other: Entity,
    /// The point of `body`'s outline that touched.
    pub point: DVec2,
    /// The unit vector from that point to `body`'s centre.
    pub normal: DVec2,
}

/// A body pressed on another that it did not press on in the tick before.
#[derive(Message, Clone, Copy, Debug, PartialEq, Deref)]
#[non_exhaustive]
pub struct BodyContactBegan {
    /// Who, and where they met.
    #[deref]
    pub contact: BodyContact,
    /// How fast it was heading into the other, in units per second.
    pub speed: f64,
}

/// A body no longer presses on another.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BodyContactEnded {
    /// The one that pressed, which may no longer exist.
    pub body: Entity,
    /// The one that it pressed on, which may no longer exist.
    pub other: Entity,
}
