//! Each promise, checked against oracles that share no logic with the solver.

// Helpers outside `#[test]` functions should fail a test the same way.
#![allow(clippy::unwrap_used, clippy::panic)]

mod bodies;
mod boxes;
mod determinism;
mod hits;
mod index;
mod moving_walls;
mod one_way;
mod promises;
mod queries;
mod recovery;
mod regressions;
mod reports;
mod solids;
mod support;
mod tiles;
mod verdicts;
