//! Where the program keeps files of its own.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use level::{Error, files};
use serde::Serialize;

/// Without folders, as on the command line, nothing is read or kept.
#[derive(Resource, Default)]
pub struct Storage {
    pub config: Option<PathBuf>,
    pub data: Option<PathBuf>,
}

impl Storage {
    pub fn of_platform() -> Self {
        directories::ProjectDirs::from("", "", "wallslide").map_or_else(Self::default, |folders| {
            Self {
                config: Some(folders.config_dir().to_owned()),
                data: Some(folders.data_dir().to_owned()),
            }
        })
    }
}

/// Writes one of those files, making its folder if need be.
pub fn write_ron(file: &Path, value: &impl Serialize) -> Result<(), Error> {
    file.parent()
        .map_or(Ok(()), std::fs::create_dir_all)
        .map_err(|error| Error::new(error).in_file(file))?;
    files::write(file, &to_ron(value)?)
}

/// RON with a line for each item of a list in a level.
pub fn to_ron(value: &impl Serialize) -> Result<String, Error> {
    let layout = ron::ser::PrettyConfig::new().depth_limit(3).new_line("\n");
    Ok(ron_options().to_string_pretty(value, layout).map_err(Error::new)? + "\n")
}

pub fn from_ron<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, Error> {
    Ok(ron_options().from_str(text)?)
}

fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}
