//! Levels as assets.

use std::collections::HashMap;
use std::io;
use std::path::{Component as Step, Path, PathBuf};

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, LoadContext};
use bevy::prelude::*;
use level::Level;

use super::body::{Body, Interpolation, Motion, Position};
use super::walls::Wall;

/// Loads [`LevelAsset`]s, and acts on [`LevelWalls`] and [`StartIn`]. Needs Bevy's `AssetPlugin`.
#[derive(Default)]
pub struct LevelPlugin;

impl Plugin for LevelPlugin {
    fn build(&self, app: &mut App) {
        // `WallslidePlugin` may have done this already.
        if app.world().contains_resource::<Assets<LevelAsset>>() {
            return;
        }
        app.init_asset::<LevelAsset>().register_asset_loader(LevelLoader).add_systems(
            PreUpdate,
            (spawn_walls, start_bodies).after(bevy::asset::AssetTrackingSystems),
        );
    }
}

/// A `*.level.ron` file or, with the `importers` feature, a Tiled, LDtk or SVG one.
#[derive(Asset, TypePath, Clone, Debug, Deref)]
pub struct LevelAsset(pub Level);

/// Spawns a level's [`Wall`]s as children of this entity once it has loaded, and again if it changes.
#[derive(Component, Clone, Debug, Default)]
pub struct LevelWalls(pub Handle<LevelAsset>);

/// Once the level has loaded, puts this body at its start, gives it its tuning, and is removed.
#[derive(Component, Clone, Debug, Default)]
#[require(Body)]
pub struct StartIn(pub Handle<LevelAsset>);

/// The level whose walls an entity has now, and those walls.
#[derive(Component)]
struct Spawned {
    level: AssetId<LevelAsset>,
    walls: Vec<Entity>,
}

fn spawn_walls(
    mut commands: Commands,
    mut events: MessageReader<AssetEvent<LevelAsset>>,
    levels: Res<Assets<LevelAsset>>,
    roots: Query<(Entity, &LevelWalls, Option<&Spawned>)>,
) {
    let events: Vec<_> = events.read().collect();
    for (root, LevelWalls(handle), spawned) in &roots {
        let is_current = spawned.is_some_and(|spawned| spawned.level == handle.id())
            && !events.iter().any(|event| event.is_modified(handle));
        if is_current {
            continue;
        }
        let Some(level) = levels.get(handle) else { continue };
        // Last first, since Bevy searches a list of children from its end.
        for &wall in spawned.iter().flat_map(|spawned| spawned.walls.iter().rev()) {
            commands.entity(wall).try_despawn();
        }
        let spawn = |&wall| commands.spawn((Wall(wall), ChildOf(root))).id();
        let walls = level.walls.iter().map(spawn).collect();
        commands.entity(root).insert(Spawned { level: handle.id(), walls });
    }
}

fn start_bodies(
    mut commands: Commands,
    levels: Res<Assets<LevelAsset>>,
    mut bodies: Query<(Entity, &StartIn, &Transform, &mut Interpolation, &mut Position)>,
) {
    for (entity, StartIn(handle), transform, mut interpolation, mut position) in &mut bodies {
        if let Some(level) = levels.get(handle) {
            // So that the `Transform` it was spawned with is not taken for a later teleport.
            interpolation.notice_teleport(transform, &mut position);
            position.0 = level.start;
            commands
                .entity(entity)
                .remove::<StartIn>()
                .insert((Body(level.tuning), Motion::default()));
        }
    }
}

#[derive(TypePath)]
struct LevelLoader;

impl AssetLoader for LevelLoader {
    type Asset = LevelAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<LevelAsset> {
        let own = context.path().clone();
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let mut files = HashMap::from([(own.path().to_owned(), Ok(bytes))]);
        // Importers cannot wait for a file. So note which they ask for, fetch those, and try again.
        loop {
            let mut wanted = Vec::new();
            let loaded = level::load_with(own.path(), &default(), &mut |path| {
                let known = files.get(path).cloned().unwrap_or_else(|| {
                    wanted.push(path.to_owned());
                    Err(String::new())
                });
                known.map_err(io::Error::other)
            });
            if wanted.is_empty() {
                let loaded = loaded?;
                for warning in &loaded.warnings {
                    log::warn!("{own}: {warning}");
                }
                return Ok(LevelAsset(loaded.level));
            }
            for path in wanted {
                let asset = AssetPath::from_path_buf(without_detours(&path))
                    .with_source(own.source().clone_owned());
                files.insert(
                    path,
                    context.read_asset_bytes(asset).await.map_err(|error| error.to_string()),
                );
            }
        }
    }

    fn extensions(&self) -> &[&str] {
        // Not plain "ron", "json" or "xml", which other loaders want. Asking for this type finds them.
        if cfg!(feature = "importers") {
            &["level.ron", "tmx", "tmj", "ldtk", "svg"]
        } else {
            &["level.ron"]
        }
    }
}

/// Resolves `..`, which not every asset source understands.
fn without_detours(path: &Path) -> PathBuf {
    let mut direct = PathBuf::new();
    for step in path.components() {
        if step == Step::ParentDir && direct.file_name().is_some() {
            direct.pop();
        } else {
            direct.push(step);
        }
    }
    direct
}
