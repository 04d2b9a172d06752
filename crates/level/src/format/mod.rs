//! The `*.level.ron` format.
//!
//! The file's structs are converted to and from [`Level`] here, in `parts` and in `ground`, and nowhere else.

mod ground;
mod parts;
mod placed;
mod saving;
mod v4;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub use self::ground::Solid;
use crate::model::{MAX_WALLS, TOO_MANY, too_many_walls};
use crate::{ArtSource, Error, ErrorKind, Level, Tuning, files};

/// The version of the format that is written. Every earlier one is read too.
pub const VERSION: u32 = 4;

/// How the name of a level file ends.
pub const EXTENSION: &str = ".level.ron";

impl Level {
    /// Reads the text of a `*.level.ron` file.
    pub fn from_ron(text: &str) -> Result<Self, Error> {
        files::from_ron(text).or_else(|mut error: Error| {
            if let Some(version) = files::declared_version(text) {
                files::check_version("level", version, VERSION)?;
            }
            // Only an error's words come through serde.
            if error.cause.starts_with(TOO_MANY) {
                error.kind = ErrorKind::TooLarge;
            }
            Err(error)
        })
    }

    /// The text of a `*.level.ron` file, one wall a line. Fails if it could not be read back.
    pub fn to_ron(&self) -> Result<String, Error> {
        self.validate()?;
        if self.drawn_walls().count() > MAX_WALLS {
            return Err(too_many_walls());
        }
        // Deep enough for a line for each row of a group's tiles.
        files::to_ron(self, 6)
    }

    /// Writes a `*.level.ron` file. A failure leaves any old file whole.
    ///
    /// Comments are not written, so an old file that has some is first copied to `NAME.1.bak`.
    /// The name must end in `.ron`, so that a file from another editor is never written over.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        self.write(path, false).map(drop)
    }

    /// [`save`](Self::save), for a level that was not read from that file. Any old file that differs is
    /// copied first, since it may have been edited. Returns the copy's path, if one was made.
    pub fn save_keeping_old(&self, path: &Path) -> Result<Option<PathBuf>, Error> {
        self.write(path, true)
    }

    fn write(&self, path: &Path, keeps_edits: bool) -> Result<Option<PathBuf>, Error> {
        let art = self.art.as_ref().map(|art| art.as_written_in(path));
        let text = Self { art, ..self.clone() }.to_ron().map_err(|error| error.in_file(path))?;
        saving::save(path, &text, keeps_edits).map_err(|error| error.in_file(path))
    }
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        to_file(self).serialize(serializer)
    }
}

/// Reads any version.
impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let file = v4::Level::deserialize(deserializer)?;
        let level = from_file(file);
        if level.drawn_walls().count() > MAX_WALLS {
            return Err(de::Error::custom(too_many_walls()));
        }
        level.validate().map_err(de::Error::custom)?;
        Ok(level)
    }
}

fn to_file(level: &Level) -> v4::Level {
    // No `..` here, so that the compiler points out a new field that would not be saved.
    let Level {
        name,
        start,
        goal,
        tuning,
        walls,
        solids,
        tiles,
        groups,
        bodies,
        zones,
        grid_step,
        ignores,
        art,
        objects: _,
    } = level;
    let Tuning {
        shape,
        speed,
        acceleration_time,
        braking_time,
        dash,
        dash_time,
        tick_rate,
        keep_speed_beyond,
    } = *tuning;
    let (size, radius) = parts::shape_to_file(shape);
    v4::Level {
        version: VERSION,
        name: name.clone(),
        start: *start,
        goal: *goal,
        size,
        radius: Some(radius),
        speed: Some(speed),
        acceleration_time: Some(acceleration_time),
        braking_time: Some(braking_time),
        dash: Some(dash),
        dash_time: (dash_time != 0.0).then_some(dash_time),
        tick_rate: Some(tick_rate),
        keep_speed_beyond,
        art: art.as_ref().map(|ArtSource { file, level, scale }| v4::Art {
            file: file.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"),
            level: level.clone(),
            scale: (*scale != 1.0).then_some(*scale),
        }),
        ignores: parts::layers_to_file(*ignores),
        walls: walls.clone(),
        solids: solids.iter().cloned().map(Solid).collect(),
        tiles: tiles.clone(),
        groups: groups.clone(),
        bodies: bodies.clone(),
        zones: zones.clone(),
        grid: *grid_step,
    }
}

/// What a field that is left out means is part of the format, so these are not `Tuning`'s defaults.
fn from_file(file: v4::Level) -> Level {
    let shape = parts::shape_from_file(file.size, file.radius);
    let radius = shape.inner_radius();
    Level {
        name: file.name,
        start: file.start,
        goal: file.goal,
        tuning: Tuning {
            shape,
            speed: file.speed.unwrap_or(16.0 * radius),
            acceleration_time: file.acceleration_time.unwrap_or(0.0),
            braking_time: file.braking_time.unwrap_or(0.0),
            dash: file.dash.unwrap_or(10.0 * radius),
            dash_time: file.dash_time.unwrap_or(0.0),
            tick_rate: file.tick_rate.unwrap_or(64.0),
            keep_speed_beyond: file.keep_speed_beyond,
        },
        walls: file.walls,
        solids: file.solids.into_iter().map(|Solid(solid)| solid).collect(),
        tiles: file.tiles,
        objects: Vec::new(),
        groups: file.groups,
        bodies: file.bodies,
        zones: file.zones,
        grid_step: file.grid,
        ignores: parts::layers_from_file(&file.ignores),
        art: file.art.map(|v4::Art { file, level, scale }| ArtSource {
            file: file.into(),
            level,
            scale: scale.unwrap_or(1.0),
        }),
    }
}
