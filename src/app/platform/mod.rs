//! All that differs between a desktop and a browser: files, storage, workers, clocks, fonts and the
//! window. The two folders give the same names, and the rest of the program knows only those.

#![allow(clippy::disallowed_types, clippy::disallowed_methods, reason = "this is their place")]

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod job;
mod stopwatch;

use std::path::PathBuf;

#[cfg(target_family = "wasm")]
pub use self::browser::*;
#[cfg(not(target_family = "wasm"))]
pub use self::desktop::*;
pub use self::job::Job;
pub use self::stopwatch::Stopwatch;

/// Whether the program is a web page, which has no window of its own and cannot find a file again.
pub const IS_PAGE: bool = cfg!(target_family = "wasm");

/// Deep enough that a level inside a stored file still has a line for each wall.
const STORED_RON_DEPTH: usize = 3;

pub enum DialogAnswer {
    Picked(PathBuf),
    Cancelled,
}
