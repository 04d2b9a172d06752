//! The one error type.

use std::fmt;
use std::path::{Path, PathBuf};

/// Why a file could not be read or written: the file, the place in it, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Error {
    /// The file at fault, if the text came from one.
    pub file: Option<PathBuf>,
    /// The line and column, counted from 1, if the fault has a place.
    pub place: Option<(usize, usize)>,
    /// What is wrong, in words.
    pub cause: String,
}

impl Error {
    /// An error with no file or place yet.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { file: None, place: None, cause: cause.to_string() }
    }

    /// Sets the line and column.
    #[must_use]
    pub fn at(mut self, line: usize, column: usize) -> Self {
        self.place = Some((line, column));
        self
    }

    /// Sets the file, unless the error already names one.
    #[must_use]
    pub fn in_file(mut self, file: &Path) -> Self {
        self.file.get_or_insert_with(|| file.to_owned());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.place) {
            (Some(file), Some((line, column))) => {
                write!(f, "{}:{line}:{column}: ", file.display())?
            }
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some((line, column))) => write!(f, "line {line}, column {column}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

impl From<collision::OutOfRange> for Error {
    fn from(error: collision::OutOfRange) -> Self {
        Self::new(error)
    }
}
