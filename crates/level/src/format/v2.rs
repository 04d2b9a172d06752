//! Version 1 of the level format, as it stands in a file. It is released, so never change it. Even
//! the structs' names count, since RON lets a file spell them out.

use std::fmt;

use collision::limits::{COORDINATE, RADIUS};
use collision::{DVec2, Segment};
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use crate::files;
use crate::model::{MAX_WALLS, too_many_walls};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    pub version: Version,
    #[serde(default)]
    pub name: String,
    #[serde(deserialize_with = "start")]
    pub start: DVec2,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal: Option<Goal>,
    #[serde(default, deserialize_with = "radius")]
    pub radius: Option<f64>,
    pub speed: Option<f64>,
    pub acceleration_time: Option<f64>,
    pub braking_time: Option<f64>,
    pub dash: Option<f64>,
    pub tick_rate: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keep_speed_beyond: Option<f64>,
    #[serde(deserialize_with = "walls")]
    pub walls: Vec<Wall>,
}

pub type Wall = (DVec2, DVec2);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub centre: DVec2,
    pub radius: f64,
}

/// The number 1.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Version;

impl TryFrom<u32> for Version {
    type Error = crate::Error;

    fn try_from(number: u32) -> Result<Self, crate::Error> {
        files::check_version("level", number, 1).map(|()| Self)
    }
}

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        1
    }
}

// These are checked while they are read, so that an error has their place in the file.

fn start<'de, D: Deserializer<'de>>(deserializer: D) -> Result<DVec2, D::Error> {
    let start = DVec2::deserialize(deserializer)?;
    COORDINATE.check_point("a coordinate of the start", start).map_err(de::Error::custom)
}

fn radius<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    let radius = Option::deserialize(deserializer)?;
    if let Some(radius) = radius {
        RADIUS.check("the radius", radius).map_err(de::Error::custom)?;
    }
    Ok(radius)
}

fn walls<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Wall>, D::Error> {
    deserializer.deserialize_seq(WallList)
}

/// Reads walls one by one, so that a list past the limit is refused before it is all in memory.
struct WallList;

impl<'de> Visitor<'de> for WallList {
    type Value = Vec<Wall>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of walls")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut walls = Vec::new();
        while let Some(CheckedWall(wall)) = list.next_element()? {
            if walls.len() == MAX_WALLS {
                return Err(de::Error::custom(too_many_walls()));
            }
            walls.push(wall);
        }
        Ok(walls)
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Wall")]
struct CheckedWall(Wall);

impl TryFrom<Wall> for CheckedWall {
    type Error = collision::OutOfRange;

    fn try_from(wall: Wall) -> Result<Self, Self::Error> {
        Segment::from(wall).checked()?;
        Ok(Self(wall))
    }
}
