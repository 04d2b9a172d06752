//! Routes among solids and tiles.

use collision::{Bounds, DVec2, SolidShape, TileGrid, WallIndex, fits};
use fastrand::Rng;
use route::{NoWay, Router};

const SIZE: [f64; 2] = [16.0, 16.0];

#[test]
fn rock_has_no_floor_and_a_goal_in_it_is_the_nearest_place_that_can_be_reached() {
    let rows = ["############", "#...#####..#", "#...#####..#", "#...#####..#", "############"];
    let cave = TileGrid::from_rows(SIZE, rows).unwrap();
    let mut router = Router::new(&cave).unwrap();
    let start = cave.centre_of([1, 1]);
    // Nearer to the other cave, which is cut off.
    let in_rock = cave.centre_of([7, 2]);
    assert!(matches!(router.way(start, in_rock, 6.0), Err(NoWay::InSolid { .. })));
    assert_eq!(router.way_towards(start, in_rock, 6.0).unwrap().end(), DVec2::new(58.0, 40.0));
    assert_eq!(router.reach(in_rock, in_rock + DVec2::X).unwrap().widest, 0.0);
    assert_eq!(router.floor(in_rock, 6.0).unwrap().area(), 0.0);
    assert_eq!(router.floor(start, 6.0).unwrap().area(), 9.0 * 256.0);
    let is_in_the_open = |point| fits(&cave, point, 1.0).unwrap();
    assert!(
        router.gaps(1.0).unwrap().iter().all(|gap| is_in_the_open(gap.across.bounds().centre()))
    );
}

#[test]
fn paths_among_tiles_are_those_among_blocks_that_touch_and_overlap() {
    let mut found = 0;
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let cave = TileGrid::from_fn([20, 20], SIZE, |_| rng.f64() < 0.3).unwrap();
        let mut blocks = WallIndex::new();
        for cell in cave.cells().filter(|&cell| cave.get(cell) == true.into()) {
            let width = if cave.get(cell + collision::IVec2::X) == true.into() { 1.5 } else { 1.0 };
            let block = Bounds::spanning(
                cave.point_in(cell, DVec2::ZERO),
                cave.point_in(cell, DVec2::new(width, 1.0)),
            );
            blocks.insert_solid(SolidShape::new(block.corners()).unwrap().sides()).unwrap();
        }
        let mut routers = [Router::new(&cave).unwrap(), Router::new(&blocks).unwrap()];
        for _ in 0..20 {
            let [from, to] = [(); 2].map(|()| cave.centre_of([rng.i32(0..20), rng.i32(0..20)]));
            let radius = [3.0, 8.0][rng.usize(0..2)];
            let [among_tiles, among_blocks] = routers
                .each_mut()
                .map(|router| router.way(from, to, radius).map_or(-1.0, |way| way.length()));
            assert!((among_tiles - among_blocks).abs() < 1e-6, "seed {seed}");
            found += u32::from(among_tiles > 0.0);
        }
    }
    assert!(found > 150);
}
