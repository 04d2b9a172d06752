//! Which walls and bodies a body presses on, and the messages that say so.

mod list;

use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use collision::{DVec2, Feature};
use smallvec::SmallVec;

pub use self::list::{ContactList, ContactWriters};

pub fn plugin(app: &mut App) {
    app.add_message::<WallContact>()
        .add_message::<WallContactBegan>()
        .add_message::<WallContactEnded>()
        .add_message::<BodyContact>()
        .add_message::<BodyContactBegan>()
        .add_message::<BodyContactEnded>()
        .add_observer(end_contacts_of_removed_body);
}

/// A body pressed on a wall, or a moving wall on it. Sent on every tick that it does.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallContact {
    /// The entity with the [`Body`](crate::Body).
    pub body: Entity,
    /// The entity with the [`Wall`](crate::Wall) or [`WallShape`](crate::WallShape).
    pub wall: Entity,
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
    /// How fast the body was heading into the wall, in units a second.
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
    /// How fast it was heading into the other, in units a second.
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

/// The walls and bodies that a body pressed on in the last tick, and the zones that it is in.
///
/// The messages of beginning and ending come from changes to this, so a snapshot must include it.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Touching {
    #[entities]
    #[cfg_attr(feature = "serde", serde(with = "entity_list"))]
    walls: EntityList,
    #[entities]
    #[cfg_attr(feature = "serde", serde(with = "entity_list"))]
    pub(super) zones: EntityList,
    #[entities]
    #[cfg_attr(feature = "serde", serde(with = "entity_list"))]
    bodies: EntityList,
    /// The moving walls that have crushed it, and are still passing through it.
    #[entities]
    #[cfg_attr(feature = "serde", serde(with = "entity_list"))]
    pub(crate) crushers: EntityList,
}

/// Two walls hold a body in a corner, and it is seldom in more zones.
pub type EntityList = SmallVec<[Entity; 2]>;

impl Touching {
    /// The walls, in the order met.
    pub fn walls(&self) -> &[Entity] {
        &self.walls
    }

    /// The other bodies, in the order met.
    pub fn bodies(&self) -> &[Entity] {
        &self.bodies
    }

    /// The [`TriggerZone`](crate::TriggerZone)s.
    pub fn zones(&self) -> &[Entity] {
        &self.zones
    }
}

/// As Bevy writes entities, without asking for its `serialize` feature, which rebuilds all of it.
#[cfg(feature = "serde")]
mod entity_list {
    use bevy::prelude::Entity;
    use serde::{Deserialize, Deserializer, Serializer, de};

    use super::EntityList;

    pub fn serialize<S: Serializer>(list: &EntityList, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(list.iter().map(|entity| entity.to_bits()))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<EntityList, D::Error> {
        let entities = Vec::<u64>::deserialize(input)?.into_iter().map(Entity::try_from_bits);
        entities.collect::<Option<_>>().ok_or_else(|| de::Error::custom("not an entity"))
    }
}

fn end_contacts_of_removed_body(removed: On<Remove, super::Body>, mut world: DeferredWorld) {
    let body = removed.entity;
    let Some(mut touching) = world.get_mut::<Touching>(body) else { return };
    let walls = std::mem::take(&mut touching.walls);
    let others = std::mem::take(&mut touching.bodies);
    world.write_message_batch(walls.into_iter().map(|wall| WallContactEnded { body, wall }));
    world.write_message_batch(others.into_iter().map(|other| BodyContactEnded { body, other }));
}
