//! Where the program keeps files of its own.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use level::{Error, files};
use serde::Serialize;

/// Deep enough that a level inside a file still has a line for each wall.
pub const DEPTH: usize = 3;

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
    files::write(file, &files::to_ron(value, DEPTH)?)
}
