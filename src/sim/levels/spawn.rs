//! Keeps an entity's children in step with the walls of its level.

use std::sync::Arc;

use bevy::asset::{AssetLoadError, LoadState};
use bevy::ecs::entity_disabling::Disabled;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use level::Level;

use super::child::{Child, LevelWall};
use super::loader::LevelAsset;
use crate::sim::announce::announce;
use crate::sim::placement::Placement;
use crate::sim::walls::Wall;

/// Spawns a level's [`Wall`]s as children of this entity once it has loaded, and again if it changes.
/// Those of a level that is already loaded are there for the next tick. Removing this despawns them.
///
/// Its groups are spawned too, each wall or moving group with the group's `Name`. Its bodies are not.
///
/// They are in world space, unless this entity has [`FollowTransform`](crate::FollowTransform).
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
#[require(LevelStatus)]
pub struct LevelWalls(pub Handle<LevelAsset>);

/// How far the level of this entity's [`LevelWalls`] has got. Until it is ready, the walls of the
/// entity's last level stay.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum LevelStatus {
    /// The file is being read.
    #[default]
    Loading,
    /// The walls are there.
    Ready,
    /// The file could not be read.
    Failed,
}

/// The walls of a [`LevelWalls`] are there, for the first time or after a change. Read it as a
/// message, or observe it on that entity.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelReady {
    /// The entity with the [`LevelWalls`].
    pub entity: Entity,
}

/// The level of a [`LevelWalls`] could not be read. Read it as a message, or observe it on that
/// entity.
#[derive(EntityEvent, Message, Clone, Debug)]
#[non_exhaustive]
pub struct LevelFailed {
    /// The entity with the [`LevelWalls`].
    pub entity: Entity,
    /// Names the file, the place and the cause.
    pub error: Arc<AssetLoadError>,
}

/// How often each level has changed. An entity that was disabled at the time learns of it from this.
#[derive(Resource, Default)]
pub struct Revisions(HashMap<AssetId<LevelAsset>, u64>);

/// What was last done for an entity's level.
#[derive(Component, Reflect, Clone, Copy, Default)]
#[reflect(Component, Default)]
pub struct Spawned {
    #[reflect(ignore)]
    walls: Option<Source>,
    #[reflect(ignore)]
    placement: Option<Placement>,
    #[reflect(ignore)]
    failed: Option<AssetId<LevelAsset>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Source {
    level: AssetId<LevelAsset>,
    revision: u64,
}

pub fn count_revisions(
    mut events: MessageReader<AssetEvent<LevelAsset>>,
    mut revisions: ResMut<Revisions>,
) {
    for event in events.read() {
        match *event {
            AssetEvent::Modified { id } => *revisions.0.entry(id).or_default() += 1,
            AssetEvent::Unused { id } => {
                revisions.0.remove(&id);
            }
            _ => {}
        }
    }
}

pub fn spawn_walls(
    world: &World,
    roots: Query<(Entity, &LevelWalls), Allow<Disabled>>,
    mut commands: Commands,
) {
    for (entity, LevelWalls(handle)) in &roots {
        let root = Root::new(world, entity);
        // One that has been disabled from the start is not wanted yet.
        if root.entity.contains::<Disabled>() && root.spawned.walls.is_none() {
            continue;
        }
        if let Some(level) = world.resource::<Assets<LevelAsset>>().get(handle) {
            let revision = world.resource::<Revisions>().0.get(&handle.id());
            let source = Source { level: handle.id(), revision: revision.copied().unwrap_or(0) };
            root.show(level, source, &mut commands);
        } else if let LoadState::Failed(error) = world.resource::<AssetServer>().load_state(handle)
        {
            root.fail(handle.id(), error, &mut commands);
        } else {
            root.set_status(LevelStatus::Loading, &mut commands);
        }
    }
}

pub fn despawn_on_removal(removed: On<Remove, LevelWalls>, world: &World, mut commands: Commands) {
    Root::new(world, removed.entity).despawn_walls(&mut commands);
    commands.entity(removed.entity).try_remove::<(Spawned, LevelStatus)>();
}

/// An entity with a [`LevelWalls`]. It reads the world and not a query, which would miss walls that a
/// game's own component disables.
struct Root<'w> {
    world: &'w World,
    entity: EntityRef<'w>,
    spawned: Spawned,
}

impl<'w> Root<'w> {
    fn new(world: &'w World, entity: Entity) -> Self {
        let entity = world.entity(entity);
        Self { world, entity, spawned: entity.get().copied().unwrap_or_default() }
    }

    /// The children that it spawned, each with its place in the level's list.
    fn walls(&self) -> impl DoubleEndedIterator<Item = (EntityRef<'w>, usize)> {
        let children = self.entity.get::<Children>().into_iter().flatten();
        children.filter_map(|&child| {
            let child = self.world.get_entity(child).ok()?;
            Some((child, child.get::<LevelWall>()?.0))
        })
    }

    /// Spawns the walls or, if only their placement has changed, moves them.
    fn show(&self, level: &Level, source: Source, commands: &mut Commands) {
        let entity = self.entity.id();
        let placement = Placement::if_followed(self.entity);
        let place = |&wall| Wall(placement.map_or(wall, |placement| placement.place(wall)));
        let is_new = self.spawned.walls != Some(source);
        let has_moved = self.spawned.placement != placement;
        // A group's track is in world space, so it is spawned afresh.
        if is_new || (has_moved && !level.groups.is_empty()) {
            self.replace_walls(level, placement.unwrap_or_default(), commands);
        } else if has_moved {
            for (child, number) in self.walls() {
                if let Some(wall) = level.walls.get(number) {
                    commands.entity(child.id()).try_insert(place(wall));
                }
            }
        }
        if is_new || has_moved {
            let spawned = Spawned { walls: Some(source), placement, failed: None };
            commands.entity(entity).try_insert(spawned);
        }
        let was_waiting = self.set_status(LevelStatus::Ready, commands);
        if is_new || was_waiting {
            announce(commands, LevelReady { entity });
        }
    }

    fn replace_walls(&self, level: &Level, placement: Placement, commands: &mut Commands) {
        // A level that was disabled together with its walls stays so.
        let is_disabled = self.entity.contains::<Disabled>()
            && self.walls().all(|(wall, _)| wall.contains::<Disabled>());
        self.despawn_walls(commands);
        let child = Child { root: self.entity.id(), is_disabled };
        for (number, &wall) in level.walls.iter().enumerate() {
            child.spawn(commands, number, Wall(placement.place(wall)));
        }
        let mut number = level.walls.len();
        for group in &level.groups {
            child.spawn_group(commands, number, group, placement);
            number += group.walls.len();
        }
    }

    fn despawn_walls(&self, commands: &mut Commands) {
        // Last first, since Bevy searches a list of children from its end.
        for (wall, _) in self.walls().rev() {
            commands.entity(wall.id()).try_despawn();
        }
    }

    fn fail(
        &self,
        level: AssetId<LevelAsset>,
        error: Arc<AssetLoadError>,
        commands: &mut Commands,
    ) {
        let entity = self.entity.id();
        let was_waiting = self.set_status(LevelStatus::Failed, commands);
        if was_waiting || self.spawned.failed != Some(level) {
            commands.entity(entity).try_insert(Spawned { failed: Some(level), ..self.spawned });
            announce(commands, LevelFailed { entity, error });
        }
    }

    /// Returns whether that is a change.
    fn set_status(&self, status: LevelStatus, commands: &mut Commands) -> bool {
        let is_change = self.entity.get() != Some(&status);
        if is_change {
            commands.entity(self.entity.id()).try_insert(status);
        }
        is_change
    }
}
