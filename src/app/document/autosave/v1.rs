//! The copy of unsaved work, as it stands in a file. Every later release must read these fields.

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
