//! Moving among tiles, and changing them.

use std::error::Error;

use collision::{Bounds, DVec2, IVec2, Mover, Segment, Slide, Tile, TileGrid, Walls};
use fastrand::Rng;
use level::{Level, Tuning};

use crate::engines::{Engine, Rapier, Wallslide};
use crate::moves;
use crate::report::{Contender, Report, time};
use crate::work::{Work, cave, direction};

const RADIUS: f64 = 6.0;
const DIGS: usize = 20_000;

pub fn measure(report: &Report) -> Result<(), Box<dyn Error>> {
    if report.wants("tiles-move") {
        beside_merged_walls(report)?;
    }
    for (work, side) in [("tiles-edit", 512), ("tiles-edit-64", 64), ("tiles-edit-4096", 4096)] {
        if report.wants(work) {
            editing(report, work, cave(side)?);
        }
    }
    Ok(())
}

fn slide(
    walls: &TileGrid,
    from: DVec2,
    by: DVec2,
    report: &mut Slide<<TileGrid as Walls>::Id>,
) -> DVec2 {
    // No body starts in rock, as a game knows after its first move.
    let moved = Mover::new(RADIUS).was_outside(true).slide_into(walls, from, by, report);
    moved.map_or(from, |()| report.position)
}

fn beside_merged_walls(report: &Report) -> Result<(), Box<dyn Error>> {
    let grid = cave(256)?;
    let mut level = Level::new(DVec2::ZERO, merged_walls(&grid));
    level.tuning = Tuning::new(RADIUS);
    let work = Work { name: "tiles-move".to_owned(), level };
    let mut bodies = work.wanderers(2000, grid.bounds());
    bodies.retain(|body| grid.get(grid.cell_at(body.start)) == Tile::OPEN);
    bodies.truncate(1000);
    let mut merged = Wallslide::new(&work.level.walls, RADIUS);
    let mut slid = Slide::default();
    let contenders = &mut [
        Contender::new("wallslide-merged", || moves::run(merged.mover(), &bodies)),
        Contender::new("wallslide", || {
            moves::run(|from, by| slide(&grid, from, by, &mut slid), &bodies)
        }),
    ];
    report.race(&work.name, contenders);
    Ok(())
}

/// The longest straight walls that outline the rock.
fn merged_walls(grid: &TileGrid) -> Vec<Segment> {
    let mut sides = Vec::new();
    grid.near(Bounds::EVERYTHING, |_, side| sides.push(side));
    // By heading, then by line, and then along the line.
    sides.sort_by_key(|side| {
        let heading = (side.b - side.a).normalize();
        [heading.x, heading.y, heading.perp_dot(side.a), heading.dot(side.a)].map(|key| key as i64)
    });
    sides.dedup_by(|next, wall| {
        let goes_on = wall.b == next.a && (wall.b - wall.a).perp_dot(next.b - next.a) == 0.0;
        if goes_on {
            wall.b = next.b;
        }
        goes_on
    });
    sides
}

/// A move from the middle of an open cell, at the cell to its right.
struct Dig {
    cell: IVec2,
    from: DVec2,
    by: DVec2,
}

/// They are all over the grid. Only odd columns are changed, so no move starts in rock.
fn digs(grid: &TileGrid) -> Vec<Dig> {
    let rng = &mut Rng::with_seed(3);
    let side = grid.size().x as i32;
    let mut next = || {
        let own = IVec2::new(2 * rng.i32(1..side / 2 - 1), rng.i32(1..side - 1));
        let by = (DVec2::X + 0.7 * direction(rng)).normalize() * 4.0;
        (grid.get(own) == Tile::OPEN).then(|| Dig {
            cell: own + IVec2::X,
            from: grid.centre_of(own),
            by,
        })
    };
    std::iter::repeat_with(&mut next).flatten().take(DIGS).collect()
}

/// Each dig changes its tile and moves, and a second pass changes it back and moves again.
fn time_digs(digs: &[Dig], original: &TileGrid, mut dig: impl FnMut(&Dig, bool) -> DVec2) -> f64 {
    let were_full: Vec<_> = digs.iter().map(|dig| original.get(dig.cell) == Tile::SOLID).collect();
    time(2 * digs.len(), || {
        let passes = [true, false].into_iter().flat_map(|flips| {
            digs.iter().zip(&were_full).map(move |(dig, &was_full)| (dig, was_full != flips))
        });
        passes.map(|(next, is_full)| dig(next, is_full)).sum::<DVec2>()
    })
}

fn editing(report: &Report, work: &str, grid: TileGrid) {
    let digs = &digs(&grid);
    let grid = &grid;
    let mut edited = grid.clone();
    let [mut slid, mut slid_unedited] = [(); 2].map(|()| Slide::default());
    let mut contenders = vec![
        Contender::new("wallslide", move || {
            time_digs(digs, grid, |dig, is_full| {
                edited.set(dig.cell, is_full);
                slide(&edited, dig.from, dig.by, &mut slid)
            })
        }),
        Contender::new("wallslide-unedited", move || {
            time_digs(digs, grid, |dig, _| slide(grid, dig.from, dig.by, &mut slid_unedited))
        }),
    ];
    if work == "tiles-edit" {
        let mut rapier = Rapier::with_voxels(grid, RADIUS);
        contenders.push(Contender::new("rapier", move || {
            time_digs(digs, grid, |dig, is_full| {
                rapier.set_voxel(dig.cell.to_array(), is_full);
                rapier.slide(dig.from, dig.by)
            })
        }));
    }
    report.race(work, &mut contenders);
    let bytes = grid.memory_bytes() as f64 / grid.size().as_dvec2().element_product();
    report.figure(work, "wallslide", "bytes_a_tile", bytes);
}
