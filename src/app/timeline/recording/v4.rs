//! Versions 1 to 3 of the recording format, as they stand in a file. Each only adds fields that may be
//! left out, so these structs read and write them all. From version 3, `GoTo` and `Chase` follow ways.
//!
//! Never change what is here. Even the structs' names count, since RON lets a file spell them out.

use bevy::math::{DVec2, Vec2};
use level::{Group, Level, LevelBody, Steering, files};
use serde::{Deserialize, Deserializer, Serialize, de};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recording {
    #[serde(deserialize_with = "version")]
    pub version: u32,
    /// In the level format, which has a version of its own.
    pub level: Level,
    pub player: PlayerState,
    /// Version 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub surroundings: Option<Surroundings>,
    pub steps: Vec<Step>,
}

impl Recording {
    /// Whether any body is ever set to `GoTo` or `Chase`.
    pub fn has_followers(&self) -> bool {
        let mut actions = self.steps.iter().flat_map(|step| &step.actions);
        self.level.bodies.iter().any(is_follower) || actions.any(Action::sets_a_follower)
    }

    /// For a recording in which no body follows a way.
    pub fn lowest_version(&self) -> u32 {
        let mut actions = self.steps.iter().flat_map(|step| &step.actions);
        let has_newer_state = self.player.dash.is_some() || self.surroundings.is_some();
        if actions.all(Action::is_in_version_1) && !has_newer_state {
            self.level.lowest_version()
        } else {
            2
        }
    }
}

#[derive(Serialize, Deserialize)]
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
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dash {
    pub left: DVec2,
    pub seconds: f64,
}

#[derive(Serialize, Deserialize)]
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

fn is_follower(body: &LevelBody) -> bool {
    matches!(body.steering, Steering::GoTo { .. } | Steering::Chase)
}

impl Action {
    fn sets_a_follower(&self) -> bool {
        match self {
            Self::Bodies(bodies) => {
                bodies.iter().filter_map(|(_, body)| body.as_ref()).any(is_follower)
            }
            Self::All(actions) => actions.iter().any(Self::sets_a_follower),
            _ => false,
        }
    }
    fn is_in_version_1(&self) -> bool {
        match self {
            Self::Tune(tuning) => tuning.dash_time.is_none(),
            Self::Walls(_) | Self::Start(_) | Self::Goal(_) | Self::Name(_) | Self::Restart => true,
            Self::Regroup(..) | Self::Bodies(_) | Self::Ignores(_) | Self::All(_) => false,
        }
    }
}

/// The moving walls and the other bodies, if they are not as the level starts.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Surroundings {
    pub wander_clock: f64,
    /// Each moving group's place in the level, and its time.
    pub clocks: Vec<(usize, f64)>,
    pub bodies: Vec<BodyState>,
}

#[derive(Serialize, Deserialize)]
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

/// The way that a body is following.
#[derive(Serialize, Deserialize)]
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
    files::check_version("recording", version, 3).map_err(de::Error::custom)?;
    Ok(version)
}
