//! Contact messages, gathered from any number of threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;
use collision::{Contact, DVec2, Feature};

use super::walls::WallMap;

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

/// Lists of contacts, kept from tick to tick so that they need not grow again.
#[derive(Default)]
pub struct ContactLists(Mutex<Lists>);

#[derive(Default)]
struct Lists {
    empty: Vec<List>,
    filled: Vec<List>,
}

#[derive(Default)]
struct List {
    contacts: Vec<WallContact>,
    /// The number in the index of each contact's wall.
    walls: Vec<usize>,
}

impl ContactLists {
    /// A list for one thread's run of bodies.
    pub fn lend<'a>(&'a self, map: &'a WallMap) -> LentList<'a> {
        LentList { list: self.lock().empty.pop().unwrap_or_default(), map, owner: self }
    }

    /// Sends what has been listed, in the same order whichever thread finished first.
    pub fn send(&self, messages: &mut MessageWriter<WallContact>) {
        let Lists { empty, filled } = &mut *self.lock();
        filled.sort_unstable_by_key(|list| list.contacts.first().map(|contact| contact.body));
        filled.iter_mut().for_each(|list| _ = messages.write_batch(list.contacts.drain(..)));
        empty.append(filled);
    }

    fn lock(&self) -> MutexGuard<'_, Lists> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Dropping it hands in its contacts.
pub struct LentList<'a> {
    list: List,
    map: &'a WallMap,
    owner: &'a ContactLists,
}

impl LentList<'_> {
    #[inline]
    pub fn add(&mut self, body: Entity, contact: &Contact) {
        let Contact { wall, point, normal, feature, .. } = *contact;
        self.list.walls.push(wall);
        self.list.contacts.push(WallContact {
            body,
            wall: Entity::PLACEHOLDER,
            point,
            normal,
            feature,
        });
    }
}

impl Drop for LentList<'_> {
    fn drop(&mut self) {
        // Each of these is a cache miss in a large level. Made together, they overlap.
        for (contact, wall) in self.list.contacts.iter_mut().zip(self.list.walls.drain(..)) {
            contact.wall = self.map.entity(wall).unwrap_or(Entity::PLACEHOLDER);
        }
        self.owner.lock().filled.push(std::mem::take(&mut self.list));
    }
}
