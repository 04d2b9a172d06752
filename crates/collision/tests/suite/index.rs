use std::collections::{BTreeMap, BTreeSet};

use collision::{Bounds, DVec2, Segment, Verdict, WallIndex, Walls, cast_circle, verdict};
use fastrand::Rng;

use crate::support::scene::{between, chain, direction};
use crate::support::{at, wall};

/// Points in clusters of very different sizes, so that cells divide and walls stray outside.
fn clustered(rng: &mut Rng, decades: f64) -> DVec2 {
    let point = direction(rng) * 10f64.powf(between(rng, -2.0, decades))
        + at(30.0, 0.0) * f64::from(rng.u8(..2));
    if rng.u32(..4) == 0 { point.round() } else { point }
}

fn any_wall(rng: &mut Rng, decades: f64) -> Segment {
    let from = clustered(rng, decades);
    match rng.u32(..40) {
        0 => Segment::new(from, clustered(rng, decades)),
        1..5 => Segment::new(from, from),
        5..12 => Segment::new(from, from + DVec2::Y),
        _ => Segment::new(from, from + direction(rng) * from.length() * 0.05 * rng.f64()),
    }
}

fn enters(wall: Segment, Bounds { min, max }: Bounds) -> bool {
    let edges = chain([min, at(max.x, min.y), max, at(min.x, max.y), min]);
    Bounds { min, max }.contains(wall.bounds())
        || edges.iter().any(|&edge| verdict(edge, wall) != Ok(Verdict::Apart))
}

#[test]
fn after_random_edits_it_finds_what_a_slice_does() {
    for seed in 0..24 {
        let rng = &mut Rng::with_seed(seed);
        let decades = between(rng, 1.0, 6.5);
        let first: Vec<_> =
            (0..[0, 5, 1500][seed as usize % 3]).map(|_| any_wall(rng, decades - 1.0)).collect();
        let mut index = WallIndex::build(first.clone()).unwrap();
        let mut model: BTreeMap<_, _> = first.into_iter().enumerate().collect();
        for edit in 0..3000 {
            if rng.u32(..10) < if edit < 2000 { 8 } else { 2 } {
                let wall = any_wall(rng, decades);
                assert_eq!(model.insert(index.insert(wall).unwrap(), wall), None);
            } else {
                let id = rng.usize(..model.len() * 2 + 1);
                assert_eq!(index.remove(id), model.remove(&id));
            }
            if edit % 20 == 0 {
                compare(rng, &index, &model, decades);
            }
            if edit % 100 == 0 {
                assert_eq!(index.validate(), Ok(()), "seed {seed}, edit {edit}");
            }
        }
        assert_eq!(index.iter().collect::<BTreeMap<_, _>>(), model);
        assert_eq!((index.len(), index.is_empty()), (model.len(), false));
    }
}

fn compare(rng: &mut Rng, index: &WallIndex, model: &BTreeMap<usize, Segment>, decades: f64) {
    let walls: Vec<_> = model.values().copied().collect();
    let corner = rng
        .choice(&walls)
        .map_or(DVec2::ZERO, |wall| wall.a.lerp(wall.b, f64::from(rng.u8(..3)) / 2.0));
    let bounds =
        Bounds::spanning(corner, corner + direction(rng) * 10f64.powf(between(rng, -6.0, decades)));
    let mut found = BTreeSet::new();
    index.near(bounds, |id, wall| {
        assert_eq!(model.get(&id), Some(&wall));
        found.insert(id);
    });
    let near =
        model.iter().filter(|(_, wall)| wall.bounds().overlaps(bounds) && enters(**wall, bounds));
    assert!(near.into_iter().all(|(id, _)| found.contains(id)), "a wall in {bounds:?} was missed");
    let (from, radius) = (clustered(rng, decades), 10f64.powf(between(rng, -3.0, 0.0)));
    let by = clustered(rng, decades) - from;
    let distance = |hit: Option<collision::Hit>| hit.map(|hit| hit.distance);
    let actual = cast_circle(index, from, radius, by).map(distance);
    assert_eq!(actual, cast_circle(&walls, from, radius, by).map(distance));
}

fn tiles(side: u32) -> impl Iterator<Item = Segment> {
    (0..side * side)
        .map(move |n| at(f64::from(n % side), f64::from(n / side)) * 64.0)
        .map(|p| Segment::new(p, p + at(40.0, 40.0)))
}

#[test]
fn a_search_is_offered_few_walls_however_the_level_was_made() {
    let outliers = [wall(-1e7, -1e7, -1e7, -1e7), wall(-1e7, 1e7, 1e7, 9e6)];
    let one_by_one = |mut index: WallIndex| {
        assert!(tiles(100).all(|wall| index.insert(wall).is_ok()));
        index
    };
    let elsewhere = tiles(150).map(|wall| Segment::new(wall.a - 1e5, wall.b - 1e5));
    for index in [
        WallIndex::build(tiles(100)).unwrap(),
        WallIndex::build(tiles(100).chain(outliers)).unwrap(),
        one_by_one(WallIndex::new()),
        one_by_one(WallIndex::build(outliers).unwrap()),
        one_by_one(WallIndex::build(elsewhere).unwrap()),
    ] {
        assert_eq!(index.validate(), Ok(()));
        let mut offered = 0;
        for wall in tiles(100) {
            index.near(Bounds::around(wall.a, 17.0), |_, _| offered += 1);
        }
        assert!(offered < 3 * 10_000, "{offered} offers");
        let mut offered = 0;
        let sweep = collision::Sweep {
            from: at(-50.0, 0.0),
            direction: at(0.6, 0.8),
            length: 1e6,
            radius: 9.0,
        };
        index.along(sweep, |_, _| {
            offered += 1;
            200.0
        });
        assert!((1..200).contains(&offered), "{offered} offers");
    }
    let bytes = WallIndex::build(tiles(100)).unwrap().memory_bytes();
    assert!((100 * 10_000..200 * 10_000).contains(&bytes), "{bytes} bytes");
}

#[test]
fn any_area_can_be_prefetched_and_searched() {
    let index = WallIndex::build(tiles(100)).unwrap();
    let values =
        [f64::NAN, f64::NEG_INFINITY, -1e300, -9.0, 0.0, 20.0, 6376.0, 1e300, f64::INFINITY];
    let corners = || values.into_iter().flat_map(|x| values.map(|y| at(x, y)));
    let areas = corners().flat_map(|min| corners().map(move |max| Bounds { min, max }));
    index.prefetch(areas.clone());
    for area in areas {
        let mut is_found = false;
        index.near(area, |id, _| is_found |= id == 0);
        let holds_its_middle = area.contains(Bounds::around(at(20.0, 20.0), 0.0));
        assert!(is_found || !holds_its_middle, "{area:?}");
    }
}

#[test]
fn a_wall_past_the_limits_is_refused_and_changes_nothing() {
    let mut index = WallIndex::new();
    assert!(index.insert(wall(0.0, 0.0, f64::NAN, 0.0)).is_err() && index.is_empty());
    assert!(WallIndex::build([wall(0.0, 2e7, 0.0, 0.0)]).is_err());
}

#[test]
fn boxes_that_share_only_an_edge_overlap_and_no_others_beside_them_do() {
    let square = Bounds::around(DVec2::ZERO, 1.0);
    for way in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
        let overlaps = |apart: f64| square.overlaps(Bounds::around(way * apart, 1.0));
        assert_eq!([1.0, 2.0, 2.001].map(overlaps), [true, true, false]);
    }
}
