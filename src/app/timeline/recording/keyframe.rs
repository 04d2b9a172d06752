//! Converts the state of the simulation to and from a recording's keyframes.

use std::time::Duration;

use collision::limits::Limit;
use level::{Error, Tuning};
use route::Plan;

use super::v4::{self, Keyframe};
use crate::app::simulation::{
    BodyId, BodyState, GroupId, PlayerState, RaceClock, Snapshot, Surroundings,
};
use crate::sim::{Motion, Push};

/// Wider than the limit of a coordinate, since a body can walk past that before it is stopped.
pub const STORED_NUMBER: Limit = Limit::new(-1e12, 1e12);

impl Keyframe {
    pub fn of(state: &Snapshot) -> Self {
        Self { player: state.player.into(), surroundings: (&*state.surroundings).into() }
    }

    pub fn to_state(&self, time: Duration) -> Snapshot {
        let surroundings = Surroundings::from(self.surroundings.clone()).into();
        Snapshot { player: self.player.clone().into(), surroundings, time }
    }

    pub fn check(&self) -> Result<(), Error> {
        let Self { player, surroundings } = self;
        let mut vectors = vec![player.position, player.velocity, player.facing];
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
            let Some(plan) = &body.plan else { continue };
            STORED_NUMBER.check("the distance that a body has walked", plan.walked)?;
            for point in [plan.from, plan.to, plan.position] {
                STORED_NUMBER.check_point("a coordinate of a body's plan", point)?;
            }
        }
        Ok(())
    }
}

impl From<v4::Surroundings> for Surroundings {
    fn from(file: v4::Surroundings) -> Self {
        let body = |v4::BodyState { body, position, is_wedged, crushed_by, plan }| BodyState {
            id: BodyId(body),
            position,
            is_wedged,
            crushed_by: crushed_by.into_iter().map(GroupId).collect(),
            plan: plan.map(|v4::Plan { from, to, walked, position }| Plan {
                from,
                to,
                walked,
                position,
            }),
        };
        Self {
            wander_clock: file.wander_clock,
            clocks: file.clocks.into_iter().map(|(group, time)| (GroupId(group), time)).collect(),
            bodies: file.bodies.into_iter().map(body).collect(),
        }
    }
}

impl From<&Surroundings> for v4::Surroundings {
    fn from(Surroundings { wander_clock, clocks, bodies }: &Surroundings) -> Self {
        let body =
            |BodyState { id, position, is_wedged, crushed_by, plan }: &BodyState| v4::BodyState {
                body: id.0,
                position: *position,
                is_wedged: *is_wedged,
                crushed_by: crushed_by.iter().map(|group| group.0).collect(),
                plan: plan.map(|Plan { from, to, walked, position }| v4::Plan {
                    from,
                    to,
                    walked,
                    position,
                }),
            };
        Self {
            wander_clock: *wander_clock,
            clocks: clocks.iter().map(|&(group, time)| (group.0, time)).collect(),
            bodies: bodies.iter().map(body).collect(),
        }
    }
}

impl From<v4::PlayerState> for PlayerState {
    fn from(file: v4::PlayerState) -> Self {
        let v4::PlayerState { position, velocity, facing, is_wedged, clock, dash } = file;
        let dash =
            dash.map_or_else(Push::default, |v4::Dash { left, seconds }| Push { left, seconds });
        let race_clock = match clock {
            v4::Clock::Ready => RaceClock::Ready,
            v4::Clock::Running(ticks) => RaceClock::Running(ticks),
            v4::Clock::Finished(ticks) => RaceClock::Finished(ticks),
            v4::Clock::Spoilt => RaceClock::Spoilt,
        };
        let motion = Motion { velocity, facing, dash, is_wedged, ..Motion::default() };
        Self { position, motion, race_clock }
    }
}

impl From<PlayerState> for v4::PlayerState {
    fn from(state: PlayerState) -> Self {
        // No `..`, so that the compiler points out new state that would not be recorded.
        let PlayerState { position, motion, race_clock } = state;
        let Motion {
            velocity,
            facing,
            dash: Push { left, seconds },
            is_wedged,
            // These only describe the last tick.
            achieved_velocity: _,
            is_dashing: _,
            is_refused: _,
            // Nothing in the prototype sets these.
            knock: _,
            is_dash_owed: _,
        } = motion;
        let dash = (seconds > 0.0).then_some(v4::Dash { left, seconds });
        let clock = match race_clock {
            RaceClock::Ready => v4::Clock::Ready,
            RaceClock::Running(ticks) => v4::Clock::Running(ticks),
            RaceClock::Finished(ticks) => v4::Clock::Finished(ticks),
            RaceClock::Spoilt => v4::Clock::Spoilt,
        };
        Self { position, velocity, facing, is_wedged, clock, dash }
    }
}
