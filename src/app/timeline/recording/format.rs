//! Converts a recording to and from the file's structs.

use collision::Layers;
use level::{Goal, Tuning};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::step::Step;
use super::{Recording, v4};
use crate::app::simulation::{Action, BodyId, GroupId, WallId};
use wallslide::Intent;

/// Reads any version.
impl<'de> Deserialize<'de> for Recording {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let v4::Recording { version: _, solver, level, player, surroundings, steps } =
            v4::Recording::deserialize(deserializer)?;
        let surroundings = surroundings.unwrap_or_else(|| v4::Surroundings::at_start(&level));
        let start = v4::Keyframe { player, surroundings };
        Ok(Self { solver, level, start, steps: steps.into_iter().map(Step::from).collect() })
    }
}

impl Serialize for Recording {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { solver, level, start, steps } = self;
        let is_at_start = start.surroundings == v4::Surroundings::at_start(level);
        let file = v4::Recording {
            version: v4::VERSION,
            solver: *solver,
            level: level.clone(),
            player: start.player.clone(),
            surroundings: (!is_at_start).then(|| start.surroundings.clone()),
            steps: steps.iter().map(v4::Step::from).collect(),
        };
        file.serialize(serializer)
    }
}

impl From<v4::Step> for Step {
    fn from(file: v4::Step) -> Self {
        Self {
            actions: file.actions.into_iter().map(Action::from).collect(),
            ticks: file.ticks,
            intent: Intent::towards(file.direction).with_dash(file.dash),
            checkpoint: file.checkpoint,
            keyframe: file.keyframe.map(Box::new),
            is_corrected: file.corrected,
        }
    }
}

impl From<&Step> for v4::Step {
    fn from(step: &Step) -> Self {
        Self {
            actions: step.actions.iter().map(v4::Action::from).collect(),
            ticks: step.ticks,
            direction: step.intent.direction,
            dash: step.intent.dash,
            checkpoint: step.checkpoint,
            keyframe: step.keyframe.as_deref().cloned(),
            corrected: step.is_corrected,
        }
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
