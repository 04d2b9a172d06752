//! Saves a level without costing the user what was in the file before.

use std::fs;
use std::path::{Path, PathBuf};

use super::EXTENSION;
use crate::{Error, ErrorKind, Level, files};

/// Returns the copy that was kept of the old file, if one was. `keeps_edits` asks for a copy of any old
/// file that differs.
pub fn save(path: &Path, text: &str, keeps_edits: bool) -> Result<Option<PathBuf>, Error> {
    let target = files::follow_links(path).map_err(Error::from_io)?;
    if ![path, &target].into_iter().all(is_named_as_a_level) {
        let cause =
            format!("a level is saved as *{EXTENSION}, and never over a map or a recording");
        return Err(ErrorKind::WouldOverwrite.because(cause));
    }
    // A save that will be refused needs no copy, and reading a pipe would never end.
    let needs_copy = !files::is_protected(path) && would_lose_something(path, text, keeps_edits);
    let Some(copy) = needs_copy.then(|| free_backup_name(path)) else {
        return files::write(path, text).map(|()| None);
    };
    let saved = fs::copy(path, &copy)
        .map_err(|error| {
            ErrorKind::Io.because(format!("cannot save: no copy could be kept: {error}"))
        })
        .and_then(|_| files::write(path, text));
    if saved.is_err() {
        // The old file is still whole, and the copy may not be.
        fs::remove_file(&copy).ok();
    }
    saved.map(|()| Some(copy))
}

fn is_named_as_a_level(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.ends_with(".ron") && !name.ends_with(".recording.ron")
}

/// Comments are not written back, and nor is a file that is not a level of this version.
fn would_lose_something(path: &Path, new: &str, keeps_edits: bool) -> bool {
    match files::read_text(path) {
        Ok(old) if old.trim().is_empty() || old == new => false,
        Ok(old) => keeps_edits || has_comments(&old) || Level::from_ron(&old).is_err(),
        Err(error) => error.kind != ErrorKind::NotFound,
    }
}

/// Outside a string, a slash can only begin a comment.
fn has_comments(text: &str) -> bool {
    let mut letters = text.chars();
    let mut is_in_string = false;
    while let Some(letter) = letters.next() {
        match letter {
            '\\' if is_in_string => {
                letters.next();
            }
            '"' => is_in_string = !is_in_string,
            '/' if !is_in_string => return true,
            _ => {}
        }
    }
    // A raw string can hold a lone quote, and then nothing after it can be trusted.
    is_in_string
}

/// The first of `NAME.1.bak`, `NAME.2.bak` and so on that is free.
fn free_backup_name(path: &Path) -> PathBuf {
    let mut names = (1u64..).map(|number| path.with_added_extension(format!("{number}.bak")));
    names.find(|name| fs::symlink_metadata(name).is_err()).unwrap_or_default()
}
