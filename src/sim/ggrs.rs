//! Rollback with bevy_ggrs. Each of its frames keeps one [`Snapshot`].
//!
//! Components are not registered one by one, because bevy_ggrs restores them in no set order, and does not map
//! the entities that are named by an entity which it has had to spawn again.

use std::hash::{Hash, Hasher};

use bevy::ecs::component::RequiredComponentsError;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{
    AdvanceWorld, AdvanceWorldSystems, GgrsSnapshots, LoadWorld, RollbackFrameCount, SaveWorld,
    checksum_hasher,
};
use collision::DVec2;

use super::body::{Body, Motion, Position, Touching};
use super::clock::TickClock;
use super::detect::{
    BodyContact, BodyContactBegan, BodyContactEnded, TriggerZone, WallContact, WallContactBegan,
    WallContactEnded, ZoneEntered, ZoneExited,
};
use super::hits::{Hitbox, HitboxHit, Projectile, ProjectileExpired, ProjectileHit};
use super::levels::{HazardHit, LevelStatus, LevelWall, LevelWalls, Spawned};
use super::navigation::DestinationReached;
use super::plugin::WallslidePlugin;
use super::schedule::SyncWorld;
use super::slide::{Crushed, WallBlocked};
use super::snapshot::Snapshot;
use super::walls::{MovingWalls, TileWalls, Wall, WallPose, WallShape};

/// Add this in place of [`WallslidePlugin`](struct@WallslidePlugin), in a game that uses bevy_ggrs. It runs the tick
/// in `GgrsSchedule`, at the `RollbackFrameRate`, and saves, restores and checksums all of the plugin's state.
///
/// ```
/// # use {bevy::prelude::*, bevy_ggrs::prelude::*, wallslide::prelude::*};
/// App::new().add_plugins((MinimalPlugins, GgrsPlugin::<GgrsConfig<u8>>::default(), WallslideGgrsPlugin));
/// ```
///
/// Bodies, moving walls, tiles, zones, projectiles, hitboxes and levels get `Rollback` by themselves. Give it to a
/// [`Wall`] or a [`WallShape`] that you spawn, move or despawn during play, and to any other entity that is a parent
/// or a [`Destination`](crate::Destination). The `Transform` of every such entity is restored too.
///
/// A message lasts until the next tick begins, so read it after [`Slide`](crate::WallslideSystems::Slide).
pub struct WallslideGgrsPlugin;

impl Plugin for WallslideGgrsPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(WallslidePlugin::in_schedule(GgrsSchedule));
        if let Err(error) = require_rollback(app) {
            log::error!("add WallslideGgrsPlugin before anything is spawned: {error}");
        }
        app.rollback_component_with_clone::<LevelWalls>()
            .rollback_component_with_copy::<LevelStatus>()
            .rollback_component_with_clone::<Spawned>();
        add_checksums(app);

        let save = (Snapshots::sync_depth, Snapshots::discard_old_snapshots, save).chain();
        app.init_resource::<Snapshots>()
            .add_observer(retire)
            .add_systems(AdvanceWorld, begin_tick.in_set(AdvanceWorldSystems::First))
            .add_systems(AdvanceWorld, end_tick.in_set(AdvanceWorldSystems::Last))
            .add_systems(SaveWorld, save.in_set(SaveWorldSystems::Snapshot))
            .add_systems(LoadWorld, forget_contacts.before(LoadWorldSystems::Entity))
            .add_systems(LoadWorld, load.after(LoadWorldSystems::Mapping));
    }
}

fn require_rollback(app: &mut App) -> Result<(), RequiredComponentsError> {
    app.try_register_required_components::<Body, Rollback>()?;
    app.try_register_required_components::<MovingWalls, Rollback>()?;
    app.try_register_required_components::<TileWalls, Rollback>()?;
    app.try_register_required_components::<TriggerZone, Rollback>()?;
    app.try_register_required_components::<Projectile, Rollback>()?;
    app.try_register_required_components::<Hitbox, Rollback>()?;
    app.try_register_required_components::<LevelWalls, Rollback>()?;
    app.try_register_required_components::<LevelWall, Rollback>()
}

/// Any other difference between peers soon shows in one of these.
fn add_checksums(app: &mut App) {
    app.checksum_component::<Position>(|position| checksum(&[position.0]))
        .checksum_component::<Motion>(|motion| {
            checksum(&[motion.velocity, motion.facing, motion.dash.left, motion.knock.left])
        })
        .checksum_component::<Projectile>(|shot| checksum(&[shot.position, shot.velocity]))
        .checksum_component::<WallPose>(|pose| {
            checksum(&[pose.translation, DVec2::splat(pose.angle)])
        });
}

fn checksum(vectors: &[DVec2]) -> u64 {
    let mut hasher = checksum_hasher();
    for number in vectors.iter().flat_map(DVec2::to_array) {
        number.to_bits().hash(&mut hasher);
    }
    hasher.finish()
}

/// Names an entity across a rollback, in which it may be spawned again with another id.
#[derive(Clone, Copy)]
enum LastingId {
    RolledBack(RollbackId),
    Unchanging(Entity),
}

type Snapshots = GgrsSnapshots<Snapshot<LastingId>>;

/// Messages are not rolled back, so none may last from one tick into the next.
fn begin_tick(world: &mut World) {
    fn clear<M: Message>(world: &mut World) {
        world.resource_mut::<Messages<M>>().clear();
    }
    for clear in [
        clear::<WallContact>,
        clear::<WallContactBegan>,
        clear::<WallContactEnded>,
        clear::<BodyContact>,
        clear::<BodyContactBegan>,
        clear::<BodyContactEnded>,
        clear::<ZoneEntered>,
        clear::<ZoneExited>,
        clear::<ProjectileHit>,
        clear::<ProjectileExpired>,
        clear::<HitboxHit>,
        clear::<WallBlocked>,
        clear::<Crushed>,
        clear::<HazardHit>,
        clear::<DestinationReached>,
    ] {
        clear(world);
    }
    // `Time`'s delta is rounded to nanoseconds, differently from one tick to the next.
    let rate = world.get_resource::<RollbackFrameRate>().copied().unwrap_or_default();
    world.insert_resource(TickClock::TicksPerSecond(rate.0));
}

/// The next tick must find the same world whether a frame, a rollback or nothing comes before it.
fn end_tick(world: &mut World) {
    world.run_schedule(SyncWorld);
}

fn save(world: &mut World, rolled_back: &mut QueryState<Entity, With<RollbackId>>) {
    let lasting_id = |entity| {
        world.get(entity).copied().map_or(LastingId::Unchanging(entity), LastingId::RolledBack)
    };
    let snapshot = Snapshot::of(world, rolled_back.iter(world));
    let snapshot = snapshot.map_ids(|entity| Some(lasting_id(entity)));
    let frame = world.resource::<RollbackFrameCount>().0;
    world.resource_mut::<Snapshots>().push(frame, snapshot);
}

/// A body that a rollback despawns was never there, so it must not be heard to leave its zones.
fn forget_contacts(mut bodies: Query<&mut Touching, With<RollbackId>>) {
    for mut touching in &mut bodies {
        *touching = default();
    }
}

fn load(world: &mut World, rolled_back: &mut QueryState<(&RollbackId, Entity)>) {
    let entities: HashMap<_, _> =
        rolled_back.iter(world).map(|(&id, entity)| (id, entity)).collect();
    let entity_of = |id| match id {
        LastingId::RolledBack(id) => entities.get(&id).copied().unwrap_or(Entity::PLACEHOLDER),
        LastingId::Unchanging(entity) => entity,
    };
    let frame = world.resource::<RollbackFrameCount>().0;
    let mut snapshots = world.resource_mut::<Snapshots>();
    let snapshot = snapshots.rollback(frame).get().map_ids(|id| Some(entity_of(id)));
    snapshot.restore(world);
}

/// `despawn_rollback` only hides an entity. If that is rolled back, the snapshot gives it these again.
fn retire(hidden: On<Add, RollbackDespawned>, mut commands: Commands) {
    commands.entity(hidden.entity).try_remove::<(Body, Wall, WallShape, TileWalls, MovingWalls)>();
}
