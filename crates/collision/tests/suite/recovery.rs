use collision::{DVec2, Mover, Outcome, Segment, Verdict, slide};
use fastrand::Rng;

use crate::support::oracle::{clearance, exact_verdict};
use crate::support::scene::{between, chain, direction};
use crate::support::{assert_near, at, wall};

fn cell(half: f64) -> Vec<Segment> {
    chain([at(-half, -half), at(half, -half), at(half, half), at(-half, half), at(-half, -half)])
}

/// A few walls and posts about the origin, for a body of radius 1.
fn thicket(rng: &mut Rng) -> Vec<Segment> {
    (0..rng.u32(1..6))
        .map(|_| {
            let from = direction(rng) * between(rng, 0.0, 2.5);
            Segment::new(from, from + direction(rng) * between(rng, -1.0, 4.0).max(0.0))
        })
        .collect()
}

#[test]
fn the_way_out_is_the_same_in_a_mirror_elsewhere_and_at_another_size() {
    let copy = |point: DVec2| at(300.0 - 8.0 * point.x, 8.0 * point.y - 700.0);
    for seed in 0..5000 {
        let walls = thicket(&mut Rng::with_seed(seed));
        let copied: Vec<_> =
            walls.iter().map(|wall| Segment::new(copy(wall.a), copy(wall.b))).collect();
        let here = slide(&walls, DVec2::ZERO, 1.0, DVec2::ZERO).unwrap().position;
        let there = slide(&copied, copy(DVec2::ZERO), 8.0, DVec2::ZERO).unwrap().position;
        assert!(there.distance(copy(here)) < 1e-4, "seed {seed}: {there} is not {}", copy(here));
    }
}

#[test]
fn no_clear_place_that_can_be_reached_is_nearer() {
    let mut recovered = 0;
    for seed in 0..1000 {
        let rng = &mut Rng::with_seed(seed);
        let walls = thicket(rng);
        // The way must keep a berth from each wall: half its distance, and a little for sampling.
        let reaches = |place: DVec2| {
            walls.iter().all(|&wall| {
                let berth = clearance(&[wall], DVec2::ZERO).min(1.0) * 0.55;
                (1..=400).all(|step| clearance(&[wall], place * f64::from(step) / 400.0) >= berth)
            })
        };
        let crosses = |place| {
            walls.iter().any(|&wall| {
                exact_verdict(Segment::new(DVec2::ZERO, place), wall) != Verdict::Apart
            })
        };
        let moved = slide(&walls, DVec2::ZERO, 1.0, DVec2::ZERO).unwrap();
        let distance = if moved.outcome == Outcome::Wedged { 2.0 } else { moved.position.length() };
        if moved.pushed_out != DVec2::ZERO && moved.outcome != Outcome::Wedged {
            recovered += 1;
            assert!(
                clearance(&walls, moved.position) > 0.999 && !crosses(moved.position),
                "seed {seed}"
            );
        }
        for _ in 0..1000 {
            let place = direction(rng) * distance * between(rng, 0.5, 0.999);
            let is_nearer = distance > 0.0
                && clearance(&walls, place) >= 1.0
                && reaches(place)
                && !crosses(place);
            assert!(!is_nearer, "seed {seed}: {place} is nearer than {moved:?}");
        }
    }
    assert!(recovered > 100);
}

#[test]
fn recovery_comes_before_the_move_and_is_reported() {
    let moved = slide(&[wall(-99.0, 0.0, 99.0, 0.0)], at(0.0, 6.0), 15.0, at(3.0, 4.0)).unwrap();
    assert_eq!((moved.pushed_out, moved.position), (at(0.0, 9.0), at(3.0, 19.0)));
    assert_eq!(moved.path()[0].from, at(0.0, 15.0));
}

#[test]
fn a_centre_on_a_wall_leaves_upward_or_else_to_the_right() {
    for (on, expected) in [
        (wall(-9.0, 0.0, 9.0, 0.0), at(0.0, 5.0)),
        (wall(0.0, -9.0, 0.0, 9.0), at(5.0, 0.0)),
        (wall(-8.0, -6.0, 8.0, 6.0), at(-3.0, 4.0)),
        (wall(0.0, 0.0, 9.0, 0.0), at(0.0, 5.0)),
        (wall(0.0, 0.0, 0.0, 0.0), at(0.0, 5.0)),
    ] {
        for wall in [on, Segment::new(on.b, on.a)] {
            assert_near(slide(&[wall], DVec2::ZERO, 5.0, DVec2::ZERO).unwrap().position, expected);
        }
    }
}

#[test]
fn a_centre_a_hair_from_a_wall_stays_on_its_side() {
    let moved = slide(&[wall(-9.0, 0.0, 9.0, 0.0)], at(0.0, -1e-40), 5.0, DVec2::ZERO).unwrap();
    assert_near(moved.position, at(0.0, -5.0));
}

#[test]
fn a_sharp_wedge_squeezes_the_body_out_however_far() {
    let walls = [wall(0.0, 0.0, 2400.0, 70.0), wall(0.0, 0.0, 2400.0, -70.0)];
    let moved = slide(&walls, at(100.0, 1.0), 14.0, DVec2::ZERO).unwrap();
    assert_near(moved.position, at(14.0 * 2400f64.hypot(70.0) / 70.0, 0.0));
}

#[test]
fn a_body_is_not_pushed_out_through_a_crack() {
    let mut walls = cell(10.0);
    walls[0] = wall(-10.0, -10.0, -1.0, -10.0);
    walls.push(wall(1.0, -10.0, 10.0, -10.0));
    let moved = slide(&walls, DVec2::ZERO, 15.0, DVec2::ZERO).unwrap();
    assert_eq!((moved.outcome, moved.position), (Outcome::Wedged, DVec2::ZERO));
}

#[test]
fn a_wedged_body_sinks_no_further_and_does_not_shake() {
    let (walls, mut position) = (cell(10.0), at(-3.0, 2.0));
    for tick in 0..200 {
        let moved = slide(&walls, position, 15.0, at(4.0, 0.9)).unwrap();
        assert_eq!(moved.outcome, Outcome::Wedged);
        assert!(clearance(&walls, moved.position) >= clearance(&walls, position) - 1e-9);
        assert!(tick < 20 || moved.position == position);
        position = moved.position;
    }
}

#[test]
fn a_wedged_body_walks_out_at_its_own_speed() {
    let walls = [
        wall(-200.0, 10.0, 100.0, 10.0),
        wall(-200.0, -10.0, 100.0, -10.0),
        wall(200.0, -50.0, 200.0, 50.0),
    ];
    for start in [DVec2::ZERO, at(-900.0, 500.0)] {
        let walls = walls.map(|wall| Segment::new(wall.a + start, wall.b + start));
        let (mut position, mut wedged) = (start, false);
        for tick in 1..=40 {
            let moved =
                Mover::new(15.0).was_wedged(wedged).slide(&walls, position, at(4.0, 0.0)).unwrap();
            (position, wedged) = (moved.position, moved.outcome == Outcome::Wedged);
            assert_near(position, start + at(4.0 * f64::from(tick), 0.0));
            assert_eq!(wedged, tick <= 28);
        }
    }
    assert_near(slide(&walls, DVec2::ZERO, 15.0, at(500.0, 0.0)).unwrap().position, at(185.0, 0.0));
    let standing =
        Mover::new(15.0).was_wedged(true).slide(&walls, at(100.0, 0.0), DVec2::ZERO).unwrap();
    assert_near(standing.position, at(100.0 + 125f64.sqrt(), 0.0));
}

#[test]
fn a_wedged_centre_on_a_wall_takes_a_side_and_keeps_it() {
    let walls = [cell(10.0), vec![wall(-10.0, 0.0, 10.0, 0.0)]].concat();
    let moved = slide(&walls, DVec2::ZERO, 15.0, at(3.0, -50.0)).unwrap();
    assert_eq!(moved.outcome, Outcome::Wedged);
    assert_near(moved.position, at(3.0, 15.0 / 1024.0));
}

#[test]
fn a_centre_among_close_ends_finds_its_room_on_the_first_move() {
    let walls = [
        Segment::new(
            [5.441192565577559, 6.469160995158431],
            [4.6083741531750455, 6.538170296302599],
        ),
        Segment::new(
            [4.744049808754939, 6.393478768822237],
            [4.744043406167756, 6.393481549858305],
        ),
        Segment::new([4.744015873084263, 6.393483433172811], [4.74400915144676, 6.393481549858305]),
        Segment::new(
            [4.743986605185946, 6.393401081199582],
            [4.743991369743469, 6.3933959796041595],
        ),
        Segment::new(
            [4.7440731894224255, 6.393412981928964],
            [4.744075527047255, 6.393419559374851],
        ),
    ];
    let first = slide(&walls, at(4.744036684530253, 6.393483433172811), 1.0, DVec2::ZERO).unwrap();
    let second = slide(&walls, first.position, 1.0, DVec2::ZERO).unwrap();
    assert_eq!((first.outcome, second.position), (Outcome::Free, first.position));
}

#[test]
fn a_centre_exactly_on_a_wall_finds_its_room_on_the_first_move() {
    let mut freed = 0;
    for seed in 0..20_000 {
        let rng = &mut Rng::with_seed(seed);
        let mut walls = thicket(rng);
        walls.push(Segment::new(DVec2::ZERO, direction(rng) * between(rng, 0.0, 3.0)));
        walls.push(Segment::new(DVec2::ZERO, direction(rng) * between(rng, 0.0, 3.0)));
        let first = slide(&walls, DVec2::ZERO, 1.0, DVec2::ZERO).unwrap();
        let second = slide(&walls, first.position, 1.0, DVec2::ZERO).unwrap();
        assert_eq!((second.outcome, second.position), (first.outcome, first.position), "{seed}");
        freed += usize::from(first.outcome == Outcome::Free);
    }
    assert!(freed > 10_000, "{freed}");
}
