//! Which of several files that are given at once is the one to open.

use std::path::{Path, PathBuf};

/// A kind may refer to those after it. The last may as well be a tileset as a map.
const KINDS: [&[&str]; 4] =
    [&["ron"], &["world", "ldtk"], &["tmx", "tmj", "svg", "svgz"], &["json", "xml"]];

/// Those of the foremost kind, by name. Tilesets and images are of none.
pub fn likely_levels(files: &[PathBuf]) -> Vec<PathBuf> {
    let foremost = files.iter().filter_map(|file| kind_of(file)).min();
    let is_foremost = |file: &&PathBuf| foremost.is_some() && kind_of(file) == foremost;
    let mut levels: Vec<_> = files.iter().filter(is_foremost).cloned().collect();
    levels.sort();
    levels
}

/// Whether a map's picture could be made from it.
pub fn may_be_art(file: &Path) -> bool {
    const PARTS: [&str; 12] = [
        "png",
        "jpg",
        "jpeg",
        "gif",
        "bmp",
        "webp",
        "tsx",
        "tsj",
        "tx",
        "tj",
        "ldtkl",
        "tiled-project",
    ];
    let extension = file.extension().unwrap_or_default();
    kind_of(file).is_some() || PARTS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

fn kind_of(file: &Path) -> Option<usize> {
    let extension = file.extension()?;
    KINDS.iter().position(|kind| kind.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}
