//! All that ticks change. With the level, it decides every later tick.

use std::time::Duration;

use bevy::prelude::*;
use collision::DVec2;
use wallslide::inspector::explain::Explanation;
use wallslide::{
    BodyState, DriverState, MovingWallsState, Projectile, SlideReport, Snapshot, SpawnOrder,
    turret_shot,
};

use super::action::{GroupId, ObjectId};
use super::edited_level::EditedLevel;
use super::entities::LevelEntities;
use super::events::TickEvents;
use super::player;
use super::race_clock::RaceClock;
use super::touched::TouchedWalls;

/// `Time<Simulated>` is the simulation clock. It counts the ticks' time from the level's start, stands
/// still while paused, and goes back on rewinding. Within a tick, `Time` is this clock.
#[derive(Clone, Copy, Default)]
pub struct Simulated;

#[derive(Clone, Debug, PartialEq)]
pub struct GameState {
    /// The player is always its first body.
    pub snapshot: Snapshot<ObjectId>,
    pub race_clock: RaceClock,
    /// The simulation clock.
    pub time: Duration,
}

impl Default for GameState {
    fn default() -> Self {
        Self::with_player_at(DVec2::ZERO)
    }
}

impl GameState {
    /// With nothing but the player.
    pub fn with_player_at(position: DVec2) -> Self {
        let mut snapshot = Snapshot::default();
        snapshot.bodies.push(BodyState::at(ObjectId::Player, position));
        Self { snapshot, race_clock: default(), time: default() }
    }

    pub fn at_start(level: &EditedLevel) -> Self {
        let mut state = Self::with_player_at(level.start);
        for (&id, body) in level.bodies.iter() {
            state.snapshot.bodies.push(BodyState::at(ObjectId::Body(id), body.start));
        }
        for (&id, group) in level.groups.iter() {
            if group.properties.track.is_some() {
                state.add_patrol(id, 0.0);
            }
        }
        state
    }

    pub fn add_patrol(&mut self, group: GroupId, time: f64) {
        let driver = DriverState::Patrol(time);
        self.snapshot.moving_walls.push(MovingWallsState { id: ObjectId::Group(group), driver });
    }

    pub fn take(world: &World) -> Self {
        let LevelEntities { bodies, groups, zones, .. } = world.resource();
        let others = bodies.values().chain(groups.values()).chain(zones.values()).copied();
        let all = [player::entity(world)].into_iter().chain(others).chain(shots(world));
        // The level gives the setups, and a ghost has its own tuning.
        let mut snapshot =
            Snapshot::without_setups(world, all).map_ids(|entity| world.get(entity).copied());
        snapshot.plates.retain(|&(_, is_down)| is_down);
        snapshot.projectiles.retain(|(_, shot)| !shot.is_spent());
        let time = world.resource::<Time<Simulated>>().elapsed();
        Self { snapshot, race_clock: *player::get(world), time }
    }

    /// Goes to this state, and forgets the last tick, which did not lead here.
    pub fn restore(&self, world: &mut World) {
        self.correct(world);
        let mut player = player::entity_mut(world);
        player.insert((SlideReport::default(), TouchedWalls::default()));
        if let Some(mut explanation) = player.get_mut::<Explanation>() {
            *explanation = default();
        }
        world.insert_resource(TickEvents::default());
    }

    /// Goes to this state, and keeps the reports of the last tick. It passes over any group or body that
    /// the level does not have.
    pub fn correct(&self, world: &mut World) {
        let LevelEntities { bodies, groups, zones, .. } = world.resource();
        let player = player::entity(world);
        let entity_of = |id| match id {
            ObjectId::Player => Some(player),
            ObjectId::Body(id) => bodies.get(&id).copied(),
            ObjectId::Group(id) => groups.get(&id).copied(),
            ObjectId::Zone(id) => zones.get(&id).copied(),
            ObjectId::Shot => None,
        };
        let mut snapshot = self.snapshot.map_ids(entity_of);
        // Only those that are down are kept, so all go up first.
        snapshot.plates.splice(..0, zones.values().map(|&zone| (zone, false)));
        let flying: Vec<_> =
            self.snapshot.projectiles.iter().map(|(_, shot)| shot.map_ids(entity_of)).collect();
        for shot in shots(world) {
            world.despawn(shot);
        }
        for shot in flying {
            world.spawn(turret_shot(Projectile(shot)));
        }
        snapshot.restore(world);
        world.entity_mut(player).insert(self.race_clock);
        let mut clock = Time::<Simulated>::default();
        clock.advance_to(self.time);
        world.insert_resource(clock);
    }

    pub fn player(&self) -> &BodyState<ObjectId> {
        &self.snapshot.bodies[0]
    }

    pub fn player_mut(&mut self) -> &mut BodyState<ObjectId> {
        &mut self.snapshot.bodies[0]
    }

    /// The bodies besides the player.
    pub fn others(&self) -> &[BodyState<ObjectId>] {
        &self.snapshot.bodies[1..]
    }

    /// Each moving group, with its clock.
    pub fn patrols(&self) -> impl Iterator<Item = (GroupId, f64)> {
        self.snapshot.moving_walls.iter().filter_map(|walls| match (walls.id, walls.driver) {
            (ObjectId::Group(id), DriverState::Patrol(time)) => Some((id, time)),
            _ => None,
        })
    }

    /// How many things it has a state for, besides the player.
    pub fn size(&self) -> usize {
        let Snapshot { moving_walls, projectiles, plates, .. } = &self.snapshot;
        self.others().len() + moving_walls.len() + projectiles.len() + plates.len()
    }

    pub fn seconds(&self) -> f64 {
        self.time.as_secs_f64()
    }
}

/// In the order that they were fired.
fn shots(world: &World) -> Vec<Entity> {
    let Some(mut shots) = world.try_query_filtered::<(Entity, &SpawnOrder), With<Projectile>>()
    else {
        return Vec::new();
    };
    shots.iter(world).sort::<&SpawnOrder>().map(|(shot, _)| shot).collect()
}
