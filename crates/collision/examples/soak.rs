//! Runs closed random levels at length, and reports any promise that breaks.
//!
//! `cargo run --release -p wallslide-collision --example soak [rooms] [COUNT] [FIRST_SEED]`
//!
//! It makes 100 million moves of one body or, with `rooms`, 10 million ticks of doors and crowds.
//! Every other level has boxes and capsules, and the rest have circles.

// The tests use more of these helpers than this does, and fail by panicking.
#![allow(dead_code, clippy::unwrap_used)]

#[path = "../tests/suite/support/outline.rs"]
mod outline;
#[path = "../tests/suite/support/room.rs"]
mod room;
#[path = "../tests/suite/support/scene.rs"]
mod scene;
#[path = "../tests/suite/support/walk.rs"]
mod walk;
#[path = "../tests/suite/support/walker.rs"]
mod walker;

use std::process::ExitCode;

const TICKS_PER_LEVEL: u32 = 500;

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1).peekable();
    let has_rooms = arguments.next_if_eq("rooms").is_some();
    let mut number = |default| arguments.next().map_or(Ok(default), |text| text.parse::<u64>());
    let usual = if has_rooms { 10_000_000 } else { 100_000_000 };
    let (Ok(ticks), Ok(first_seed)) = (number(usual), number(0)) else {
        eprintln!("usage: soak [rooms] [COUNT] [FIRST_SEED], both whole numbers");
        return ExitCode::from(2);
    };
    let levels = ticks.div_ceil(TICKS_PER_LEVEL.into());
    let mut failed = 0;
    for seed in first_seed..first_seed.saturating_add(levels) {
        let fault = if has_rooms {
            room::run(seed / 2, TICKS_PER_LEVEL, seed % 2 == 1).err()
        } else {
            walk::walk(seed / 2, TICKS_PER_LEVEL, seed % 2 == 1)
                .err()
                .map(|fault| fault.to_string())
        };
        if let Some(fault) = fault {
            println!("{fault}");
            failed += 1;
        }
    }
    println!("{levels} levels of {TICKS_PER_LEVEL} ticks: {failed} broke a promise");
    ExitCode::from(u8::from(failed > 0))
}
