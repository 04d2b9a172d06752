//! Keeps the entities that the simulation reads in step with the level being edited.

use bevy::prelude::*;
use collision::{DVec2, Slide};
use level::{Error, Level, Tuning};
use serde::{Deserialize, Serialize};

use crate::app::simulation::edited_level::{Action, EditedLevel};
use crate::sim::{Body, Motion, Position, SlideReport, Wall, WallMap};

#[derive(Resource)]
pub struct LevelEntities {
    pub layout: EditedLevel,
    pub player: Entity,
    pub clock: RaceClock,
    /// Counts the levels set, so that what belongs to one can tell when it is gone.
    pub generation: u64,
    entities: Vec<Option<Entity>>,
}

impl FromWorld for LevelEntities {
    fn from_world(world: &mut World) -> Self {
        let player = world.spawn((Body::default(), SlideReport::default())).id();
        Self { layout: default(), player, clock: default(), generation: 0, entities: Vec::new() }
    }
}

/// A wall's id in the [`Layout`].
#[derive(Component)]
struct WallId(usize);

/// How far a run to the goal has got, in ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum RaceClock {
    #[default]
    Ready,
    Running(usize),
    Finished(usize),
    /// The level or the tuning changed on the way, so the run does not count.
    Spoilt,
}

/// All that the player carries between ticks. Part of the recording format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerState {
    pub position: DVec2,
    pub velocity: DVec2,
    pub facing: DVec2,
    pub is_wedged: bool,
    pub clock: RaceClock,
}

impl PlayerState {
    pub fn at(position: DVec2) -> Self {
        Self::new(position, Motion::default(), RaceClock::Ready)
    }

    fn new(
        position: DVec2,
        Motion { velocity, facing, is_wedged, .. }: Motion,
        clock: RaceClock,
    ) -> Self {
        Self { position, velocity, facing, is_wedged, clock }
    }

    pub fn motion(&self) -> Motion {
        Motion {
            velocity: self.velocity,
            facing: self.facing,
            is_wedged: self.is_wedged,
            ..default()
        }
    }
}

pub fn level(world: &World) -> &Level {
    &world.resource::<LevelEntities>().layout.level
}

pub fn tuning(world: &World) -> Tuning {
    level(world).tuning
}

/// One of the player's components.
pub fn player<C: Component + Clone + Default>(world: &World) -> C {
    world.get::<C>(world.resource::<LevelEntities>().player).cloned().unwrap_or_default()
}

pub fn last_slide(world: &World) -> Slide {
    player::<SlideReport>(world).slide
}

pub fn player_state(world: &World) -> PlayerState {
    PlayerState::new(
        player::<Position>(world).0,
        player(world),
        world.resource::<LevelEntities>().clock,
    )
}

pub fn set_player_state(world: &mut World, state: PlayerState) {
    let mut stage = world.resource_mut::<LevelEntities>();
    stage.clock = state.clock;
    let entity = stage.player;
    world.entity_mut(entity).insert((
        Position(state.position),
        state.motion(),
        SlideReport::default(),
    ));
}

/// The id of the wall that a slide or a search names by its number in the index.
pub fn wall_id(world: &World, number: usize) -> Option<usize> {
    Some(world.get::<WallId>(world.resource::<WallMap>().entity(number)?)?.0)
}

pub fn set_level(world: &mut World, level: Level) {
    let mut stage = world.resource_mut::<LevelEntities>();
    let old = std::mem::take(&mut stage.entities);
    let walls: Vec<_> =
        level.walls.iter().enumerate().map(|(id, &wall)| (Wall(wall), WallId(id))).collect();
    stage.layout = EditedLevel::new(level);
    stage.generation += 1;
    old.into_iter().flatten().for_each(|wall| _ = world.despawn(wall));
    world.resource_mut::<LevelEntities>().entities = world.spawn_batch(walls).map(Some).collect();
    tune_player(world);
}

/// Applies an action to the layout and to the entities, and returns the action that undoes it.
pub fn apply(world: &mut World, action: &Action) -> Result<Action, Error> {
    let mut stage = world.resource_mut::<LevelEntities>();
    let inverse = stage.layout.apply(action)?;
    if stage.clock != RaceClock::Ready {
        stage.clock = RaceClock::Spoilt;
    }
    match action {
        Action::Walls(changes) => world.resource_scope(|world, mut stage: Mut<LevelEntities>| {
            for &(id, wall) in changes {
                let length = stage.entities.len().max(id + 1);
                stage.entities.resize(length, None);
                let new = wall.map(|wall| world.spawn((Wall(wall), WallId(id))).id());
                if let Some(old) = std::mem::replace(&mut stage.entities[id], new) {
                    world.despawn(old);
                }
            }
        }),
        Action::Tune(_) => tune_player(world),
        Action::Restart => set_player_state(world, PlayerState::at(level(world).start)),
        // A run counts only from the start, which the player is no longer at.
        Action::Start(_) => stage.clock = RaceClock::Spoilt,
        Action::Goal(_) | Action::Name(_) => {}
    }
    Ok(inverse)
}

fn tune_player(world: &mut World) {
    let (player, tuning) = (world.resource::<LevelEntities>().player, tuning(world));
    world.entity_mut(player).insert(Body(tuning));
    world.resource_mut::<Time<Fixed>>().set_timestep(tick_length(&tuning));
}

pub fn tick_length(tuning: &Tuning) -> std::time::Duration {
    std::time::Duration::from_secs_f64(tuning.tick_rate.recip())
}
