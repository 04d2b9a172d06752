//! One binary for every test from outside, since each would link Bevy again.

// Helpers outside `#[test]` functions should fail a test the same way.
#![allow(clippy::unwrap_used, clippy::panic)]

#[cfg(feature = "app")]
mod commands;
#[cfg(feature = "gizmos")]
mod gizmos;
#[cfg(feature = "app")]
mod inspector;
mod layers;
#[cfg(feature = "app")]
mod links;
mod manual_names;
#[cfg(feature = "app")]
mod manual_output;
mod plugin;
#[cfg(feature = "app")]
mod program;
#[cfg(feature = "app")]
mod recordings;
#[cfg(feature = "app")]
mod routes;
#[cfg(feature = "app")]
mod window;
