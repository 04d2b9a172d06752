//! Versions 1 to 4 of the level format, as they stand in a file. Each only adds fields that may be
//! left out, so these structs read them all.
//!
//! Saved files depend on every name here and in the types that these hold, even the structs', since RON lets
//! a file spell them out. The fixtures check that.

use std::fmt;

use collision::limits::LAYER;
use collision::{DVec2, Segment};
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use super::{Solid, placed};
use crate::model::{MAX_WALLS, too_many, too_many_walls};
use crate::{
    Error, Goal, Gun, MAX_BODIES, MAX_GROUPS, MAX_ZONES, Steering, Tiles, WallMotion, ZoneRule,
    files,
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    #[serde(deserialize_with = "version")]
    pub version: u32,
    #[serde(default)]
    pub name: String,
    #[serde(deserialize_with = "placed::start")]
    pub start: DVec2,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "goal")]
    pub goal: Option<Goal>,
    /// Version 4.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "placed::size")]
    pub size: Option<DVec2>,
    #[serde(default, deserialize_with = "placed::radius")]
    pub radius: Option<f64>,
    #[serde(default, deserialize_with = "placed::speed")]
    pub speed: Option<f64>,
    #[serde(default, deserialize_with = "placed::acceleration_time")]
    pub acceleration_time: Option<f64>,
    #[serde(default, deserialize_with = "placed::braking_time")]
    pub braking_time: Option<f64>,
    #[serde(default, deserialize_with = "placed::dash")]
    pub dash: Option<f64>,
    /// Version 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "placed::dash_time")]
    pub dash_time: Option<f64>,
    #[serde(default, deserialize_with = "placed::tick_rate")]
    pub tick_rate: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "placed::keep_speed_beyond")]
    pub keep_speed_beyond: Option<f64>,
    /// Version 4.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grid: Option<f64>,
    /// Version 3.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub art: Option<Art>,
    /// Version 2, as are `groups` and `bodies`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ignores: Vec<Layer>,
    #[serde(deserialize_with = "walls")]
    pub walls: Vec<Segment>,
    /// Version 4, as are `tiles`.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "solids")]
    pub solids: Vec<Solid>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tiles: Vec<Tiles>,
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "groups")]
    pub groups: Vec<crate::Group>,
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "bodies")]
    pub bodies: Vec<crate::LevelBody>,
    /// Version 4.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "zones")]
    pub zones: Vec<crate::Zone>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    pub centre: DVec2,
    pub size: DVec2,
    pub rule: ZoneRule,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Art {
    pub file: String,
    #[serde(skip_serializing_if = "is_default")]
    pub level: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub scale: Option<f64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub layer: Layer,
    #[serde(default, skip_serializing_if = "is_default")]
    pub one_way: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub motion: Option<WallMotion>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub once: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wait: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub crushes: bool,
    #[serde(deserialize_with = "walls")]
    pub walls: Vec<Segment>,
    /// Version 4, as are `tiles`.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "solids")]
    pub solids: Vec<Solid>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tiles: Vec<Tiles>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Body {
    pub start: DVec2,
    /// Version 4.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "placed::size")]
    pub size: Option<DVec2>,
    pub radius: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub speed: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pushable: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ignores: Vec<Layer>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub steering: Steering,
    /// Version 4, as is `gun`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hazard: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub gun: Option<Gun>,
}

/// As a recording holds it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    /// Version 4.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<DVec2>,
    pub radius: f64,
    pub speed: f64,
    pub acceleration_time: f64,
    pub braking_time: f64,
    pub dash: f64,
    /// Version 2.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dash_time: f64,
    pub tick_rate: f64,
    pub keep_speed_beyond: Option<f64>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

// These are checked while they are read, so that an error has their place in the file.

fn version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let version = u32::deserialize(deserializer)?;
    files::check_version("level", version, 4).map_err(de::Error::custom)?;
    Ok(version)
}

fn goal<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Goal>, D::Error> {
    Option::deserialize(deserializer)?.map(Goal::checked).transpose().map_err(de::Error::custom)
}

/// Read as any number, so that a wrong one gets its limit in the message.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Layer(pub u8);

impl<'de> Deserialize<'de> for Layer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let layer =
            LAYER.check("a layer", f64::deserialize(deserializer)?).map_err(de::Error::custom)?;
        if layer.fract() != 0.0 {
            return Err(de::Error::custom(format!(
                "a layer is {layer}, but must be a whole number"
            )));
        }
        Ok(Self(layer as u8))
    }
}

fn walls<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Segment>, D::Error> {
    let walls =
        list(deserializer, |count, _: &CheckedWall| (count > MAX_WALLS).then(too_many_walls))?;
    Ok(walls.into_iter().map(|CheckedWall(wall)| wall).collect())
}

fn solids<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Solid>, D::Error> {
    let mut sides = 0;
    list(deserializer, |_, Solid(solid)| {
        sides += solid.sides().count();
        (sides > MAX_WALLS).then(too_many_walls)
    })
}

fn groups<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<crate::Group>, D::Error> {
    let mut walls = 0;
    list(deserializer, |count, group: &crate::Group| {
        walls += group.walls.len();
        (count > MAX_GROUPS)
            .then(|| too_many(MAX_GROUPS, "groups"))
            .or((walls > MAX_WALLS).then(too_many_walls))
    })
}

fn bodies<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<crate::LevelBody>, D::Error> {
    list(deserializer, |count, _| (count > MAX_BODIES).then(|| too_many(MAX_BODIES, "bodies")))
}

fn zones<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<crate::Zone>, D::Error> {
    list(deserializer, |count, _| (count > MAX_ZONES).then(|| too_many(MAX_ZONES, "zones")))
}

/// Reads items one by one, so that a list past a limit is refused before it is all in memory. `refuse`
/// is given each item, and the count with it.
fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
    refuse: impl FnMut(usize, &T) -> Option<Error>,
) -> Result<Vec<T>, D::Error> {
    deserializer.deserialize_seq(List { refuse, items: Vec::new() })
}

struct List<T, F> {
    refuse: F,
    items: Vec<T>,
}

impl<'de, T: Deserialize<'de>, F: FnMut(usize, &T) -> Option<Error>> Visitor<'de> for List<T, F> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self::Value, A::Error> {
        while let Some(item) = list.next_element()? {
            if let Some(error) = (self.refuse)(self.items.len() + 1, &item) {
                return Err(de::Error::custom(error));
            }
            self.items.push(item);
        }
        Ok(self.items)
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Segment")]
struct CheckedWall(Segment);

impl TryFrom<Segment> for CheckedWall {
    type Error = collision::OutOfRange;

    fn try_from(wall: Segment) -> Result<Self, Self::Error> {
        wall.checked().map(Self)
    }
}
