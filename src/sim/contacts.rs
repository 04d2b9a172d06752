//! Which walls a body presses on, and the messages that say so.

use bevy::ecs::system::SystemParam;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use collision::{DVec2, Feature, Slide};
use smallvec::SmallVec;

use super::walls::WallReader;

pub fn plugin(app: &mut App) {
    app.add_message::<WallContact>()
        .add_message::<WallContactBegan>()
        .add_message::<WallContactEnded>()
        .add_observer(end_contacts_of_removed_body);
}

/// A body pressed on a wall. Sent on every tick that it does.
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

/// The walls that a body pressed on in the last tick, and the zones that it is in.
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
}

/// Two walls hold a body in a corner, and it is seldom in more zones.
pub type EntityList = SmallVec<[Entity; 2]>;

impl Touching {
    /// The walls, in the order met.
    pub fn walls(&self) -> &[Entity] {
        &self.walls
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

/// The messages of a run of bodies.
#[derive(Default)]
pub struct ContactList {
    /// The present batch's contacts, in the order of their bodies.
    found: Vec<Found>,
    pressing: Vec<WallContact>,
    began: Vec<WallContactBegan>,
    ended: Vec<WallContactEnded>,
}

struct Found {
    body: Entity,
    contact: collision::Contact,
    wall: Option<Entity>,
    velocity: DVec2,
}

impl ContactList {
    /// Notes the contacts of a move that took `seconds`.
    #[inline]
    pub fn add(&mut self, body: Entity, slide: &Slide, seconds: f64) {
        for &contact in slide.contacts() {
            self.found.push(Found { body, contact, wall: None, velocity: slide.wanted / seconds });
        }
    }

    /// Makes the messages of a batch, and brings each body's [`Touching`] up to date.
    #[inline]
    pub fn finish_batch<'a, 'w: 'a>(
        &mut self,
        bodies: impl Iterator<Item = (Entity, &'a mut Mut<'w, Touching>)>,
        walls: &WallReader,
    ) {
        let mut found = std::mem::take(&mut self.found);
        // Each of these is a cache miss in a large level. Made together they overlap, which saves a
        // seventh of a crowd's tick.
        for found in &mut found {
            found.wall = walls.entity(found.contact.wall);
        }
        let mut rest = found.as_slice();
        for (body, touching) in bodies {
            let count = rest.iter().take_while(|found| found.body == body).count();
            let (own, others) = rest.split_at(count);
            self.finish_body(body, own, touching);
            rest = others;
        }
        found.clear();
        self.found = found;
    }

    #[inline]
    fn finish_body(&mut self, body: Entity, own: &[Found], touching: &mut Mut<Touching>) {
        let mut pressed = EntityList::new();
        for found in own {
            let Some(wall) = found.wall else { continue };
            let collision::Contact { point, normal, feature, .. } = found.contact;
            let contact = WallContact { body, wall, point, normal, feature };
            self.pressing.push(contact);
            if pressed.contains(&wall) {
                continue;
            }
            pressed.push(wall);
            if !touching.walls.contains(&wall) {
                let speed = (-found.velocity.dot(normal)).max(0.0);
                self.began.push(WallContactBegan { contact, speed });
            }
        }
        if pressed != touching.walls {
            let left = touching.walls.iter().filter(|wall| !pressed.contains(wall));
            self.ended.extend(left.map(|&wall| WallContactEnded { body, wall }));
            touching.walls = pressed;
        }
    }
}

#[derive(SystemParam)]
pub struct ContactWriters<'w> {
    pressing: MessageWriter<'w, WallContact>,
    began: MessageWriter<'w, WallContactBegan>,
    ended: MessageWriter<'w, WallContactEnded>,
}

impl ContactWriters<'_> {
    pub fn write(&mut self, lists: Vec<ContactList>) {
        for list in lists {
            self.pressing.write_batch(list.pressing);
            self.began.write_batch(list.began);
            self.ended.write_batch(list.ended);
        }
    }
}

fn end_contacts_of_removed_body(removed: On<Remove, super::Body>, mut world: DeferredWorld) {
    let body = removed.entity;
    let Some(mut touching) = world.get_mut::<Touching>(body) else { return };
    for wall in std::mem::take(&mut touching.walls) {
        world.write_message(WallContactEnded { body, wall });
    }
}
