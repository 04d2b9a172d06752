//! Measures wallslide beside its peers, interleaved in one run. See docs/performance.md.

mod behaviour;
mod crowds;
mod doors;
mod ecs;
mod engines;
mod indexing;
mod levels;
mod moves;
mod overlap;
mod report;
mod routes;
mod shots;
mod tiles;
mod verdicts;
mod work;

use std::error::Error;
use std::path::PathBuf;

use clap::Parser;

use self::report::Report;
use self::work::Work;

/// Measures wallslide beside Box2D, Rapier, Avian, Polyanya, landmass, parry and geo.
#[derive(Parser)]
struct Arguments {
    /// More levels to move, shoot and find ways in, as *.level.ron, or one of Polyanya's *.mesh files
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
    /// Print the memory of a way across a maze with this many cells a side
    #[arg(long, hide = true)]
    maze_worker: Option<usize>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    if let Some(threads) = arguments.ecs_worker {
        return ecs::serve(threads);
    }
    if let Some(side) = arguments.maze_worker {
        return routes::serve_memory(side);
    }
    let report = Report {
        json: arguments.json,
        only: arguments.only,
        rounds: if arguments.quick { 3 } else { 9 },
    };
    let mut works =
        vec![Work::maze("maze-1k", 39, 24), Work::maze("maze-100k", 399, 249), Work::scatter()];
    let generated = works.len();
    let is_mesh = |file: &&PathBuf| file.extension().is_some_and(|extension| extension == "mesh");
    let (meshes, levels): (Vec<_>, Vec<_>) = arguments.files.iter().partition(is_mesh);
    for file in levels {
        works.push(Work::from_file(file)?);
    }
    for work in works.iter().filter(|work| report.wants(&work.name)) {
        moves::against_peers(&report, work, arguments.alone);
    }
    for work in &works {
        moves::of_boxes(&report, work, arguments.alone);
    }
    if !arguments.alone {
        moves::at_two_sizes(&report);
        tiles::measure(&report)?;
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
        shots::measure_far_bodies(&report)?;
        routes::measure(&report)?;
        for work in &works[generated..] {
            shots::measure(&report, work);
            routes::measure_level(&report, work)?;
        }
        for file in meshes {
            routes::measure_mesh(&report, file)?;
        }
    }
    if !arguments.alone && !arguments.quick {
        levels::measure(&report)?;
    }
    Ok(())
}
