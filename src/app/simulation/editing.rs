//! Changes the edited level, and keeps its entities in step.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use bevy::prelude::*;
use level::{Error, Level, Tuning, Zone};
use wallslide::{Body, IgnoreLayers, Solid};

use super::action::{Action, WallId};
use super::edited_level::{EditedLevel, Fingerprint};
use super::entities::LevelEntities;
use super::player;
use super::race_clock::RaceClock;
use super::shared::Shared;
use super::state::{GameState, Simulated};

/// Another level has taken the last one's place, so every [`WallId`] has a new meaning.
#[derive(Event)]
pub struct LevelReplaced;

/// Puts everything at its start, in a new level.
pub fn replace_level(world: &mut World, level: Level) {
    // Emptied first, so that the index is built for the new level alone.
    restore_level(world, EditedLevel::default());
    restore_level(world, EditedLevel::new(level));
    GameState::at_start(world.resource()).restore(world);
    world.trigger(LevelReplaced);
    world.flush();
}

/// Goes to another state of the level, and touches only what differs.
pub fn restore_level(world: &mut World, level: EditedLevel) {
    let changed = level.differing_walls(world.resource());
    let before = std::mem::replace(&mut *world.resource_mut::<EditedLevel>(), level);
    update_entities(world, changed, &before);
    update_player(world);
}

/// Applies an action to the level and to the entities, and returns the action that undoes it.
pub fn apply(world: &mut World, action: &Action) -> Result<Action, Error> {
    let before = world.resource::<EditedLevel>().fingerprint();
    let inverse = world.resource_mut::<EditedLevel>().apply(action)?;
    let parts = action.parts();
    let mut changed = Vec::new();
    for part in &parts {
        if let Action::Walls(changes) = part {
            changed.extend(changes.iter().map(|&(id, _)| id));
        }
    }
    update_entities(world, changed, &before);
    update_player(world);
    if *player::get::<RaceClock>(world) != RaceClock::Ready {
        player::entity_mut(world).insert(RaceClock::Spoilt);
    }
    for part in parts {
        if *part == Action::Restart {
            let time = world.resource::<Time<Simulated>>().elapsed();
            GameState { time, ..GameState::at_start(world.resource()) }.restore(world);
        } else if let Action::Start(_) = part {
            // A run counts only from the start, which the player is no longer at.
            player::entity_mut(world).insert(RaceClock::Spoilt);
        }
    }
    Ok(inverse)
}

pub fn tick_length(tuning: &Tuning) -> Duration {
    Duration::from_secs_f64(tuning.tick_rate.recip())
}

/// Follows a change to these walls, and any to the rest of the level.
fn update_entities(world: &mut World, mut walls: Vec<WallId>, before: &Fingerprint) {
    world.resource_scope(|world, mut entities: Mut<LevelEntities>| {
        let now = world.resource::<EditedLevel>().fingerprint();
        let mut groups: BTreeSet<_> =
            walls.iter().filter_map(|&wall| now.groups.id_of(wall)).collect();
        if now.groups != before.groups {
            for id in keys_that_differ(&before.groups, &now.groups) {
                groups.insert(id);
                let versions = before.groups.get(&id).into_iter().chain(now.groups.get(&id));
                walls.extend(versions.flat_map(|group| &group.walls));
            }
        }
        for id in differing(&before.bodies, &now.bodies) {
            entities.update_body(world, id, before.bodies.get(&id));
        }
        for id in differing(&before.zones, &now.zones) {
            entities.update_zone(world, id);
            // A door that has lost its plate goes back to its timer.
            let opened = before.zones.get(&id).and_then(Zone::opens);
            let named =
                now.groups.iter().filter(|(_, group)| opened == Some(&group.properties.name));
            groups.extend(named.map(|(&id, _)| id));
        }
        for id in differing(&before.ground.solids, &now.ground.solids) {
            entities.update_solid(world, id);
        }
        for id in differing(&before.ground.grids, &now.ground.grids) {
            entities.update_grid(world, id);
        }
        for id in walls {
            entities.update_wall(world, id);
        }
        for id in groups {
            entities.update_group(world, id);
        }
    });
}

fn update_player(world: &mut World) {
    let level = world.resource::<EditedLevel>();
    let tuning = level.tuning;
    let ignores = IgnoreLayers(level.ignores);
    // A solid body makes a long move in rounds, and a whole move is easier to explain.
    let is_solid = !level.bodies.is_empty();
    let mut player = player::entity_mut(world);
    player.insert((Body::from(tuning), ignores));
    if is_solid {
        player.insert(Solid);
    } else {
        player.remove::<Solid>();
    }
    world.resource_mut::<Time<Fixed>>().set_timestep(tick_length(&tuning));
}

/// The keys whose values are not the same in both maps. It is quick if neither has been changed.
pub fn differing<K: Copy + Ord, V: PartialEq>(
    first: &Shared<BTreeMap<K, V>>,
    second: &Shared<BTreeMap<K, V>>,
) -> BTreeSet<K> {
    if first == second { BTreeSet::new() } else { keys_that_differ(first, second) }
}

fn keys_that_differ<K: Copy + Ord, V: PartialEq>(
    first: &BTreeMap<K, V>,
    second: &BTreeMap<K, V>,
) -> BTreeSet<K> {
    let keys = first.keys().chain(second.keys()).copied();
    keys.filter(|key| first.get(key) != second.get(key)).collect()
}
