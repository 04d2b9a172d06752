//! Measures wallslide beside its peers, interleaved in one run. See docs/performance.md.

mod behaviour;
mod crowds;
mod doors;
mod ecs;
mod engines;
mod indexing;
mod levels;
mod moves;
mod report;
mod verdicts;
mod work;

use std::error::Error;
use std::path::PathBuf;

use clap::Parser;

use self::report::Report;
use self::work::Work;

/// Measures wallslide beside Box2D, Rapier, Avian, parry and geo.
#[derive(Parser)]
struct Arguments {
    /// More levels to move in, as *.level.ron
    files: Vec<PathBuf>,
    /// Fewer rounds, and no million-wall files
    #[arg(long)]
    quick: bool,
    /// Print a JSON line for each figure
    #[arg(long)]
    json: bool,
    /// Run only the works whose names contain this
    #[arg(long, default_value = "")]
    only: String,
    /// Measure only wallslide's moves, for profiling
    #[arg(long)]
    alone: bool,
    /// Serve one side of the ECS benchmark, on this many threads
    #[arg(long, hide = true)]
    ecs_worker: Option<usize>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    if let Some(threads) = arguments.ecs_worker {
        return ecs::serve(threads);
    }
    let report = Report {
        json: arguments.json,
        only: arguments.only,
        rounds: if arguments.quick { 3 } else { 9 },
    };
    let mut works =
        vec![Work::maze("maze-1k", 39, 24), Work::maze("maze-100k", 399, 249), Work::scatter()];
    for file in &arguments.files {
        works.push(Work::from_file(file)?);
    }
    for work in works.iter().filter(|work| report.wants(&work.name)) {
        moves::against_peers(&report, work, arguments.alone);
    }
    if !arguments.alone {
        moves::at_two_sizes(&report);
        verdicts::measure(&report);
        indexing::measure(&report, &works[1]);
        // Three rounds of this would be a third of a quick run.
        ecs::measure(&Report {
            rounds: if arguments.quick { 1 } else { report.rounds },
            ..report.clone()
        })?;
        crowds::measure(&report)?;
        doors::measure(&report, &works[1]);
        behaviour::measure(&report);
    }
    if !arguments.alone && !arguments.quick {
        levels::measure(&report)?;
    }
    Ok(())
}
