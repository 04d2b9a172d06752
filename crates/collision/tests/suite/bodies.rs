//! Solid bodies.

use collision::motion::{
    Body, ColliderId, Crowd, OneThread, Solidity, Threads, bodies_in_circle, cast_at_bodies,
};
use collision::{DVec2, LayerFilter, Layers, Segment};
use fastrand::Rng;

use crate::support::oracle::tiny_steps;
use crate::support::room::Room;
use crate::support::{assert_near, at, wall};

fn body(x: f64, y: f64, solidity: Solidity) -> Body {
    Body::new(at(x, y), 15.0).with_solidity(solidity)
}

fn walker(x: f64, y: f64, wanted: [f64; 2]) -> Body {
    let mut walker = body(x, y, Solidity::Firm);
    walker.wanted = wanted.into();
    walker
}

fn run(walls: &[Segment], bodies: &mut [Body], ticks: usize) -> Crowd {
    let mut crowd = Crowd::default();
    for _ in 0..ticks {
        crowd.slide(walls, bodies, &OneThread);
    }
    crowd
}

#[test]
fn a_body_slides_round_a_firm_one_of_any_size_as_tiny_steps_do_and_never_moves_it() {
    let rng = &mut Rng::with_seed(1);
    for case in 0..100 {
        let radius = 0.5 * 200f64.powf(rng.f64());
        let centre = at(150.0, (0.3 + rng.f64()) * (15.0 + radius));
        let mut bodies =
            [walker(0.0, 0.0, [1.0, 0.0]), Body::new(centre, radius).with_solidity(Solidity::Firm)];
        run(&[], &mut bodies, 400);
        let expected = tiny_steps(
            &[Segment::new(centre, centre)],
            DVec2::ZERO,
            15.0 + radius,
            at(400.0, 0.0),
            2000.0,
        );
        assert!(bodies[0].position.distance(expected) < 1.0, "case {case}: {bodies:?} {expected}");
        assert_eq!(bodies[1].position, centre);
    }
}

#[test]
fn a_dash_stops_at_a_body_misses_a_bystander_and_fits_exactly_between_two() {
    let firm = |y| body(200.0, y, Solidity::Firm);
    for (others, end) in [([firm(0.0), firm(99.0)], 170.0), ([firm(30.0), firm(-30.0)], 3000.0)] {
        let mut bodies = [vec![walker(0.0, 0.0, [3000.0, 0.0])], others.to_vec()].concat();
        let crowd = run(&[], &mut bodies, 1);
        assert_near(bodies[0].position, at(end, 0.0));
        let touched =
            crowd.report(0).unwrap().unwrap().contacts().iter().map(|contact| contact.wall);
        let actual: Vec<_> = touched.collect();
        assert_eq!(actual, if end == 170.0 { vec![ColliderId::Body(1)] } else { vec![] });
    }
}

#[test]
fn bodies_that_meet_head_on_at_any_speed_share_the_gap() {
    for speed in [4.0, 1e3, 1e7] {
        let mut bodies = [walker(-100.0, 0.0, [speed, 0.0]), walker(100.0, 0.0, [-speed, 0.0])];
        run(&[], &mut bodies, 30);
        assert_near(bodies[0].position, at(-15.0, 0.0));
        assert_near(bodies[1].position, at(15.0, 0.0));
    }
}

#[test]
fn a_long_row_of_crates_is_pushed_at_full_speed_and_never_pulled() {
    let mut row = vec![walker(0.0, 0.0, [4.0, 0.0])];
    row.extend((1..=40).map(|n| body(30.0 * f64::from(n), 0.0, Solidity::Pushable)));
    let end = [wall(1315.0, -99.0, 1315.0, 99.0)];
    for (ticks, x) in [(10, 40.0), (30, 100.0)] {
        run(&end, &mut row, ticks);
        assert!(
            (row[0].position.x - x).abs() < 1e-6 && (row[40].position.x - x - 1200.0).abs() < 1e-6
        );
    }
    let first_crate = row[1].position;
    row[0].wanted.x = -4.0;
    run(&end, &mut row, 5);
    assert_eq!(row[1].position, first_crate);
}

#[test]
fn a_crate_is_not_pushed_through_a_wall_between_the_two() {
    let mut bodies = [walker(-15.0, 0.0, [7.0, 0.0]), body(15.0, 0.0, Solidity::Pushable)];
    run(&[wall(0.0, -99.0, 0.0, 99.0)], &mut bodies, 3);
    assert_eq!(bodies[1].position, at(15.0, 0.0));
}

#[test]
fn bodies_spawned_on_one_spot_come_apart_gently_and_stay_in_their_room() {
    let corners = [at(-70.0, -70.0), at(70.0, -70.0), at(70.0, 70.0), at(-70.0, 70.0)];
    let room: Vec<_> =
        (0..4).map(|side| Segment::new(corners[side], corners[(side + 1) % 4])).collect();
    let mut bodies = vec![body(50.0, 0.0, Solidity::Firm); 9];
    for _ in 0..400 {
        let before = bodies.clone();
        run(&room, &mut bodies, 1);
        for (now, before) in bodies.iter().zip(before) {
            assert!(
                now.position.distance(before.position) < 4.0
                    && now.position.abs().max_element() < 55.1
            );
        }
    }
    for (id, body) in bodies.iter().enumerate() {
        assert!(
            bodies[..id].iter().all(|other| other.position.distance(body.position) > 29.985),
            "{:.1?}",
            bodies.iter().map(|body| body.position.to_array()).collect::<Vec<_>>()
        );
    }
}

#[test]
fn a_heap_is_apart_within_two_seconds_and_stays_in_its_corridor() {
    let corridor = [wall(-1e4, 60.0, 1e4, 60.0), wall(-1e4, -60.0, 1e4, -60.0)];
    let rng = &mut Rng::with_seed(1);
    for (walls, jitter) in [(&[][..], 0.0), (&[], 80.0), (&corridor, 0.0), (&corridor, 10.0)] {
        let mut spawn = || body(jitter * rng.f64(), 0.5 * jitter * rng.f64(), Solidity::Firm);
        let mut bodies: Vec<_> = (0..50).map(|_| spawn()).collect();
        run(walls, &mut bodies, 128);
        for (id, body) in bodies.iter().enumerate() {
            let is_apart = |other: &Body| other.position.distance(body.position) > 29.985;
            assert!(bodies[..id].iter().all(is_apart), "{walls:?}, jitter {jitter}");
            assert!(walls.is_empty() || body.position.y.abs() < 45.1, "jitter {jitter}");
        }
    }
}

#[test]
fn bodies_meet_only_if_each_is_in_the_others_mask() {
    let on = |layer, mask: u32| LayerFilter {
        memberships: Layers::NONE.with(layer),
        mask: Layers(mask),
    };
    for (layers, end) in [(on(1, 0b10), 70.0), (on(2, 0b10), 200.0), (on(1, 0b100), 200.0)] {
        for solidity in [Solidity::Firm, Solidity::Pushable] {
            let mut bodies = [walker(0.0, 0.0, [5.0, 0.0]), body(100.0, 0.0, solidity)];
            (bodies[0].layers, bodies[1].layers) = (on(1, 0b10), layers);
            run(&[wall(50.0, -99.0, 50.0, 99.0)], &mut bodies, 40);
            let is_pushed = solidity == Solidity::Pushable && end < 200.0;
            assert_near(bodies[0].position, at(if is_pushed { 200.0 } else { end }, 0.0));
            assert_near(bodies[1].position, at(if is_pushed { 230.0 } else { 100.0 }, 0.0));
        }
    }
}

#[test]
fn a_body_past_the_limits_is_named_and_stops_nobody() {
    let mut bodies = [walker(0.0, 0.0, [90.0, 0.0]), walker(50.0, 0.0, [f64::NAN, 0.0])];
    let crowd = run(&[], &mut bodies, 1);
    assert_near(bodies[0].position, at(90.0, 0.0));
    assert_eq!(crowd.report(1).unwrap().unwrap_err().name, "a coordinate of the move");
    assert_eq!(bodies[1].position, at(50.0, 0.0));
}

struct ThreeThreads;

impl Threads for ThreeThreads {
    fn for_each_chunk<T: Send>(&self, items: &mut [T], visit: impl Fn(usize, &mut [T]) + Sync) {
        let size = items.len().div_ceil(3);
        let visit = &visit;
        std::thread::scope(|scope| {
            for (number, chunk) in items.chunks_mut(size).enumerate() {
                scope.spawn(move || visit(number * size, chunk));
            }
        });
    }
}

#[test]
fn neither_threads_nor_the_order_of_the_bodies_changes_a_bit() {
    for (seed, count, radius) in [(1, 1200, 6.0), (2, 90, 26.0), (3, 90, 26.0), (4, 90, 26.0)] {
        let mut first = Room::new(seed, count, radius, false);
        let mut second = first.clone();
        let rng = &mut Rng::with_seed(seed);
        assert!(first.bodies.len() > count / 2 || radius > 6.0);
        for tick in 0..40 {
            first.steer(rng);
            second.bodies = first.bodies.iter().rev().cloned().collect();
            first.tick(&mut Crowd::default(), &OneThread).unwrap();
            second.tick(&mut Crowd::default(), &ThreeThreads).unwrap();
            assert!(first.bodies.iter().eq(second.bodies.iter().rev()), "room {seed}, tick {tick}");
        }
    }
}

#[test]
fn a_circle_finds_the_bodies_that_it_overlaps_and_a_cast_the_first_in_its_way() {
    let bodies = [
        ("self", at(0.0, 0.0), 15.0),
        ("far", at(200.0, 0.0), 15.0),
        ("beside", at(100.0, 20.0), 10.0),
    ];
    let found: Vec<_> = bodies_in_circle(bodies, DVec2::ZERO, 150.0).unwrap().collect();
    assert_eq!(found, ["self", "beside"]);
    let cast =
        |radius, length| cast_at_bodies(bodies, DVec2::ZERO, radius, at(length, 0.0)).unwrap();
    assert_eq!(cast(0.0, 500.0).map(|hit| (hit.body, hit.distance)), Some(("far", 185.0)));
    assert_eq!(cast(15.0, 500.0).map(|hit| (hit.body, hit.distance)), Some(("beside", 85.0)));
    assert_eq!(cast(0.0, 180.0), None);
}
