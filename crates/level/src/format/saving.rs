//! Saves a level without costing the user what was in the file before.

use std::fs;
use std::path::Path;

use super::EXTENSION;
use crate::{Error, ErrorKind, Level, files};

pub fn save(path: &Path, text: &str) -> Result<(), Error> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if ![path, &target].into_iter().all(is_named_as_a_level) {
        let cause =
            format!("a level is saved as *{EXTENSION}, and never over a map or a recording");
        return Err(ErrorKind::WouldOverwrite.because(cause));
    }
    // A save that will be refused needs no copy, and reading a pipe would never end.
    if !files::is_protected(path) && would_lose_something(path) {
        back_up(path).map_err(|error| {
            ErrorKind::Io.because(format!("cannot save: no copy could be kept: {error}"))
        })?;
    }
    files::write(path, text)
}

fn is_named_as_a_level(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.ends_with(".ron") && !name.ends_with(".recording.ron")
}

/// Comments are not written back, and nor is a file that is not a level of this version.
fn would_lose_something(path: &Path) -> bool {
    match files::read_text(path) {
        Ok(old) => !old.trim().is_empty() && (has_comments(&old) || Level::from_ron(&old).is_err()),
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

/// Copies the file, with its permissions, to the first of `NAME.1.bak`, `NAME.2.bak` and so on that is free.
fn back_up(path: &Path) -> std::io::Result<()> {
    let mut number = 1;
    loop {
        let copy = path.with_added_extension(format!("{number}.bak"));
        if fs::symlink_metadata(&copy).is_err() {
            return fs::copy(path, copy).map(drop);
        }
        number += 1;
    }
}
