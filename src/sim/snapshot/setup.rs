//! What an entity is, as the game has set it up.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use collision::DVec2;

use super::setting::{Setting, insert_if_different};
use crate::sim::body::{Body, Touching};
use crate::sim::hits::Projectile;
use crate::sim::navigation::Destination;
use crate::sim::walls::{MovingWalls, Patrol, TargetPose};

/// An entity in a [`Snapshot`](crate::Snapshot): its parent, its `Transform`, its `Name`, and the plugin's
/// components that a game sets.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Setup<Id = Entity> {
    /// Which entity.
    pub id: Id,
    name: Option<String>,
    parent: Parent<Id>,
    /// Its translation, rotation and scale.
    transform: Option<(Vec3, Quat, Vec3)>,
    settings: Vec<Setting>,
    destination: Option<SavedDestination<Id>>,
    is_disabled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Parent<Id> {
    None,
    Entity(Id),
    /// It was given no id, so restoring leaves the entity under whatever parent it has.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum SavedDestination<Id> {
    Point(DVec2),
    Entity(Id),
}

impl<Id: Copy> Setup<Id> {
    pub(super) fn map_ids<New>(&self, rename: impl Fn(Id) -> Option<New>) -> Option<Setup<New>> {
        let parent = match self.parent {
            Parent::None => Parent::None,
            Parent::Entity(parent) => rename(parent).map_or(Parent::Unknown, Parent::Entity),
            Parent::Unknown => Parent::Unknown,
        };
        let destination = self.destination.and_then(|destination| match destination {
            SavedDestination::Point(point) => Some(SavedDestination::Point(point)),
            SavedDestination::Entity(id) => rename(id).map(SavedDestination::Entity),
        });
        Some(Setup {
            id: rename(self.id)?,
            name: self.name.clone(),
            parent,
            transform: self.transform,
            settings: self.settings.clone(),
            destination,
            is_disabled: self.is_disabled,
        })
    }
}

impl Setup {
    pub(super) fn of(entity: EntityRef) -> Self {
        let destination = entity.get().map(|&destination| match destination {
            Destination::Point(point) => SavedDestination::Point(point),
            Destination::Entity(target) => SavedDestination::Entity(target),
        });
        let transform = entity.get().map(|&transform| without_drawing(entity, transform));
        Self {
            id: entity.id(),
            name: entity.get::<Name>().map(Name::to_string),
            parent: entity.get().map_or(Parent::None, |&ChildOf(parent)| Parent::Entity(parent)),
            transform: transform.map(|set| (set.translation, set.rotation, set.scale)),
            settings: Setting::all_of(entity),
            destination,
            is_disabled: entity.contains::<Disabled>(),
        }
    }

    /// Every entity must do this before any is restored, or two that have changed places would form a loop.
    pub(super) fn leave_wrong_parent(&self, entity: &mut EntityWorldMut) {
        let parent = entity.get().map_or(Parent::None, |&ChildOf(parent)| Parent::Entity(parent));
        if self.parent != parent && self.parent != Parent::Unknown {
            entity.remove::<ChildOf>();
        }
    }

    pub(super) fn restore(&self, entity: &mut EntityWorldMut) {
        // Otherwise a body that is taken away or disabled here would be heard to leave its zones.
        if let Some(mut touching) = entity.get_mut::<Touching>() {
            *touching = default();
        }
        if let Some(name) = &self.name {
            insert_if_different(entity, &Name::new(name.clone()));
        }
        if let Some((translation, rotation, scale)) = self.transform {
            insert_if_different(entity, &Transform { translation, rotation, scale });
        }
        if let Parent::Entity(parent) = self.parent
            && can_be_parent(entity.world(), parent, entity.id())
        {
            insert_if_different(entity, &ChildOf(parent));
        }
        Setting::restore_all(&self.settings, entity);
        match self.destination {
            Some(SavedDestination::Point(point)) => {
                insert_if_different(entity, &Destination::Point(point));
            }
            Some(SavedDestination::Entity(target)) => {
                insert_if_different(entity, &Destination::Entity(target));
            }
            None => drop(entity.remove::<Destination>()),
        }
        if self.is_disabled {
            entity.insert_if_new(Disabled);
        } else {
            entity.remove::<Disabled>();
        }
    }
}

/// Leaves out what the plugin writes in a `Transform`, which depends on the frame rate.
fn without_drawing(entity: EntityRef, mut transform: Transform) -> Transform {
    let has_driver = entity.contains::<Patrol>() || entity.contains::<TargetPose>();
    let is_driven = has_driver && entity.contains::<MovingWalls>();
    if is_driven {
        transform.rotation = Quat::IDENTITY;
    }
    if is_driven || entity.contains::<Body>() || entity.contains::<Projectile>() {
        transform.translation = transform.translation.z * Vec3::Z;
    }
    transform
}

/// A damaged file may name a parent that is not there, or is the child's own descendant.
fn can_be_parent(world: &World, parent: Entity, child: Entity) -> bool {
    let mut lineage =
        std::iter::successors(Some(parent), |&entity| world.get(entity).map(ChildOf::parent));
    world.get_entity(parent).is_ok() && lineage.all(|ancestor| ancestor != child)
}
