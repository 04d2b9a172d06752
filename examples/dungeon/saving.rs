//! A saved game is wallslide's snapshot, and the game's own `Thing`s beside it.

use std::path::PathBuf;

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use wallslide::prelude::*;

use crate::cave::Depth;
use crate::things::{Hero, Kind, Thing};

#[derive(Resource)]
pub struct SaveFile(pub PathBuf);

#[derive(Serialize, Deserialize)]
struct SavedGame {
    depth: u64,
    snapshot: Snapshot<u64>,
    things: Vec<(u64, Thing)>,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(SaveFile("dungeon.save.ron".into()))
        .add_systems(Last, save.map(report).run_if(input_just_pressed(KeyCode::F5)))
        .add_systems(Last, load.map(report).run_if(input_just_pressed(KeyCode::F9)));
}

fn save(world: &mut World, things: &mut QueryState<(Entity, &Thing)>) -> Result {
    let game = SavedGame {
        depth: world.resource::<Depth>().0,
        snapshot: Snapshot::take(world).map_ids(|entity| Some(entity.to_bits())),
        things: things.iter(world).map(|(entity, &thing)| (entity.to_bits(), thing)).collect(),
    };
    Ok(std::fs::write(&world.resource::<SaveFile>().0, ron::to_string(&game)?)?)
}

fn load(
    world: &mut World,
    old: &mut QueryState<Entity, (With<Thing>, Without<ChildOf>)>,
) -> Result {
    let game: SavedGame =
        ron::from_str(&std::fs::read_to_string(&world.resource::<SaveFile>().0)?)?;
    for entity in old.iter(world).collect::<Vec<_>>() {
        world.despawn(entity);
    }
    world.insert_resource(Depth(game.depth));
    let entities = game.snapshot.spawn(world);
    for (id, thing) in game.things {
        let entity = *entities.get(&id).ok_or("the saved game is damaged")?;
        world.entity_mut(entity).insert(thing);
        if thing.kind == Kind::Hero {
            world.entity_mut(entity).insert(Hero);
        }
    }
    Ok(())
}

fn report(result: Result) {
    if let Err(error) = result {
        warn!("the saved game: {error}");
    }
}
