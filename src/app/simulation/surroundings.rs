//! All that ticks change besides the player: the moving walls' clocks, and the other bodies.

use bevy::prelude::*;
use collision::DVec2;
use route::Plan;

use super::action::{BodyId, GroupId};
use super::edited_level::EditedLevel;
use super::entities::{LevelEntities, MovingGroup};
use super::events::TickEvents;
use super::steering::WanderClock;
use crate::sim::{Journey, Motion, Patrol, Position, Touching};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surroundings {
    pub wander_clock: f64,
    /// Of each group that moves.
    pub clocks: Vec<(GroupId, f64)>,
    pub bodies: Vec<BodyState>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BodyState {
    pub id: BodyId,
    pub position: DVec2,
    pub is_wedged: bool,
    pub crushed_by: Vec<GroupId>,
    pub plan: Option<Plan>,
}

impl Surroundings {
    pub fn at_start(level: &EditedLevel) -> Self {
        let moving =
            level.extras.groups.iter().filter(|(_, group)| group.properties.track.is_some());
        let bodies = level.extras.bodies.iter().map(|(&id, body)| BodyState {
            id,
            position: body.start,
            is_wedged: false,
            crushed_by: Vec::new(),
            plan: None,
        });
        Self {
            wander_clock: 0.0,
            clocks: moving.map(|(&id, _)| (id, 0.0)).collect(),
            bodies: bodies.collect(),
        }
    }

    pub fn take(world: &World) -> Self {
        let entities = world.resource::<LevelEntities>();
        let clocks = entities
            .groups
            .iter()
            .filter_map(|(&id, &entity)| Some((id, world.get::<Patrol>(entity)?.time)));
        let bodies = entities.bodies.iter().filter_map(|(&id, &entity)| {
            let entity = world.entity(entity);
            let crushers = entity.get::<Touching>()?.crushers.iter();
            Some(BodyState {
                id,
                position: entity.get::<Position>()?.0,
                is_wedged: entity.get::<Motion>()?.is_wedged,
                crushed_by: crushers
                    .filter_map(|&wall| Some(world.get::<MovingGroup>(wall)?.id))
                    .collect(),
                plan: entity.get::<Journey>().and_then(|journey| journey.follower.plan),
            })
        });
        Self {
            wander_clock: world.resource::<WanderClock>().0,
            clocks: clocks.collect(),
            bodies: bodies.collect(),
        }
    }

    /// Passes over any group or body that the level does not have.
    pub fn restore(&self, world: &mut World) {
        world.insert_resource(WanderClock(self.wander_clock));
        world.insert_resource(TickEvents::default());
        world.resource_scope(|world, entities: Mut<LevelEntities>| {
            for (id, time) in &self.clocks {
                if let Some(mut patrol) =
                    entities.groups.get(id).and_then(|&entity| world.get_mut::<Patrol>(entity))
                {
                    patrol.time = *time;
                }
            }
            for state in &self.bodies {
                let Some(&entity) = entities.bodies.get(&state.id) else { continue };
                let mut touching = Touching::default();
                touching.crushers.extend(
                    state.crushed_by.iter().filter_map(|id| entities.groups.get(id).copied()),
                );
                let motion = Motion { is_wedged: state.is_wedged, ..default() };
                world.entity_mut(entity).insert((Position(state.position), motion, touching));
                if let Some(mut journey) = world.get_mut::<Journey>(entity) {
                    journey.follower.plan = state.plan;
                }
            }
        });
    }

    /// How many things it has a state for.
    pub fn size(&self) -> usize {
        self.clocks.len() + self.bodies.len()
    }
}
