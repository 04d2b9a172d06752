//! Versions 1 to 4 of the recording format, as they stand in a file. Each only adds fields that may be
//! left out, so these structs read them all.
//!
//! Saved files depend on the name of every field and variant, here and in the types that these hold.
//! The fixtures check that.

use bevy::math::{DVec2, Vec2};
use level::{Level, files};
use route::Traveller;
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize, de};
use wallslide::{Intent, TimedMove};

use crate::app::simulation::{Action, RaceClock};

pub const VERSION: u32 = 4;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recording {
    #[serde(deserialize_with = "version")]
    pub(super) version: u32,
    /// Version 4. Earlier versions were all made by solver 1.
    #[serde(default = "first_solver")]
    pub(super) solver: u32,
    /// Version 4. Whether the other bodies wait for the player's first move.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) bodies_wait: bool,
    /// In the level format, which has a version of its own.
    pub(super) level: Level,
    pub(super) player: PlayerState,
    /// Version 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) surroundings: Option<Surroundings>,
    pub(super) steps: Vec<Step>,
}

impl Recording {
    /// The state before the first tick.
    pub(super) fn start(&self) -> Keyframe {
        let surroundings = self.surroundings.clone();
        let surroundings = surroundings.unwrap_or_else(|| Surroundings::at_start(&self.level));
        Keyframe { player: self.player.clone(), surroundings }
    }
}

fn first_solver() -> u32 {
    1
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerState {
    pub position: DVec2,
    pub velocity: DVec2,
    /// Version 4. The velocity of its last move.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub achieved: DVec2,
    pub facing: DVec2,
    pub is_wedged: bool,
    pub clock: RaceClock,
    /// Version 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dash: Option<TimedMove>,
}

/// Some actions, then some ticks with the same intent.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<Action>,
    pub ticks: usize,
    pub direction: Vec2,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub dash: bool,
    /// Where the player was after the last tick.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checkpoint: Option<DVec2>,
    /// Version 4. The whole state after the last tick.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keyframe: Option<Box<Keyframe>>,
    /// Version 4. Whether that state came from an earlier recording, so that the ticks need not lead to it.
    #[serde(rename = "corrected", skip_serializing_if = "std::ops::Not::not")]
    pub is_corrected: bool,
}

impl Step {
    pub fn intent(&self) -> Intent {
        Intent::towards(self.direction).with_dash(self.dash)
    }
}

/// Everything that ticks change.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keyframe {
    pub player: PlayerState,
    pub surroundings: Surroundings,
}

/// The moving walls, the other bodies, the plates and the shots.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Surroundings {
    pub wander_clock: f64,
    /// Each moving group's index in the level, and its time.
    pub clocks: Vec<(usize, f64)>,
    pub bodies: Vec<BodyState>,
    /// Version 4, as are `shots`. The index of each zone that is a plate, and is down.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub plates_down: Vec<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shots: Vec<Shot>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    /// The index of the body that fired it, unless that is gone.
    pub turret: Option<usize>,
    pub position: DVec2,
    pub velocity: DVec2,
    pub radius: f64,
    pub lifetime: f64,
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
            achieved: DVec2::ZERO,
            traveller: None,
            plan: IgnoredAny,
        });
        Self {
            wander_clock: 0.0,
            clocks: moving.map(|(index, _)| (index, 0.0)).collect(),
            bodies: bodies.collect(),
            plates_down: Vec::new(),
            shots: Vec::new(),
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
    /// Version 4. The velocity of its last move.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub achieved: DVec2,
    /// Version 4, and only at the start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub traveller: Option<Traveller>,
    /// Version 3 only. It named a route, which is now found afresh.
    #[serde(default, skip_serializing)]
    pub plan: IgnoredAny,
}

fn is_zero(vector: &DVec2) -> bool {
    *vector == DVec2::ZERO
}

/// Once it has been read, a recording of any version is one of the newest.
fn version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let version = u32::deserialize(deserializer)?;
    files::check_version("recording", version, VERSION).map_err(de::Error::custom)?;
    Ok(VERSION)
}
