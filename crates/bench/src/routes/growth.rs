//! How the cost of a first way across a maze grows with its walls.

use std::error::Error;
use std::process::Command;

use collision::{DVec2, Segment};
use route::Router;

use crate::report::{Contender, Report, time};

const WORK: &str = "route-maze";

/// Each engine's name, and the cells along its maze's side.
const MAZES: [(&str, usize); 2] = [("wallslide-10k", 99), ("wallslide-100k", 315)];

fn corner_to_corner(walls: &[Segment], side: usize) -> Result<Router, Box<dyn Error>> {
    let mut router = Router::new(walls)?;
    router.way(DVec2::splat(32.0), DVec2::splat(64.0 * side as f64 - 32.0), 15.0)?;
    Ok(router)
}

pub fn measure(report: &Report) -> Result<(), Box<dyn Error>> {
    if !report.wants(WORK) {
        return Ok(());
    }
    let mut contenders = MAZES.map(|(name, side)| {
        let walls = level::maze(side, side, 1).walls;
        Contender::new(name, move || time(1, || corner_to_corner(&walls, side).expect("a way")))
    });
    report.race(WORK, &mut contenders);
    for (name, side) in MAZES {
        let worker =
            Command::new(std::env::current_exe()?).arg(format!("--maze-worker={side}")).output()?;
        if let Ok(kilobytes) = String::from_utf8(worker.stdout)?.trim().parse::<f64>() {
            report.figure(WORK, name, "peak_megabytes", kilobytes / 1024.0);
        }
    }
    Ok(())
}

/// Prints the kilobytes that the way adds to a fresh process's peak. Only Linux tells.
pub fn serve_memory(side: usize) -> Result<(), Box<dyn Error>> {
    let kilobytes = |field: &str| -> Result<u64, Box<dyn Error>> {
        let status = std::fs::read_to_string("/proc/self/status")?;
        let line =
            status.lines().find_map(|line| line.strip_prefix(field)).ok_or("no such field")?;
        Ok(line.trim_end_matches("kB").trim().parse()?)
    };
    let walls = level::maze(side, side, 1).walls;
    let before = kilobytes("VmRSS:")?;
    let _router = corner_to_corner(&walls, side)?;
    println!("{}", kilobytes("VmHWM:")? - before);
    Ok(())
}
