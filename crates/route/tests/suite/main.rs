//! The route crate's tests, a file for each subject.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, missing_docs)]

mod crowds;
mod edits;
mod following;
mod named;
mod promises;
mod solids;
mod support;
