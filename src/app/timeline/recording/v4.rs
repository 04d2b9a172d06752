//! Versions 1 to 4 of the recording format, as they stand in a file. Each only adds fields that may be
//! left out, so these structs read them all.
//!
//! Saved files depend on every name here, even the structs', since RON lets a file spell them out.

use bevy::math::{DVec2, Vec2};
use level::{Group, Level, LevelBody, files};
use serde::{Deserialize, Deserializer, Serialize, de};

pub const VERSION: u32 = 4;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recording {
    #[serde(deserialize_with = "version")]
    pub version: u32,
    /// Version 4. Earlier versions were all made by solver 1.
    #[serde(default = "first_solver")]
    pub solver: u32,
    /// In the level format, which has a version of its own.
    pub level: Level,
    pub player: PlayerState,
    /// Version 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub surroundings: Option<Surroundings>,
    pub steps: Vec<Step>,
}

fn first_solver() -> u32 {
    1
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerState {
    pub position: DVec2,
    pub velocity: DVec2,
    pub facing: DVec2,
    pub is_wedged: bool,
    pub clock: Clock,
    /// Version 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dash: Option<Dash>,
}

/// What is left of a dash that is under way.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dash {
    pub left: DVec2,
    pub seconds: f64,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Clock {
    Ready,
    Running(usize),
    Finished(usize),
    Spoilt,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<Action>,
    pub ticks: usize,
    pub direction: Vec2,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub dash: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checkpoint: Option<DVec2>,
    /// Version 4, as is `corrected`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keyframe: Option<Keyframe>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub corrected: bool,
}

/// Everything that ticks change.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keyframe {
    pub player: PlayerState,
    pub surroundings: Surroundings,
}

#[derive(Serialize, Deserialize)]
pub enum Action {
    Walls(Vec<(usize, Option<(DVec2, DVec2)>)>),
    Tune(Tuning),
    Start(DVec2),
    Goal(Option<Goal>),
    Name(String),
    Restart,
    /// Version 2, as are the rest.
    Regroup(Vec<usize>, Option<(usize, Group)>),
    Bodies(Vec<(usize, Option<LevelBody>)>),
    /// A bit for each layer.
    Ignores(u32),
    All(Vec<Action>),
}

/// The moving walls and the other bodies.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Surroundings {
    pub wander_clock: f64,
    /// Each moving group's index in the level, and its time.
    pub clocks: Vec<(usize, f64)>,
    pub bodies: Vec<BodyState>,
}

impl Surroundings {
    /// What a recording means by leaving them out.
    pub fn at_start(level: &Level) -> Self {
        let moving = level.groups.iter().enumerate().filter(|(_, group)| group.track.is_some());
        let bodies = level.bodies.iter().enumerate().map(|(index, body)| BodyState {
            body: index,
            position: body.start,
            is_wedged: false,
            crushed_by: Vec::new(),
            plan: None,
        });
        Self {
            wander_clock: 0.0,
            clocks: moving.map(|(index, _)| (index, 0.0)).collect(),
            bodies: bodies.collect(),
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BodyState {
    pub body: usize,
    pub position: DVec2,
    pub is_wedged: bool,
    pub crushed_by: Vec<usize>,
    /// Version 3.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plan: Option<Plan>,
}

/// The route that a body is following.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub from: DVec2,
    pub to: DVec2,
    pub walked: f64,
    pub position: DVec2,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub radius: f64,
    pub speed: f64,
    pub acceleration_time: f64,
    pub braking_time: f64,
    pub dash: f64,
    /// Version 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dash_time: Option<f64>,
    pub tick_rate: f64,
    pub keep_speed_beyond: Option<f64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub centre: DVec2,
    pub radius: f64,
}

fn version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let version = u32::deserialize(deserializer)?;
    files::check_version("recording", version, VERSION).map_err(de::Error::custom)?;
    Ok(version)
}
