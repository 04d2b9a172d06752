//! A level's reference to the map that it was made from.

use std::path::{Path, PathBuf};

use collision::OutOfRange;
use collision::limits::Limit;

use crate::Options;

/// The map or drawing whose picture goes under a level's walls.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ArtSource {
    /// The Tiled, LDtk or SVG file. A level file gives it from its own folder, and [`load`](crate::load) and
    /// [`Level::save`](crate::Level::save) turn that to and from a path that can be opened.
    pub file: PathBuf,
    /// The LDtk level or world, as in [`Options::level`].
    pub level: Option<String>,
    /// The level's units to one of the file's.
    pub scale: f64,
}

pub(crate) const SCALE: Limit = Limit::new(1e-9, 1e9);

impl ArtSource {
    /// The art of a file that is imported with these options.
    pub fn of_import(file: &Path, options: &Options) -> Self {
        Self {
            file: file.to_owned(),
            level: options.level.clone(),
            scale: options.scale.unwrap_or(1.0),
        }
    }

    /// The options with which to read the file.
    pub fn options(&self) -> Options {
        Options { level: self.level.clone(), scale: Some(self.scale), ..Options::default() }
    }

    pub(crate) fn validate(&self) -> Result<(), OutOfRange> {
        SCALE.check("the scale of the art", self.scale).map(drop)
    }

    /// As a level file at this path gives it, so that the two can be moved together.
    pub(crate) fn as_written_in(&self, level: &Path) -> Self {
        let file = real_path(&self.file);
        let from_folder = pathdiff::diff_paths(&file, real_path(&level.with_file_name(".")));
        Self { file: from_folder.unwrap_or(file), ..self.clone() }
    }
}

/// With no links in it, as far as it exists: `..` leads elsewhere from a link than it seems to.
fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}
