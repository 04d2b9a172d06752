//! The user's own files.

use std::path::{Path, PathBuf};

pub use level::files::{read_text, write as write_text};
pub use level::load as load_level;
use level::{Art, Error, Level, Options};

pub fn load_art(file: &Path, options: &Options) -> Result<Art, Error> {
    Art::load(file, options)
}

pub fn save_level(level: &Level, file: &Path) -> Result<(), Error> {
    level.save(file)
}

pub fn export_level(level: &Level, file: &Path) -> Result<(), Error> {
    level.export(file)
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

/// Whether writing here would replace nothing.
pub fn is_missing_or_empty(path: &Path) -> bool {
    std::fs::metadata(path).map_or(true, |file| file.len() == 0)
}

/// The folder that a file is in, or would be.
pub fn folder_of(file: &Path) -> Option<PathBuf> {
    Some(std::path::absolute(file).ok()?.parent()?.to_owned())
}

/// A path that still means this file in a later run. `None` if it is not text, and so could not be
/// written down.
pub fn lasting_path(file: &Path) -> Option<PathBuf> {
    std::path::absolute(file).ok().filter(|file| file.to_str().is_some())
}
