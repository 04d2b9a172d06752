//! The copy of unsaved work, as it stands in a file. It is released, so never change it.

use std::path::PathBuf;

use level::Level;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Unsaved {
    pub title: String,
    pub save_path: Option<PathBuf>,
    /// In the level format, which has a version of its own.
    pub level: Level,
}
