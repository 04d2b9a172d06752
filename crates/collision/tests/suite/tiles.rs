//! Grids of tiles, against the same ground made of one polygon for each tile.

use std::f64::consts::TAU;

use collision::{
    DAffine2, DVec2, IVec2, Layers, ShapeError, SolidShape, Tile, TileGrid, TileGrids, TileShape,
    WallIndex, Walls, cast_ray, fits, ignoring, nearest_free_place, slide,
};
use fastrand::Rng;

use crate::support::oracle::{clearance, is_inside, sides};
use crate::support::{assert_near, at};

const SIZE: [f64; 2] = [16.0, 16.0];

fn any_tile(rng: &mut Rng) -> Tile {
    let shape = match rng.usize(0..12) {
        half @ 2..6 if rng.bool() => TileShape::ALL[half],
        0..4 => TileShape::Full,
        _ => TileShape::Open,
    };
    Tile::new(shape).on_layer(u8::from(rng.u8(0..4) == 0))
}

fn polygon(grid: &TileGrid, cell: IVec2) -> Vec<DVec2> {
    grid.get(cell).shape().corners().iter().map(|&corner| grid.point_in(cell, corner)).collect()
}

#[test]
fn an_edited_grid_acts_as_a_polygon_for_each_tile_however_it_is_placed() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let mut grid = TileGrid::from_fn([20, 19], [16.0, 12.0], |_| any_tile(rng)).unwrap();
        for _ in 0..200 {
            grid.set([rng.i32(-1..21), rng.i32(-1..20)], any_tile(rng));
        }
        assert_eq!(grid, TileGrid::from_fn([20, 19], [16.0, 12.0], |cell| grid.get(cell)).unwrap());
        let mirror = at(if seed % 2 == 0 { 1.0 } else { -1.5 }, 1.0);
        let angle = if seed % 3 == 0 { 0.0 } else { TAU * rng.f64() };
        let grid = grid
            .placed(DAffine2::from_scale_angle_translation(mirror, angle, at(300.0, -70.0)))
            .unwrap();

        let ignored = if seed % 5 == 0 { Layers::NONE.with(1) } else { Layers::NONE };
        let blocks = |cell: &IVec2| {
            grid.get(*cell) != Tile::OPEN && !ignored.contains(grid.get(*cell).layer())
        };
        let polygons: Vec<_> =
            grid.cells().filter(blocks).map(|cell| polygon(&grid, cell)).collect();
        let solids: Vec<_> =
            polygons.iter().map(|corners| SolidShape::new(corners.clone()).unwrap()).collect();
        let plain =
            WallIndex::build_with_solid([], solids.iter().flat_map(SolidShape::sides)).unwrap();
        let all: Vec<_> = polygons.iter().flat_map(|corners| sides(corners)).collect();
        let tiles = ignoring(&grid, ignored);
        let radius = 1.0 + 6.0 * rng.f64();
        for _ in 0..40 {
            let from = grid.point_in(IVec2::ZERO, at(22.0 * rng.f64(), 21.0 * rng.f64()) - 1.0);
            let is_in_rock = polygons.iter().any(|corners| is_inside(corners, from));
            assert_eq!(
                fits(&tiles, from, radius).unwrap(),
                !is_in_rock && clearance(&all, from) > radius
            );

            let free = nearest_free_place(&tiles, from, radius).unwrap().unwrap();
            let expected = nearest_free_place(&plain, from, radius).unwrap().unwrap();
            assert!((free.distance(from) - expected.distance(from)).abs() < 1e-6, "seed {seed}");

            let by = DVec2::from_angle(TAU * rng.f64()) * 200.0 * rng.f64().powi(3);
            let moved = slide(&tiles, free, radius, by).unwrap();
            let expected = slide(&plain, free, radius, by).unwrap().position;
            assert!(moved.position.distance(expected) < 0.01 * radius, "seed {seed}");
            for contact in moved.contacts() {
                let touched =
                    polygon(&grid, tiles.tile_touched(contact.wall, contact.point).unwrap());
                assert!(
                    clearance(&sides(&touched).collect::<Vec<_>>(), contact.point) < 1e-9,
                    "seed {seed}"
                );
            }
            let hit = cast_ray(&tiles, from, by).unwrap().map_or(-1.0, |hit| hit.distance);
            let expected = cast_ray(&plain, from, by).unwrap().map_or(-1.0, |hit| hit.distance);
            assert!((hit - expected).abs() < 1e-9, "seed {seed}");
        }
    }
}

#[test]
fn grids_side_by_side_have_no_seam() {
    let row = TileGrid::from_rows(SIZE, ["#".repeat(40)]).unwrap();
    let mut grids = TileGrids::default();
    let [first, second] = [0.0, 640.0].map(|x| grids.insert(row.at([x, 0.0]).unwrap()));
    let mut position = at(8.0, 24.0);
    for tick in 1..400 {
        let moved = slide(&grids, position, 8.0, at(3.0, -2.0)).unwrap();
        position = moved.position;
        assert_near(position, at(8.0 + 3.0 * f64::from(tick), 24.0));
        assert!(moved.contacts().iter().all(|contact| contact.normal.distance(DVec2::Y) < 1e-9));
    }
    assert_near(slide(&grids, at(640.0, 9.0), 8.0, DVec2::ZERO).unwrap().position, at(640.0, 24.0));

    let hit = cast_ray(&grids, at(700.0, 90.0), at(0.0, -200.0)).unwrap().unwrap();
    assert_eq!(grids.tile_touched(hit.wall, hit.point), Some(IVec2::new(3, 0)));
    grids.set(second, [3, 0], Tile::OPEN);
    assert_eq!(cast_ray(&grids, at(700.0, 90.0), at(0.0, -200.0)).unwrap(), None);
    grids.remove(first);
    assert!(fits(&grids, at(100.0, 8.0), 8.0).unwrap());
}

#[test]
fn tiles_that_meet_at_a_corner_leave_no_gap() {
    let grid = TileGrid::from_rows(SIZE, ["#.", ".#"]).unwrap();
    assert!(cast_ray(&grid, at(8.0, 8.0), at(16.0, 16.0)).unwrap().is_some());
    assert_near(
        slide(&grid, at(8.0, 8.0), 0.01, at(16.0, 16.0)).unwrap().position,
        at(15.99, 15.99),
    );
}

#[test]
fn a_ledge_lets_bodies_go_only_the_way_that_it_points() {
    for (ledge, way) in [("v", DVec2::NEG_Y), (">", DVec2::X), ("^", DVec2::Y), ("<", DVec2::NEG_X)]
    {
        let grid = TileGrid::from_rows(SIZE, [ledge]).unwrap();
        let mirrored = grid.placed(DAffine2::from_scale(at(-1.0, 1.0))).unwrap();
        for (grid, way) in [(grid, way), (mirrored, way * at(-1.0, 1.0))] {
            let middle = grid.centre_of([0, 0]);
            let over = slide(&grid, middle, 4.0, way * 30.0).unwrap().position;
            assert_near(over, middle + way * 30.0);
            assert_near(
                slide(&grid, over, 4.0, way * -30.0).unwrap().position,
                middle + way * 12.0,
            );
        }
    }
}

#[test]
fn a_body_deep_in_a_large_grid_comes_out_by_the_nearest_cave() {
    let mut grid = TileGrid::from_fn([300, 300], SIZE, |_| true).unwrap();
    grid.set([200, 150], Tile::OPEN);
    assert_eq!(grid.memory_bytes(), 2 * 300 * 300);
    let moved = slide(&grid, grid.centre_of([150, 150]), 8.0, DVec2::ZERO).unwrap();
    assert_near(moved.position, grid.centre_of([200, 150]));
}

#[test]
fn text_goes_both_ways_and_a_fault_has_its_place() {
    let rows = ["#.~LJF", "7v>^<#"];
    let grid = TileGrid::from_rows(SIZE, rows).unwrap();
    assert_eq!(grid.to_rows().unwrap(), rows);
    assert_eq!((grid.get([2, 1]), grid.get([5, 0])), (Tile::WATER, Tile::SOLID));
    assert_eq!(TileGrid::from_rows(SIZE, ["#.~ljf", "7V>^<#"]), Ok(grid));

    let uneven = ShapeError::UnevenRow { row: 2, length: 1, expected: 2 };
    assert_eq!(TileGrid::from_rows(SIZE, ["##", "#"]), Err(uneven));
    let unknown = ShapeError::UnknownTile { row: 2, column: 1, character: 'é' };
    assert_eq!(TileGrid::from_rows(SIZE, ["##", "é#"]), Err(unknown));
    assert!(
        TileGrid::new([9000, 9000], SIZE).is_err() && TileGrid::new([2, 2], [0.0, 1.0]).is_err()
    );
}
