//! The body that the keys steer.

use bevy::prelude::*;
use wallslide::{Body, LevelPlayer, SlideReport};

use super::action::ObjectId;
use super::race_clock::RaceClock;
use super::touched::TouchedWalls;

pub fn plugin(app: &mut App) {
    let player = app.world_mut().spawn((Player, ObjectId::Player)).id();
    app.insert_resource(PlayerEntity(player));
}

/// There is always exactly one.
#[derive(Component)]
#[require(Body, LevelPlayer, SlideReport, TouchedWalls, RaceClock)]
pub struct Player;

/// For the functions below, which would otherwise make a query on every tick.
#[derive(Resource)]
struct PlayerEntity(Entity);

pub(super) fn entity(world: &World) -> Entity {
    world.resource::<PlayerEntity>().0
}

pub(super) fn entity_mut(world: &mut World) -> EntityWorldMut<'_> {
    world.entity_mut(entity(world))
}

/// One of the components that [`Player`] requires.
#[expect(clippy::expect_used, reason = "nothing removes the player's components")]
pub fn get<C: Component>(world: &World) -> &C {
    world.get(entity(world)).expect("the player has this component")
}
