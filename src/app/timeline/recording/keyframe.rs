//! Converts the state of the simulation to and from a recording's keyframes.

use std::time::Duration;

use collision::hits::Projectile;
use collision::limits::Limit;
use level::{Error, Tuning};
use route::Traveller;
use serde::de::IgnoredAny;
use wallslide::{BodyState, TouchKind};

use super::v4::{self, Keyframe};
use crate::app::simulation::{BodyId, GameState, GroupId, ObjectId, ZoneId};

/// Wider than the limit of a coordinate, since a body can walk past that before it is stopped.
pub const STORED_NUMBER: Limit = Limit::new(-1e12, 1e12);

impl Keyframe {
    /// For the end of a step. It leaves out what travellers remember, which is long, and of no use to another solver.
    pub fn of(state: &GameState) -> Self {
        let mut keyframe = Self::to_begin_from(state);
        for body in &mut keyframe.surroundings.bodies {
            body.traveller = None;
        }
        keyframe
    }

    /// The rest of a snapshot only describes the last tick, or is never set in the prototype.
    pub fn to_begin_from(state: &GameState) -> Self {
        let BodyState { position, motion, .. } = *state.player();
        let player = v4::PlayerState {
            position,
            velocity: motion.velocity,
            achieved: motion.achieved_velocity,
            facing: motion.facing,
            is_wedged: motion.is_wedged,
            clock: state.race_clock,
            dash: (motion.dash.seconds > 0.0).then_some(motion.dash),
        };
        let surroundings = v4::Surroundings {
            wander_clock: state.snapshot.wander_clock,
            clocks: state.patrols().map(|(group, time)| (group.0, time)).collect(),
            bodies: state.others().iter().filter_map(body_to_file).collect(),
            plates_down: state.snapshot.plates.iter().filter_map(plate_to_file).collect(),
            shots: state.snapshot.projectiles.iter().map(|(_, shot)| shot_to_file(shot)).collect(),
        };
        Self { player, surroundings }
    }

    pub fn to_state(&self, time: Duration) -> GameState {
        let Self { player, surroundings } = self;
        let mut state = GameState::with_player_at(player.position);
        state.time = time;
        state.race_clock = player.clock;
        let motion = &mut state.player_mut().motion;
        motion.velocity = player.velocity;
        motion.achieved_velocity = player.achieved;
        motion.facing = player.facing;
        motion.is_wedged = player.is_wedged;
        motion.dash = player.dash.unwrap_or_default();
        state.snapshot.wander_clock = surroundings.wander_clock;
        state.snapshot.bodies.extend(surroundings.bodies.iter().map(body_from_file));
        let down = |&zone| (ObjectId::Zone(ZoneId(zone)), true);
        state.snapshot.plates.extend(surroundings.plates_down.iter().map(down));
        state.snapshot.projectiles.extend(surroundings.shots.iter().map(shot_from_file));
        for &(group, time) in &surroundings.clocks {
            state.add_patrol(GroupId(group), time);
        }
        state
    }

    pub fn check(&self) -> Result<(), Error> {
        let Self { player, surroundings } = self;
        let mut vectors = vec![player.position, player.velocity, player.achieved, player.facing];
        if let Some(dash) = &player.dash {
            Tuning::RAMP_TIME.check("the time left of a dash", dash.seconds)?;
            vectors.push(dash.left);
        }
        for vector in vectors {
            STORED_NUMBER.check_point("a number of the player's state", vector)?;
        }
        let clocks = surroundings.clocks.iter().map(|&(_, time)| time);
        for time in clocks.chain([surroundings.wander_clock]) {
            Limit::new(0.0, 1e9).check("a clock", time)?;
        }
        for body in &surroundings.bodies {
            STORED_NUMBER.check_point("a coordinate of a body", body.position)?;
            STORED_NUMBER.check_point("a body's velocity", body.achieved)?;
        }
        for shot in &surroundings.shots {
            for vector in [shot.position, shot.velocity, [shot.radius, shot.lifetime].into()] {
                STORED_NUMBER.check_point("a number of a shot", vector)?;
            }
        }
        Ok(())
    }
}

fn plate_to_file(&(id, _): &(ObjectId, bool)) -> Option<usize> {
    if let ObjectId::Zone(zone) = id { Some(zone.0) } else { None }
}

fn shot_to_file(shot: &Projectile<ObjectId>) -> v4::Shot {
    let Projectile { position, velocity, radius, lifetime, owner, .. } = *shot;
    let turret = if let Some(ObjectId::Body(body)) = owner { Some(body.0) } else { None };
    v4::Shot { turret, position, velocity, radius, lifetime }
}

fn shot_from_file(file: &v4::Shot) -> (ObjectId, Projectile<ObjectId>) {
    let mut shot = Projectile::new(file.position, file.velocity);
    shot.owner = file.turret.map(BodyId).map(ObjectId::Body);
    shot.radius = file.radius;
    shot.lifetime = file.lifetime;
    (ObjectId::Shot, shot)
}

fn body_to_file(body: &BodyState<ObjectId>) -> Option<v4::BodyState> {
    let ObjectId::Body(id) = body.id else { return None };
    let crushed_by = body.touching.iter().filter_map(|touch| match touch {
        (TouchKind::Crusher, ObjectId::Group(group)) => Some(group.0),
        _ => None,
    });
    Some(v4::BodyState {
        body: id.0,
        position: body.position,
        is_wedged: body.motion.is_wedged,
        crushed_by: crushed_by.collect(),
        achieved: body.motion.achieved_velocity,
        traveller: body
            .journey
            .as_ref()
            .map(|journey| journey.traveller.clone())
            .filter(|traveller| *traveller != Traveller::default()),
        plan: IgnoredAny,
    })
}

fn body_from_file(file: &v4::BodyState) -> BodyState<ObjectId> {
    let mut body = BodyState::at(ObjectId::Body(BodyId(file.body)), file.position);
    body.motion.is_wedged = file.is_wedged;
    body.motion.achieved_velocity = file.achieved;
    let crusher = |&group| (TouchKind::Crusher, ObjectId::Group(GroupId(group)));
    body.touching = file.crushed_by.iter().map(crusher).collect();
    body.journey = file.traveller.clone().map(|traveller| Box::new(traveller.into()));
    body
}
