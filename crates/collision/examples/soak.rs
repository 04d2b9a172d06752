//! Makes millions of moves in closed random levels, and stops with a report if a promise breaks.
//!
//! `cargo run --release -p wallslide-collision --example soak [MOVES] [FIRST_SEED]`

#[path = "../tests/suite/support/scene.rs"]
mod scene;
#[path = "../tests/suite/support/walk.rs"]
mod walk;
#[path = "../tests/suite/support/walker.rs"]
mod walker;

use std::process::ExitCode;

const MOVES_A_LEVEL: u32 = 500;

fn main() -> ExitCode {
    let argument = |place, default| {
        std::env::args().nth(place).map_or(Ok(default), |text| text.parse::<u64>())
    };
    let (Ok(moves), Ok(first_seed)) = (argument(1, 100_000_000), argument(2, 0)) else {
        eprintln!("usage: soak [MOVES] [FIRST_SEED], both whole numbers");
        return ExitCode::from(2);
    };
    let levels = moves.div_ceil(MOVES_A_LEVEL.into());
    let seeds = first_seed..first_seed.saturating_add(levels);
    let faults = seeds.filter_map(|seed| walk::walk(seed, MOVES_A_LEVEL).err());
    let failed = faults.inspect(|fault| println!("{fault}")).count();
    println!("{levels} levels of {MOVES_A_LEVEL} moves: {failed} broke a promise");
    ExitCode::from(u8::from(failed > 0))
}
