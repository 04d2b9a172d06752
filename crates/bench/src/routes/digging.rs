//! Routes among tiles that change.

use std::error::Error;

use collision::{Bounds, DVec2, IVec2, Tile, TileGrid};
use fastrand::Rng;
use route::{Router, Target, Way};

use super::herd::{Herd, STRIDE};
use crate::report::{Contender, Report, time};
use crate::work::cave;

const RADIUS: f64 = 6.0;
const CHASERS: usize = 200;
const EDITS: usize = 2000;

/// The first are not timed, since each chaser finds its first way in them.
const FIRST_TICKS: usize = 64;
const TICKS: usize = 640;

pub fn measure(report: &Report) -> Result<(), Box<dyn Error>> {
    if report.wants("dig-chase") {
        let chase = Chase::new()?;
        let contenders = &mut [
            Contender::new("undisturbed", || chase.run(false)),
            Contender::new("wallslide", || chase.run(true)),
        ];
        report.race("dig-chase", contenders);
    }
    if report.wants("dig-query") {
        let contenders = &mut [
            edits_and_queries("wallslide-64", 64)?,
            edits_and_queries("wallslide-1024", 1024)?,
        ];
        report.race("dig-query", contenders);
    }
    Ok(())
}

fn set_tile(grid: &mut TileGrid, router: &mut Router, cell: IVec2, is_full: bool) {
    grid.set(cell, is_full);
    let area = Bounds::around(grid.centre_of(cell), 0.5 * grid.tile_size().x);
    router.update_within(grid, area).expect("walls within the limits");
}

/// Any cell but those of the border.
fn random_cell(grid: &TileGrid, rng: &mut Rng) -> IVec2 {
    let inner = 1..grid.size().x as i32 - 1;
    IVec2::new(rng.i32(inner.clone()), rng.i32(inner))
}

struct Chase {
    grid: TileGrid,
    starts: Vec<DVec2>,
    track: Way,
}

impl Chase {
    /// The chasers are all over the cave, and the runner sets off from its middle.
    fn new() -> Result<Self, Box<dyn Error>> {
        let grid = cave(256)?;
        let mut router = Router::new(&grid)?;
        let middle = router.nearest_fit(grid.bounds().centre(), RADIUS)?.ok_or("no room")?;
        let floor = router.floor(middle, RADIUS)?;
        let rng = &mut Rng::with_seed(5);
        let places = std::iter::repeat_with(|| grid.centre_of(random_cell(&grid, rng)));
        let starts: Vec<_> = places.filter(|&place| floor.contains(place)).take(CHASERS).collect();
        let furthest = starts.iter().max_by_key(|start| start.distance(middle).to_bits());
        let track = router.way(middle, *furthest.ok_or("no floor")?, RADIUS)?;
        Ok(Self { grid, starts, track })
    }

    /// The runner digs the rock that is nearest to it, so every edit is where the ways meet.
    fn run(&self, digs: bool) -> f64 {
        let mut grid = self.grid.clone();
        let mut router = Router::new(&grid).expect("walls within the limits");
        let mut herd = Herd::new(&self.starts, RADIUS);
        let mut total = 0.0;
        for tick in 0..FIRST_TICKS + TICKS {
            let runner = self.track.point_at(tick as f64 * STRIDE * RADIUS);
            let dug = nearest_rock(&grid, runner).filter(|_| digs);
            let spent = time(TICKS, || {
                if let Some(cell) = dug {
                    set_tile(&mut grid, &mut router, cell, false);
                }
                herd.tick(&grid, &mut router, |_| Target::body(runner, RADIUS));
            });
            total += if tick < FIRST_TICKS { 0.0 } else { spent };
        }
        total
    }
}

fn nearest_rock(grid: &TileGrid, point: DVec2) -> Option<IVec2> {
    let offsets = (-30..=30).flat_map(|x| (-30..=30).map(move |y| IVec2::new(x, y)));
    let centre = grid.cell_at(point);
    let rock = offsets.filter(|&offset| grid.get(centre + offset) == Tile::SOLID);
    rock.min_by_key(|offset| offset.length_squared()).map(|offset| centre + offset)
}

/// Each open tile is filled and then dug again, with a way round it or through it after each change.
fn edits_and_queries(name: &str, side: u32) -> Result<Contender<'_>, Box<dyn Error>> {
    let mut grid = cave(side)?;
    let mut router = Router::new(&grid)?;
    let rng = &mut Rng::with_seed(3);
    let is_open = |&cell: &IVec2| (-1..=1).all(|x| grid.get(cell + IVec2::X * x) == Tile::OPEN);
    let cells: Vec<_> = std::iter::repeat_with(|| random_cell(&grid, rng))
        .filter(is_open)
        .take(EDITS / 2)
        .collect();
    let mut run = move || {
        time(EDITS, || {
            for &cell in &cells {
                for is_full in [true, false] {
                    set_tile(&mut grid, &mut router, cell, is_full);
                    let [from, to] =
                        [cell - IVec2::X, cell + IVec2::X].map(|end| grid.centre_of(end));
                    std::hint::black_box(router.way(from, to, RADIUS).ok());
                }
            }
        })
    };
    // The first query builds the mesh.
    run();
    Ok(Contender::new(name, run))
}
