//! A router that has followed edits, or forgotten things, answers as a new one does.

use collision::{Bounds, DVec2, IVec2, Segment, Shape, Tile, TileGrid, WallKind, WithKinds};
use fastrand::Rng;
use route::{NoWay, Router, Way};

use crate::support::rooms::random_shape;
use crate::support::scene::seeds;
use crate::support::{point, walls};

const SIDE: i32 = 14;
const TILE: f64 = 32.0;

fn random_cell(rng: &mut Rng) -> IVec2 {
    IVec2::new(rng.i32(0..SIDE), rng.i32(0..SIDE))
}

fn random_point(rng: &mut Rng) -> DVec2 {
    (random_cell(rng).as_dvec2() + 0.5) * TILE
}

/// Asks both about a few goals, so that the first has searches to keep or drop.
fn assert_same_ways(
    kept: &mut Router,
    mut new: Router,
    shapes: [Shape; 2],
    goals: [DVec2; 2],
    rng: &mut Rng,
) -> usize {
    let mut found = 0;
    for (shape, goal) in shapes.into_iter().zip(goals) {
        for from in [random_point(rng), random_point(rng)] {
            let way: Result<Way, NoWay> = kept.way(from, goal, shape);
            assert_eq!(way, new.way(from, goal, shape), "from {from} to {goal} for {shape:?}");
            found += usize::from(way.is_ok_and(|way| way.pieces().len() > 1));
        }
    }
    found
}

#[test]
fn digging_and_filling_tiles() {
    let mut found = 0;
    for seed in seeds(20) {
        let rng = &mut Rng::with_seed(seed);
        let mut grid =
            TileGrid::from_fn([SIDE as u32; 2], [TILE; 2], |_| rng.f64() < 0.25).unwrap();
        let mut router = Router::new(&grid).unwrap();
        let shapes = [random_shape(rng, true), random_shape(rng, false)];
        let goals = [random_point(rng), random_point(rng)];
        for _ in 0..30 {
            let cells: Vec<_> = (0..rng.u8(1..4)).map(|_| random_cell(rng)).collect();
            for &cell in &cells {
                grid.set(cell, if rng.f64() < 0.3 { Tile::SOLID } else { Tile::OPEN });
            }
            for cell in cells {
                router
                    .update_within(&grid, Bounds::around(grid.centre_of(cell), 0.5 * TILE))
                    .unwrap();
            }
            found += assert_same_ways(&mut router, Router::new(&grid).unwrap(), shapes, goals, rng);
        }
    }
    assert!(found > 500, "{found}");
}

#[test]
fn adding_and_removing_walls_that_cross_with_any_budget() {
    let mut found = 0;
    for seed in seeds(20) {
        let rng = &mut Rng::with_seed(seed);
        let random_wall = |rng: &mut Rng| {
            let from = random_point(rng) + 16.0;
            Segment::new(from, from + point(rng.i8(-4..=4).into(), rng.i8(-4..=4).into()) * 24.0)
        };
        let mut level: Vec<_> = (0..25).map(|_| random_wall(rng)).collect();
        // In every other level, a fifth of the walls are one-way.
        let kinds = vec![WallKind::new(0, true); 5 * (seed as usize % 2)];
        let mut router = Router::new(&WithKinds::new(&level, &kinds)).unwrap();
        let budget = [usize::MAX, 20_000, 0][seed as usize % 3];
        router.set_memory_budget(budget);
        let shapes = [random_shape(rng, true), random_shape(rng, false)];
        let goals = [random_point(rng), random_point(rng)];
        for _ in 0..30 {
            let index = rng.usize(..level.len());
            let old = std::mem::replace(&mut level[index], random_wall(rng));
            let walls = WithKinds::new(&level, &kinds);
            for wall in [old, level[index]] {
                router.update_within(&walls, wall.bounds()).unwrap();
            }
            found +=
                assert_same_ways(&mut router, Router::new(&walls).unwrap(), shapes, goals, rng);
            assert!(router.memory_bytes() <= budget);
        }
    }
    assert!(found > 500, "{found}");
}

#[test]
fn a_long_hall_of_pillars_takes_little_memory() {
    let square = |x: f64, y: f64| {
        [
            [x, y, x + 32.0, y],
            [x + 32.0, y, x + 32.0, y + 32.0],
            [x + 32.0, y + 32.0, x, y + 32.0],
            [x, y + 32.0, x, y],
        ]
    };
    let length = 128.0 * 300.0 + 200.0;
    let mut sides = vec![[0.0, 0.0, length, 0.0], [0.0, 400.0, length, 400.0]];
    sides.extend(
        (0..300)
            .flat_map(|place| [100.0, 268.0].map(|y| square(100.0 + 128.0 * f64::from(place), y)))
            .flatten(),
    );
    let mut router = Router::new(&walls(&sides)).unwrap();
    router.set_memory_budget(usize::MAX);
    let way = router.way(point(30.0, 30.0), point(length - 30.0, 370.0), 15.0).unwrap();
    assert!(way.length() < 1.002 * length, "{}", way.length());
    assert!(router.memory_bytes() < 32 << 20, "{}", router.memory_bytes());

    // Such a search settles for a way that may not be the shortest, and must settle for the same one after edits.
    for level in [&sides[..sides.len() - 4], &sides] {
        router.update(&walls(level)).unwrap();
    }
    assert_eq!(router.way(way.start(), point(length - 30.0, 370.0), 15.0), Ok(way));
}
