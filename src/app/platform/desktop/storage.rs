//! Where the program keeps files of its own.

use std::fs;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use level::{Error, files};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::app::platform::STORED_RON_DEPTH;

/// Without folders, nothing is read or kept.
#[derive(Resource, Default)]
pub struct Storage {
    config: Option<PathBuf>,
    data: Option<PathBuf>,
}

impl Storage {
    /// The platform's usual folders for this user.
    pub fn of_user() -> Self {
        let Some(folders) = directories::ProjectDirs::from("", "", "wallslide") else {
            return Self::default();
        };
        Self { config: Some(folders.config_dir().into()), data: Some(folders.data_dir().into()) }
    }

    #[cfg(test)]
    pub fn in_folder(folder: &Path) -> Self {
        Self { config: Some(folder.into()), data: Some(folder.into()) }
    }

    /// A file of settings.
    pub fn config_file(&self, name: &str) -> Option<StoredFile> {
        Some(StoredFile(self.config.as_ref()?.join(name)))
    }

    /// A file of the user's work.
    pub fn data_file(&self, folder: &str, name: &str) -> Option<StoredFile> {
        Some(StoredFile(self.data_folder(folder)?.join(name)))
    }

    pub(super) fn data_folder(&self, folder: &str) -> Option<PathBuf> {
        Some(self.data.as_ref()?.join(folder))
    }
}

/// One of those files, in RON. It need not exist.
#[derive(Clone)]
pub struct StoredFile(pub(super) PathBuf);

impl StoredFile {
    /// `None` if there is no such file.
    pub fn read<T: DeserializeOwned>(&self) -> Result<Option<T>, Error> {
        if !self.0.exists() {
            return Ok(None);
        }
        files::from_ron(&files::read_text(&self.0)?).map(Some)
    }

    /// Makes its folder if need be.
    pub fn write(&self, value: &impl Serialize) -> Result<(), Error> {
        let folder = self.0.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder).map_err(|error| Error::from_io(error).in_file(&self.0))?;
        files::write(&self.0, &files::to_ron(value, STORED_RON_DEPTH)?)
    }

    /// Renames a file that cannot be read, so that it is not written over. Returns its new name.
    pub fn set_aside(&self) -> PathBuf {
        let aside = self.0.with_extension("damaged.ron");
        // If the folder cannot be changed, nothing can write over the file either.
        fs::rename(&self.0, &aside).ok();
        aside
    }
}
