//! The one error type.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use serde::{Deserialize, Serialize};

/// Why a file could not be read or written: the file, the place in it, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Error {
    /// The sort of fault, for a program to act on.
    pub kind: ErrorKind,
    /// The file at fault, if the text came from one.
    pub file: Option<PathBuf>,
    /// The line and column, counted from 1, if the fault has a place.
    pub place: Option<(usize, usize)>,
    /// What is wrong, in words.
    pub cause: String,
}

/// The sorts of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no such file. It may be one that the level refers to, such as a tileset.
    NotFound,
    /// A file could not be read or written for another reason.
    Io,
    /// The file is empty, cut off, or breaks the rules of its format.
    Malformed,
    /// The file is from a later release.
    NewerVersion,
    /// The file is sound, but is of a kind, or uses a feature, that is not read.
    Unsupported,
    /// A number is past its limit.
    OutOfRange,
    /// The file is past a limit on its bytes, walls, elements or nesting.
    TooLarge,
    /// The [`Options`](crate::Options) name a layer or a level that the file does not have.
    UnknownName,
    /// The chosen layers give no walls.
    NoWalls,
    /// Saving was refused, since it could destroy a file of another kind.
    WouldOverwrite,
    /// Made by [`Error::new`], with no kind given.
    Other,
}

impl ErrorKind {
    /// An error of this kind, with no file or place yet.
    pub fn because(self, cause: impl fmt::Display) -> Error {
        Error { kind: self, file: None, place: None, cause: cause.to_string() }
    }
}

impl Error {
    /// An error of the kind [`ErrorKind::Other`], with no file or place yet.
    pub fn new(cause: impl fmt::Display) -> Self {
        ErrorKind::Other.because(cause)
    }

    /// The error for a failure to read or write, with no file yet.
    pub fn from_io(error: io::Error) -> Self {
        let kind = match error.kind() {
            io::ErrorKind::NotFound => ErrorKind::NotFound,
            io::ErrorKind::FileTooLarge => ErrorKind::TooLarge,
            _ => ErrorKind::Io,
        };
        kind.because(error)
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
        ErrorKind::OutOfRange.because(error)
    }
}

impl From<collision::ShapeError> for Error {
    fn from(error: collision::ShapeError) -> Self {
        match error {
            collision::ShapeError::OutOfRange(error) => error.into(),
            other => ErrorKind::Malformed.because(other),
        }
    }
}
