//! Keeps the entities that the tick reads in step with the edited level.

use std::time::Duration;

use bevy::prelude::*;
use level::{Error, Level, Tuning};

use super::action::{Action, WallId};
use super::edited_level::EditedLevel;
use super::player::{self, PlayerState};
use super::race_clock::RaceClock;
use crate::sim::Wall;

pub fn plugin(app: &mut App) {
    app.init_resource::<LevelEntities>();
}

/// The entity of each wall, by its id. A wall keeps its entity when it is moved.
#[derive(Resource, Default)]
struct LevelEntities(Vec<Option<Entity>>);

/// Another level has taken the last one's place, so every [`WallId`] has a new meaning.
#[derive(Event)]
pub struct LevelReplaced;

pub fn replace_level(world: &mut World, level: Level) {
    // Emptied first, so that the index is laid out for the new level alone.
    restore_level(world, EditedLevel::default());
    restore_level(world, EditedLevel::new(level));
    world.trigger(LevelReplaced);
    world.flush();
}

/// Goes to another state of the level, and touches only the walls that differ.
pub fn restore_level(world: &mut World, level: EditedLevel) {
    let changed = level.differing_walls(world.resource());
    world.insert_resource(level);
    update_walls(world, changed);
    update_tuning(world);
}

/// Applies an action to the level and to the entities, and returns the action that undoes it.
pub fn apply(world: &mut World, action: &Action) -> Result<Action, Error> {
    let inverse = world.resource_mut::<EditedLevel>().apply(action)?;
    if *player::get::<RaceClock>(world) != RaceClock::Ready {
        player::spoil_race(world);
    }
    match action {
        Action::Walls(changes) => update_walls(world, changes.iter().map(|&(id, _)| id)),
        Action::Tune(_) => update_tuning(world),
        Action::Restart => {
            let start = world.resource::<EditedLevel>().start;
            player::set_state(world, PlayerState::at(start));
        }
        // A run counts only from the start, which the player is no longer at.
        Action::Start(_) => player::spoil_race(world),
        Action::Goal(_) | Action::Name(_) => {}
    }
    Ok(inverse)
}

pub fn tick_length(tuning: &Tuning) -> Duration {
    Duration::from_secs_f64(tuning.tick_rate.recip())
}

fn update_walls(world: &mut World, ids: impl IntoIterator<Item = WallId>) {
    world.resource_scope(|world, entities: Mut<LevelEntities>| {
        let LevelEntities(entities) = entities.into_inner();
        for id in ids {
            entities.resize(entities.len().max(id.0 + 1), None);
            match (entities[id.0], world.resource::<EditedLevel>().wall(id)) {
                (None, Some(wall)) => entities[id.0] = Some(world.spawn((Wall(wall), id)).id()),
                (Some(entity), Some(wall)) => {
                    world.entity_mut(entity).insert(Wall(wall));
                }
                (Some(entity), None) => {
                    world.despawn(entity);
                    entities[id.0] = None;
                }
                (None, None) => {}
            }
        }
    });
}

fn update_tuning(world: &mut World) {
    let tuning = world.resource::<EditedLevel>().tuning;
    player::set_tuning(world, tuning);
    world.resource_mut::<Time<Fixed>>().set_timestep(tick_length(&tuning));
}
