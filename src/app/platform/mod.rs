//! All that needs a desktop: files, locks, watching, threads, clocks, fonts and the window.

#![expect(clippy::disallowed_types, clippy::disallowed_methods, reason = "this is their place")]

mod desktop;
mod job;
mod stopwatch;

use std::path::PathBuf;

pub use self::desktop::*;
pub use self::job::Job;
pub use self::stopwatch::Stopwatch;

pub enum DialogAnswer {
    Picked(PathBuf),
    Cancelled,
}
