//! One binary for every test from outside, since each would link Bevy again.

// Helpers outside `#[test]` functions should fail a test the same way.
#![allow(clippy::unwrap_used, clippy::panic)]

mod commands;
mod plugin;
mod program;
mod recordings;
mod window;
