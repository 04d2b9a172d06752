//! Versions 1 and 2 of the level format, as they stand in a file. Version 2 only adds fields that may
//! be left out, so these structs read and write both.
//!
//! Never change what is here. Even the structs' names count, since RON lets a file spell them out.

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
    #[serde(deserialize_with = "version")]
    pub version: u32,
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
    /// Version 2.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dash_time: Option<f64>,
    pub tick_rate: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keep_speed_beyond: Option<f64>,
    #[serde(deserialize_with = "walls")]
    pub walls: Vec<Wall>,
}

impl Level {
    /// The first field in use that version 1 does not have.
    pub fn newer_field(&self) -> Option<&'static str> {
        self.dash_time.and(Some("dash_time"))
    }
}

pub type Wall = (DVec2, DVec2);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub centre: DVec2,
    pub radius: f64,
}

// These are checked while they are read, so that an error has their place in the file.

fn version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let version = u32::deserialize(deserializer)?;
    files::check_version("level", version, 2).map_err(de::Error::custom)?;
    Ok(version)
}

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
