//! Puts bodies at a level's start.

use bevy::ecs::entity::MapEntities;
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use collision::Layers;

use super::loader::LevelAsset;
use super::spawn::LevelWalls;
use crate::sim::body::{Body, IgnoreLayers, Motion, Position, Solid};
use crate::sim::placement::Placements;

/// Once the level has loaded, makes this body its player, and is removed.
///
/// The body goes to the start, wherever a [`LevelWalls`] has placed that level. It gets the level's tuning
/// at that scale and the layers that its player ignores, and is [`Solid`] if the level has other bodies.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Body, LevelPlayer)]
pub struct StartIn(pub Handle<LevelAsset>);

/// Once the [`LevelWalls`] of that entity have loaded, puts this body at rest at their start, and is
/// removed. The body keeps its own tuning.
#[derive(Component, Reflect, MapEntities, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[require(Body, LevelPlayer)]
pub struct StartAt(#[entities] pub Entity);

/// A level's chasers go after the nearest body that has this. [`StartIn`] and [`StartAt`] add it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LevelPlayer;

pub fn start_in(
    mut commands: Commands,
    levels: Res<Assets<LevelAsset>>,
    roots: Query<(Entity, &LevelWalls)>,
    placements: Placements,
    bodies: Query<(Entity, &StartIn, &Body)>,
) {
    for (entity, StartIn(handle), old) in &bodies {
        let Some(level) = levels.get(handle) else { continue };
        let of_level = roots.iter().filter(|(_, walls)| walls.0 == *handle);
        let root = of_level.map(|(root, _)| root).min_by_key(|root| root.index_u32());
        let placement = root.map(|root| placements.of(root)).unwrap_or_default();
        let mut body = Body::from(level.tuning).with_offset(old.offset);
        body.scale(placement.scale());
        let start = Position(placement.affine.transform_point2(level.start));
        commands
            .entity(entity)
            .remove::<StartIn>()
            .insert((body, start, Motion::default()))
            .insert_if(IgnoreLayers(level.ignores), || level.ignores != Layers::NONE)
            .insert_if(Solid, || !level.bodies.is_empty());
    }
}

pub fn start_at(
    mut commands: Commands,
    levels: Res<Assets<LevelAsset>>,
    roots: Query<&LevelWalls, Allow<Disabled>>,
    placements: Placements,
    bodies: Query<(Entity, &StartAt)>,
) {
    for (entity, &StartAt(root)) in &bodies {
        let Some(level) = roots.get(root).ok().and_then(|walls| levels.get(&walls.0)) else {
            continue;
        };
        let start = Position(placements.of(root).affine.transform_point2(level.start));
        commands.entity(entity).remove::<StartAt>().insert((start, Motion::default()));
    }
}
