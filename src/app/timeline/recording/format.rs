//! A recording as it is saved. The file's frozen structs are converted here, and nowhere else.

use collision::Layers;
use level::{Goal, Tuning};
use route::Plan;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::step::Step;
use super::{Recording, v4};
use crate::app::simulation::{
    Action, BodyId, BodyState, GroupId, HeadsStraight, PlayerState, RaceClock, Surroundings, WallId,
};
use crate::sim::{Intent, Motion, Push};

/// Reads any version.
impl<'de> Deserialize<'de> for Recording {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let file = v4::Recording::deserialize(deserializer)?;
        Ok(Self {
            heads_straight: HeadsStraight(file.version < 3 && file.has_followers()),
            level: file.level,
            player: file.player.into(),
            surroundings: file.surroundings.map(Surroundings::from),
            steps: file.steps.into_iter().map(Step::from).collect(),
        })
    }
}

/// Writes the lowest version that holds the recording.
impl Serialize for Recording {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { level, player, surroundings, steps, heads_straight } = self;
        let mut file = v4::Recording {
            version: 1,
            level: level.clone(),
            player: (*player).into(),
            surroundings: surroundings.as_ref().map(v4::Surroundings::from),
            steps: steps.iter().map(v4::Step::from).collect(),
        };
        let follows_ways = file.has_followers() && !heads_straight.0;
        file.version = if follows_ways { 3 } else { file.lowest_version() };
        file.serialize(serializer)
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

impl From<v4::Step> for Step {
    fn from(file: v4::Step) -> Self {
        Self {
            actions: file.actions.into_iter().map(Action::from).collect(),
            ticks: file.ticks,
            intent: Intent { direction: file.direction, dash: file.dash },
            checkpoint: file.checkpoint,
        }
    }
}

impl From<&Step> for v4::Step {
    fn from(step: &Step) -> Self {
        let Step { ref actions, ticks, intent: Intent { direction, dash }, checkpoint } = *step;
        let actions = actions.iter().map(v4::Action::from).collect();
        Self { actions, ticks, direction, dash, checkpoint }
    }
}

impl From<v4::Action> for Action {
    fn from(file: v4::Action) -> Self {
        match file {
            v4::Action::Walls(walls) => Self::Walls(
                walls.into_iter().map(|(id, wall)| (WallId(id), wall.map(Into::into))).collect(),
            ),
            v4::Action::Tune(tuning) => Self::Tune(tuning.into()),
            v4::Action::Start(start) => Self::Start(start),
            v4::Action::Goal(goal) => {
                Self::Goal(goal.map(|goal| Goal::new(goal.centre, goal.radius)))
            }
            v4::Action::Name(name) => Self::Name(name),
            v4::Action::Restart => Self::Restart,
            v4::Action::Regroup(walls, group) => Self::Regroup(
                walls.into_iter().map(WallId).collect(),
                group.map(|(id, group)| (GroupId(id), group)),
            ),
            v4::Action::Bodies(bodies) => {
                Self::Bodies(bodies.into_iter().map(|(id, body)| (BodyId(id), body)).collect())
            }
            v4::Action::Ignores(bits) => Self::Ignores(Layers(bits)),
            v4::Action::All(actions) => Self::All(actions.into_iter().map(Self::from).collect()),
        }
    }
}

impl From<&Action> for v4::Action {
    fn from(action: &Action) -> Self {
        match action {
            Action::Walls(walls) => {
                Self::Walls(walls.iter().map(|(id, wall)| (id.0, wall.map(Into::into))).collect())
            }
            Action::Tune(tuning) => Self::Tune((*tuning).into()),
            Action::Start(start) => Self::Start(*start),
            Action::Goal(goal) => {
                Self::Goal(goal.map(|goal| v4::Goal { centre: goal.centre, radius: goal.radius }))
            }
            Action::Name(name) => Self::Name(name.clone()),
            Action::Regroup(walls, group) => Self::Regroup(
                walls.iter().map(|wall| wall.0).collect(),
                group.clone().map(|(id, group)| (id.0, group)),
            ),
            Action::Bodies(bodies) => {
                Self::Bodies(bodies.iter().map(|&(id, body)| (id.0, body)).collect())
            }
            Action::Ignores(layers) => Self::Ignores(layers.0),
            Action::All(actions) => Self::All(actions.iter().map(Self::from).collect()),
            Action::Restart => Self::Restart,
        }
    }
}

impl From<v4::Tuning> for Tuning {
    fn from(file: v4::Tuning) -> Self {
        let mut tuning = Self::for_radius(file.radius);
        tuning.speed = file.speed;
        tuning.acceleration_time = file.acceleration_time;
        tuning.braking_time = file.braking_time;
        tuning.dash = file.dash;
        tuning.dash_time = file.dash_time.unwrap_or(0.0);
        tuning.tick_rate = file.tick_rate;
        tuning.keep_speed_beyond = file.keep_speed_beyond;
        tuning
    }
}

impl From<Tuning> for v4::Tuning {
    fn from(tuning: Tuning) -> Self {
        Self {
            radius: tuning.radius,
            speed: tuning.speed,
            acceleration_time: tuning.acceleration_time,
            braking_time: tuning.braking_time,
            dash: tuning.dash,
            dash_time: (tuning.dash_time != 0.0).then_some(tuning.dash_time),
            tick_rate: tuning.tick_rate,
            keep_speed_beyond: tuning.keep_speed_beyond,
        }
    }
}
