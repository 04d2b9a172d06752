//! The `*.level.ron` format.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use collision::limits::{COORDINATE, RADIUS};
use collision::{DVec2, OutOfRange, Segment};
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use crate::model::{MAX_WALLS, too_many_walls};
use crate::{Error, ErrorKind, Goal, Level, Tuning, files};

/// The version of the format that is written. Every earlier one is read too.
pub const VERSION: u32 = 1;

/// How the name of a level file ends.
pub const EXTENSION: &str = ".level.ron";

impl Level {
    /// Reads the text of a `*.level.ron` file.
    pub fn from_ron(text: &str) -> Result<Self, Error> {
        // A newer file may give its new fields before its version.
        files::from_ron(text).map_err(|error| newer_version(text).unwrap_or(error))
    }

    /// The text of a `*.level.ron` file, one wall a line. Fails if it could not be read back.
    pub fn to_ron(&self) -> Result<String, Error> {
        self.validate()?;
        if self.walls.len() > MAX_WALLS {
            return Err(too_many_walls());
        }
        files::to_ron(self, 2)
    }

    /// Writes a `*.level.ron` file. A failure leaves any old file whole.
    ///
    /// Comments are not written, so an old file that has some is first copied to `NAME.1.bak`.
    /// The name must end in `.ron`, so that a file from another editor is never written over.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron")) {
            return Err(ErrorKind::WouldOverwrite
                .because(format!("a level is saved as *{EXTENSION}"))
                .in_file(path));
        }
        let text = self.to_ron().map_err(|error| error.in_file(path))?;
        if let Some(old) = files::read_text(path).ok().filter(|old| has_comments(old)) {
            let copies = (1..).map(|number| path.with_added_extension(format!("{number}.bak")));
            copies
                .filter(|copy| !copy.exists())
                .take(1)
                .try_for_each(|copy| files::write(&copy, &old))?;
        }
        files::write(path, &text)
    }
}

fn has_comments(text: &str) -> bool {
    // Slashes in the name are text. Anything after its closing quote is not.
    let code = text.lines().map(|line| match line.trim_start().starts_with("name:") {
        true => line.rsplit('"').next().unwrap_or(line),
        false => line,
    });
    code.into_iter().any(|line| line.contains("//") || line.contains("/*"))
}

fn newer_version(text: &str) -> Option<Error> {
    files::check_version("level", files::declared_version(text)?, VERSION).err()
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
struct Version;

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        match number {
            VERSION => Ok(Self),
            0 => Err("there is no level version 0".to_owned()),
            _ => Err(format!(
                "level version {number} is newer than this program, which reads version {VERSION}"
            )),
        }
    }
}

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        VERSION
    }
}

/// A level as it stands in a file. Tuning that is left out follows from the radius.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
struct Written<'a> {
    version: Version,
    #[serde(default)]
    name: Cow<'a, str>,
    #[serde(deserialize_with = "start")]
    start: DVec2,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    goal: Option<Goal>,
    #[serde(default, deserialize_with = "radius")]
    radius: Option<f64>,
    speed: Option<f64>,
    acceleration_time: Option<f64>,
    braking_time: Option<f64>,
    dash: Option<f64>,
    tick_rate: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    keep_speed_beyond: Option<f64>,
    #[serde(deserialize_with = "walls")]
    walls: Cow<'a, [Segment]>,
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tuning = self.tuning;
        Written {
            version: Version,
            name: Cow::Borrowed(&self.name),
            start: self.start,
            goal: self.goal,
            radius: Some(tuning.radius),
            speed: Some(tuning.speed),
            acceleration_time: Some(tuning.acceleration_time),
            braking_time: Some(tuning.braking_time),
            dash: Some(tuning.dash),
            tick_rate: Some(tuning.tick_rate),
            keep_speed_beyond: tuning.keep_speed_beyond,
            walls: Cow::Borrowed(&self.walls),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let file = Written::deserialize(deserializer)?;
        let usual = file.radius.map_or_else(Tuning::default, Tuning::for_radius);
        let tuning = Tuning {
            radius: usual.radius,
            speed: file.speed.unwrap_or(usual.speed),
            acceleration_time: file.acceleration_time.unwrap_or(usual.acceleration_time),
            braking_time: file.braking_time.unwrap_or(usual.braking_time),
            dash: file.dash.unwrap_or(usual.dash),
            tick_rate: file.tick_rate.unwrap_or(usual.tick_rate),
            keep_speed_beyond: file.keep_speed_beyond,
        };
        Ok(Self {
            name: file.name.into_owned(),
            start: file.start,
            goal: file.goal.map(Goal::checked).transpose().map_err(de::Error::custom)?,
            tuning: tuning.checked().map_err(de::Error::custom)?,
            walls: file.walls.into_owned(),
        })
    }
}

// These are checked while they are read, so that an error has their place in the file.

fn start<'de, D: Deserializer<'de>>(deserializer: D) -> Result<DVec2, D::Error> {
    COORDINATE
        .check_point("a coordinate of the start", DVec2::deserialize(deserializer)?)
        .map_err(de::Error::custom)
}

fn radius<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    let radius = Option::deserialize(deserializer)?;
    radius.map(|radius| RADIUS.check("the radius", radius)).transpose().map_err(de::Error::custom)
}

#[derive(Deserialize)]
#[serde(try_from = "Segment")]
struct CheckedWall(Segment);

impl TryFrom<Segment> for CheckedWall {
    type Error = OutOfRange;

    fn try_from(wall: Segment) -> Result<Self, OutOfRange> {
        wall.checked().map(Self)
    }
}

fn walls<'de, 'a, D: Deserializer<'de>>(deserializer: D) -> Result<Cow<'a, [Segment]>, D::Error> {
    struct List;
    impl<'de> Visitor<'de> for List {
        type Value = Vec<Segment>;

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
    deserializer.deserialize_seq(List).map(Cow::Owned)
}
