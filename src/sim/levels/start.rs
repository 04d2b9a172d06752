//! Puts bodies at a level's start.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use collision::{DVec2, Layers};

use super::loader::LevelAsset;
use super::spawn::LevelWalls;
use crate::sim::body::Body;
use crate::sim::motion::Motion;
use crate::sim::placement::{FollowTransform, Placement};
use crate::sim::teleport::{PlacedBody, PlacedBodyItem};
use crate::sim::walls::IgnoreLayers;

/// Once the level has loaded, puts this body at its start, gives it its tuning and any layers that its
/// player ignores, and is removed.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Body)]
pub struct StartIn(pub Handle<LevelAsset>);

/// Once the [`LevelWalls`] of that entity have loaded, puts this body at rest at their start, and is
/// removed. The body keeps its own tuning, and the start follows the level's `Transform` if its walls do.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[require(Body)]
pub struct StartAt(#[entities] pub Entity);

pub fn start_in(
    mut commands: Commands,
    levels: Res<Assets<LevelAsset>>,
    mut bodies: Query<(Entity, &StartIn, PlacedBody)>,
) {
    for (entity, StartIn(handle), body) in &mut bodies {
        if let Some(level) = levels.get(handle) {
            teleport(body, level.start);
            commands
                .entity(entity)
                .remove::<StartIn>()
                .insert((Body(level.tuning), Motion::default()))
                .insert_if(IgnoreLayers(level.ignores), || level.ignores != Layers::NONE);
        }
    }
}

pub fn start_at(
    mut commands: Commands,
    levels: Res<Assets<LevelAsset>>,
    roots: Query<(&LevelWalls, Option<&Placement>, Has<FollowTransform>), Allow<Disabled>>,
    mut bodies: Query<(Entity, &StartAt, PlacedBody)>,
) {
    for (entity, &StartAt(root), body) in &mut bodies {
        let Ok((LevelWalls(handle), placement, follows)) = roots.get(root) else { continue };
        let Some(level) = levels.get(handle) else { continue };
        let start = match placement {
            Some(placement) if follows => placement.transform_point2(level.start),
            _ => level.start,
        };
        teleport(body, start);
        commands.entity(entity).remove::<StartAt>().insert(Motion::default());
    }
}

fn teleport(mut body: PlacedBodyItem, to: DVec2) {
    body.position.0 = to;
    body.apply_rule(false);
}
