//! Keeps an entity's children in step with its level.

use std::sync::Arc;

use bevy::asset::{AssetLoadError, LoadState};
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use level::Level;

use super::loader::LevelAsset;
use super::parts::{
    LevelWall, LevelZone, SpawnedBody, insert_body, insert_group, insert_zone, tile_walls,
};
use crate::sim::announce::announce;
use crate::sim::body::Position;
use crate::sim::outline::Outline;
use crate::sim::placement::Placements;
use crate::sim::walls::WallShape;

/// Spawns a level as children of this entity once it has loaded, and again if it changes. A level that
/// is already loaded is there for the next tick. Removing this despawns it.
///
/// The plain walls and solids are one [`LevelWall`], each grid is another with [`TileWalls`](crate::TileWalls),
/// each group is another with the group's `Name`, each body is a [`SpawnedBody`], and each zone is a [`LevelZone`].
/// All of them follow this entity's `Transform`.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Transform, LevelStatus, Spawned)]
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

/// What was last done for an entity's level.
#[derive(Component, Reflect, Clone, Default)]
#[reflect(Component, Default)]
pub struct Spawned {
    /// The level that its children are, unless that has changed since.
    #[reflect(ignore)]
    level: Option<AssetId<LevelAsset>>,
    /// A copy of that level. Bevy reports every level of a file as modified when another of them is loaded.
    #[reflect(ignore)]
    contents: Option<Arc<Level>>,
    #[reflect(ignore)]
    failed: Option<AssetId<LevelAsset>>,
}

pub fn note_reloads(
    mut events: MessageReader<AssetEvent<LevelAsset>>,
    levels: Res<Assets<LevelAsset>>,
    mut roots: Query<&mut Spawned, Allow<Disabled>>,
) {
    for event in events.read() {
        for mut spawned in &mut roots {
            let differs = |id| levels.get(id).map(|level| &level.0) != spawned.contents.as_deref();
            if spawned.level.is_some_and(|id| event.is_modified(id) && differs(id)) {
                spawned.level = None;
            }
        }
    }
}

pub fn spawn_levels(
    levels: Res<Assets<LevelAsset>>,
    server: Res<AssetServer>,
    mut roots: Query<(Entity, &LevelWalls, &mut LevelStatus, &mut Spawned)>,
    mut spawner: Spawner,
) {
    for (entity, LevelWalls(handle), mut status, mut spawned) in &mut roots {
        let id = Some(handle.id());
        if let Some(level) = levels.get(handle) {
            let is_new = spawned.level != id;
            if is_new {
                spawner.despawn_parts(entity);
                spawner.spawn_parts(entity, level);
                *spawned =
                    Spawned { level: id, contents: Some(level.0.clone().into()), failed: None };
            }
            if status.set_if_neq(LevelStatus::Ready) || is_new {
                announce(&mut spawner.commands, LevelReady { entity });
            }
        } else if let LoadState::Failed(error) = server.load_state(handle) {
            if status.set_if_neq(LevelStatus::Failed) || spawned.failed != id {
                spawned.failed = id;
                announce(&mut spawner.commands, LevelFailed { entity, error });
            }
        } else {
            status.set_if_neq(LevelStatus::Loading);
        }
    }
}

pub fn despawn_on_removal(removed: On<Remove, LevelWalls>, mut spawner: Spawner) {
    spawner.despawn_parts(removed.entity);
    spawner.commands.entity(removed.entity).try_remove::<(Spawned, LevelStatus)>();
}

#[derive(SystemParam)]
pub struct Spawner<'w, 's> {
    commands: Commands<'w, 's>,
    placements: Placements<'w, 's>,
    children: Query<'w, 's, &'static Children, Allow<Disabled>>,
    parts: Query<
        'w,
        's,
        Entity,
        (Or<(With<LevelWall>, With<SpawnedBody>, With<LevelZone>)>, Allow<Disabled>),
    >,
}

impl Spawner<'_, '_> {
    fn spawn_parts(&mut self, root: Entity, level: &Level) {
        let walls = WallShape(Outline::with_solids(level.walls.iter().copied(), &level.solids));
        self.commands.spawn((walls, LevelWall(0), ChildOf(root)));
        for tiles in &level.tiles {
            self.commands.spawn((tile_walls(tiles), LevelWall(0), ChildOf(root)));
        }
        let mut first_wall = if level.groups.is_empty() { 0 } else { level.plain_wall_count() };
        for group in level.groups.clone() {
            let mut child = self.commands.spawn((LevelWall(first_wall), ChildOf(root)));
            first_wall += group.all_walls().count();
            child.queue(move |mut entity: EntityWorldMut| insert_group(&mut entity, &group));
        }
        for (index, zone) in level.zones.iter().cloned().enumerate() {
            let mut child = self.commands.spawn(ChildOf(root));
            child.queue(move |mut entity: EntityWorldMut| insert_zone(&mut entity, index, &zone));
        }
        let placement = self.placements.of(root);
        for (index, &body) in level.bodies.iter().enumerate() {
            let start = Position(placement.affine.transform_point2(body.start));
            let local = Transform::from_translation(body.start.as_vec2().extend(0.0));
            let mut child = self.commands.spawn((start, local, ChildOf(root)));
            child.queue(move |mut entity: EntityWorldMut| insert_body(&mut entity, index, body));
        }
    }

    /// The game's own children of the entity stay.
    fn despawn_parts(&mut self, root: Entity) {
        let children = self.children.get(root).into_iter().flatten();
        // Last first, since Bevy searches a list of children from its end.
        for part in self.parts.iter_many(children.rev()) {
            self.commands.entity(part).try_despawn();
        }
    }
}
