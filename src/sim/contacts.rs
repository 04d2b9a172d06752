//! The message for a body pressing on a wall.

use bevy::prelude::*;
use collision::{Contact, DVec2, Feature};

/// A body pressed on a wall. Sent on every tick that it does.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallContact {
    /// The entity with the [`Body`](crate::Body).
    pub body: Entity,
    /// The entity with the [`Wall`](crate::Wall).
    pub wall: Entity,
    /// The point of the wall that was touched.
    pub point: DVec2,
    /// The unit vector from that point to the body's centre.
    pub normal: DVec2,
    /// Whether the point is on the wall's face or at an end.
    pub feature: Feature,
}

impl WallContact {
    #[inline]
    pub(super) fn new(body: Entity, wall: Entity, contact: &Contact) -> Self {
        Self { body, wall, point: contact.point, normal: contact.normal, feature: contact.feature }
    }
}
