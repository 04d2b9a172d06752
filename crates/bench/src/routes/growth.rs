//! How the cost of a first way grows with the walls: in a maze, a hall of pillars and a forest of posts.

use std::error::Error;
use std::process::Command;

use collision::{Bounds, DVec2, Segment};
use fastrand::Rng;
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

/// Walls, and the two ends of a way across them.
type Crossing = (Vec<Segment>, [DVec2; 2]);

/// Square pillars in two rows.
fn hall(pillars: u32) -> Crossing {
    let size = DVec2::new(64.0 * f64::from(pillars) + 200.0, 400.0);
    let centre = |pillar| DVec2::new(f64::from(pillar / 2) * 128.0, f64::from(pillar % 2) * 168.0);
    let pillars = (0..pillars).map(|pillar| Bounds::around(centre(pillar) + 116.0, 16.0));
    let outlines = pillars.chain([Bounds::spanning(DVec2::ZERO, size)]).map(Bounds::corners);
    let sides =
        |ends: [DVec2; 4]| [0, 1, 2, 3].map(|side| Segment::new(ends[side], ends[(side + 1) % 4]));
    (outlines.flat_map(sides).collect(), [DVec2::splat(30.0), size - 30.0])
}

/// Posts at random, about 90 apart.
fn forest(posts: u32) -> Crossing {
    let side = 90.0 * f64::from(posts).sqrt();
    let mut rng = Rng::with_seed(1);
    let places = (0..posts).map(|_| DVec2::new(rng.f64(), rng.f64()) * side);
    (places.map(|post| Segment::new(post, post)).collect(), [-30.0, side + 30.0].map(DVec2::splat))
}

fn first_way(name: &str, (walls, [from, to]): Crossing) -> Contender<'_> {
    let ask = move || Router::new(&walls).ok()?.way(from, to, 15.0).ok();
    Contender::new(name, move || time(1, || ask().expect("a way")))
}

pub fn measure(report: &Report) -> Result<(), Box<dyn Error>> {
    if report.wants("route-hall") {
        let sizes = [("wallslide-200", 200), ("wallslide-2k", 2000), ("wallslide-20k", 20_000)];
        report.race("route-hall", &mut sizes.map(|(name, size)| first_way(name, hall(size))));
    }
    if report.wants("route-forest") {
        let sizes = [("wallslide-400", 400), ("wallslide-4k", 4000), ("wallslide-40k", 40_000)];
        report.race("route-forest", &mut sizes.map(|(name, size)| first_way(name, forest(size))));
    }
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
