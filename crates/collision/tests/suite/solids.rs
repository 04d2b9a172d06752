//! Shapes that have an inside.

use std::f64::consts::TAU;

use collision::motion::{Body, Crowd, MovingWalls, OneThread, Pose, Solidity, WallGroup};
use collision::{
    Bounds, DVec2, Layers, Mover, Outcome, Segment, ShapeError, SolidShape, Verdict, WallIndex,
    WallKind, WithKinds, cast_circle, cast_ray, fits, ignoring, nearest_free_place, slide,
    solid_at,
};
use fastrand::Rng;

use crate::support::oracle::{clearance, exact_verdict, is_inside, sides};
use crate::support::{assert_near, at, wall};

fn rectangle(left: f64, bottom: f64, right: f64, top: f64) -> Vec<DVec2> {
    Bounds::spanning(at(left, bottom), at(right, top)).corners().into()
}

fn block(left: f64, bottom: f64, right: f64, top: f64) -> SolidShape {
    SolidShape::new(rectangle(left, bottom, right, top)).unwrap()
}

fn index(thin: &[Segment], solids: &[SolidShape]) -> WallIndex {
    let mut index = WallIndex::build(thin.iter().copied()).unwrap();
    for solid in solids {
        index.insert_solid(solid.sides()).unwrap();
    }
    index
}

fn put_out(walls: &WallIndex, from: DVec2, radius: f64) -> DVec2 {
    slide(walls, from, radius, DVec2::ZERO).unwrap().position
}

/// A star of any direction, which cannot cross itself.
fn star(rng: &mut Rng) -> Vec<DVec2> {
    let centre = at(rng.f64() - 0.5, rng.f64() - 0.5) * 120.0;
    let count = rng.u32(4..9);
    let sense = if rng.bool() { 1.0 } else { -1.0 };
    let corner = |corner| {
        let angle = sense * TAU * (f64::from(corner) + 0.8 * rng.f64()) / f64::from(count);
        centre + DVec2::from_angle(angle) * (15.0 + 70.0 * rng.f64())
    };
    (0..count).map(corner).collect()
}

#[test]
fn no_free_place_is_nearer_than_the_one_that_is_found() {
    let mut from_inside = 0;
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let stars: Vec<_> = (0..rng.u32(1..7)).map(|_| star(rng)).collect();
        let thin: Vec<_> = (0..rng.u32(0..4))
            .map(|_| star(rng))
            .map(|ends| Segment::new(ends[0], ends[2]))
            .collect();
        let solids: Vec<_> =
            stars.iter().map(|star| SolidShape::new(star.clone()).unwrap()).collect();
        let all: Vec<_> = stars.iter().flat_map(|star| sides(star)).chain(thin.clone()).collect();
        let radius = 2.0 + 14.0 * rng.f64();
        let from = at(rng.f64() - 0.5, rng.f64() - 0.5) * 100.0;
        let is_in_rock = |point| stars.iter().any(|star| is_inside(star, point));
        let walls = index(&thin, &solids);
        assert_eq!(solid_at(&walls, from).is_some(), is_in_rock(from), "seed {seed}");
        from_inside += u32::from(is_in_rock(from));

        let is_binding = |wall: &Segment| !is_in_rock(from) || clearance(&[*wall], from) >= radius;
        let binding: Vec<_> = thin.iter().copied().filter(is_binding).collect();
        let crosses = |place| {
            binding
                .iter()
                .any(|&wall| exact_verdict(Segment::new(from, place), wall) != Verdict::Apart)
        };
        let found = nearest_free_place(&walls, from, radius).unwrap();
        if let Some(found) = found {
            assert!(clearance(&all, found) > 0.9999 * radius && !is_in_rock(found), "seed {seed}");
            assert!(!crosses(found), "seed {seed}");
        }
        let distance = found.map_or(300.0, |found| found.distance(from));
        for _ in 0..1500 {
            let nearer = distance * (0.999 - 0.999 * rng.f64().powi(3));
            let place = from + DVec2::from_angle(TAU * rng.f64()) * nearer;
            // The path out keeps up to half a radius from the ends of thin walls.
            let brushes = |wall: &Segment| {
                clearance(&[Segment::new(from, place)], wall.a)
                    .min(clearance(&[Segment::new(from, place)], wall.b))
                    < 0.5 * radius
            };
            let is_free = distance > 0.0 && clearance(&all, place) > radius && !is_in_rock(place);
            assert!(
                !is_free || binding.iter().any(brushes) || crosses(place),
                "seed {seed}: {place}"
            );
        }
    }
    assert!(from_inside > 150);
}

#[test]
fn a_body_leaves_rock_for_the_nearest_room_that_it_fits() {
    let holes = vec![rectangle(100.0, -50.0, 200.0, 50.0), rectangle(20.0, -4.0, 28.0, 4.0)];
    let rock = SolidShape::with_holes(rectangle(-500.0, -500.0, 500.0, 500.0), holes).unwrap();
    let walls = index(&[], &[rock]);
    assert_near(put_out(&walls, DVec2::ZERO, 6.0), at(106.0, 0.0));
    assert_near(put_out(&walls, DVec2::ZERO, 4.0), at(24.0, 0.0));
    assert_near(put_out(&walls, at(1.0, 0.0), 60.0), at(560.0, 0.0));

    let moved = slide(&walls, DVec2::ZERO, 6.0, at(3.0, 0.0)).unwrap();
    assert_eq!(
        (moved.start, moved.pushed_out, moved.position),
        (DVec2::ZERO, at(106.0, 0.0), at(109.0, 0.0))
    );
}

#[test]
fn a_centre_on_an_edge_or_a_seam_never_ends_inside() {
    let walls = index(&[], &[block(-90.0, -40.0, 0.0, 40.0), block(0.0, -40.0, 90.0, 40.0)]);
    let cases = [
        ((0.0, 5.0), (0.0, 46.0)),
        ((10.0, -40.0), (10.0, -46.0)),
        ((-90.0, 0.0), (-96.0, 0.0)),
        ((90.0, 0.0), (96.0, 0.0)),
        ((10.0, 40.0), (10.0, 46.0)),
    ];
    for (from, expected) in cases {
        assert_near(put_out(&walls, from.into(), 6.0), expected.into());
    }
}

#[test]
fn a_thin_wall_is_not_crossed_and_with_no_room_the_body_stays() {
    let rock = [block(-60.0, -40.0, 60.0, 40.0)];
    let fence = [wall(-200.0, 42.0, 200.0, 42.0)];
    assert_near(put_out(&index(&fence, &rock), at(0.0, 25.0), 6.0), at(66.0, 25.0));

    let room: Vec<_> = sides(&rectangle(-65.0, -45.0, 65.0, 45.0)).collect();
    let stuck = slide(&index(&room, &rock), at(0.0, 25.0), 6.0, at(3.0, 0.0)).unwrap();
    assert_eq!((stuck.outcome, stuck.position), (Outcome::Buried, at(0.0, 25.0)));
}

#[test]
fn queries_know_the_inside_until_the_solid_is_removed_or_ignored() {
    let mut walls = index(&[], &[block(-60.0, -40.0, 60.0, 40.0)]);
    assert!(!fits(&walls, DVec2::ZERO, 6.0).unwrap());
    assert_eq!(cast_ray(&walls, DVec2::ZERO, DVec2::X).unwrap().unwrap().distance, 0.0);
    assert_eq!(cast_circle(&walls, DVec2::ZERO, 6.0, DVec2::X).unwrap().unwrap().distance, 0.0);
    for edge in [at(60.0, 0.0), at(-60.0, 0.0), at(0.0, 40.0), at(0.0, -40.0)] {
        assert_eq!(cast_ray(&walls, edge, edge).unwrap(), None);
        assert_eq!(cast_ray(&walls, edge, -edge).unwrap().unwrap().distance, 0.0);
    }

    let kinds = [WallKind::new(1, false); 4];
    let water = WithKinds::new(&walls, &kinds);
    assert!(!fits(&water, DVec2::ZERO, 6.0).unwrap());
    assert!(fits(&ignoring(&water, Layers::NONE.with(1)), DVec2::ZERO, 6.0).unwrap());

    walls.insert(wall(200.0, 0.0, 200.0, 9.0)).unwrap();
    walls.remove(2);
    assert!(walls.len() == 1 && fits(&walls, DVec2::ZERO, 6.0).unwrap());
}

#[test]
fn a_body_that_is_known_to_be_outside_moves_the_same() {
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let solids: Vec<_> = (0..4).map(|_| SolidShape::new(star(rng)).unwrap()).collect();
        let walls = index(&[], &solids);
        let mut position = put_out(&walls, DVec2::ZERO, 5.0);
        for _ in 0..60 {
            let by = (DVec2::from_angle(TAU * rng.f64()) - position.normalize_or_zero()) * 9.0;
            let moved = slide(&walls, position, 5.0, by).unwrap();
            assert_eq!(
                moved,
                Mover::new(5.0).was_outside(true).slide(&walls, position, by).unwrap()
            );
            position = moved.position;
            assert!(
                !solids.iter().any(|solid| is_inside(solid.outline(), position)),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn solid_bodies_are_put_out_of_a_moving_solid() {
    let mut moving = MovingWalls::default();
    let group = WallGroup::from_index(index(&[], &[block(-60.0, -40.0, 60.0, 40.0)])).unwrap();
    let group = moving.insert(group).unwrap();
    moving.teleport(group, Pose::new([500.0, 0.0], 0.0)).unwrap();
    let mut bodies = [at(500.0, 5.0), at(512.0, 5.0)]
        .map(|start| Body::new(start, 6.0).with_solidity(Solidity::Firm));
    bodies[0].wanted = at(1.0, 0.0);
    bodies[1].wanted = at(1.0, 0.0);
    Crowd::default().slide(&moving.with(&WallIndex::new()), &mut bodies, &OneThread);
    assert_near(bodies[0].position, at(501.0, 46.0));
    assert_near(bodies[1].position, at(513.0, 46.0));
}

#[test]
fn a_bad_shape_is_refused_with_its_place() {
    let bow_tie = SolidShape::new([[0.0, 0.0], [4.0, 4.0], [4.0, 0.0], [0.0, 4.0]]);
    assert_eq!(bow_tie, Err(ShapeError::Crossing(at(2.0, 2.0))));
    let through_a_corner = [[0.0, 0.0], [2.0, 2.0], [4.0, 4.0], [4.0, 0.0], [2.0, 2.0], [0.0, 4.0]];
    assert_eq!(SolidShape::new(through_a_corner), Err(ShapeError::Crossing(at(2.0, 2.0))));
    assert_eq!(SolidShape::new([[0.0, 0.0], [1.0, 1.0]]), Err(ShapeError::TooFewCorners(2)));
    let lost = SolidShape::new([[0.0, 0.0], [f64::NAN, 1.0], [1.0, 0.0]]);
    assert!(matches!(lost, Err(ShapeError::OutOfRange(_))));

    let with_holes = |holes: &[Vec<DVec2>]| {
        SolidShape::with_holes(rectangle(0.0, 0.0, 10.0, 10.0), holes.to_vec())
    };
    assert_eq!(
        with_holes(&[rectangle(20.0, 1.0, 22.0, 2.0)]),
        Err(ShapeError::StrayHole(at(20.0, 1.0)))
    );
    let nested = [rectangle(1.0, 1.0, 9.0, 9.0), rectangle(4.0, 4.0, 5.0, 5.0)];
    assert_eq!(with_holes(&nested), Err(ShapeError::StrayHole(at(4.0, 4.0))));
    assert!(matches!(with_holes(&[rectangle(8.0, 1.0, 12.0, 2.0)]), Err(ShapeError::Crossing(_))));
    // Rings may share corners and sides.
    let touching = [
        rectangle(0.0, 1.0, 4.0, 4.0),
        rectangle(4.0, 1.0, 6.0, 4.0),
        rectangle(6.0, 4.0, 8.0, 8.0),
    ];
    assert!(with_holes(&touching).is_ok());
}
