use collision::{DVec2, Mover, Outcome, Segment, WallIndex, slide};
use fastrand::Rng;

use crate::support::oracle::tiny_steps;
use crate::support::scene::{Frame, Scene, between, direction, divided};
use crate::support::{at, walk::walk};

/// Set `WALLSLIDE_SEEDS` to a multiple, such as 100, for a longer search.
pub fn seeds(count: u64) -> impl Iterator<Item = (u64, Rng)> {
    let times = std::env::var("WALLSLIDE_SEEDS").map_or(1, |times| times.parse().unwrap());
    (0..count * times).map(|seed| (seed, Rng::with_seed(seed)))
}

pub fn in_ticks(mover: Mover, walls: &[Segment], from: DVec2, by: DVec2, ticks: u32) -> DVec2 {
    (0..ticks)
        .fold(from, |from, _| mover.slide(walls, from, by / f64::from(ticks)).unwrap().position)
}

#[test]
fn walks_stay_clear_never_gain_never_snag_and_rest() {
    for (seed, _) in seeds(600) {
        walk(seed, 500, false).unwrap();
    }
}

#[test]
fn arrives_where_tiny_steps_of_the_projection_rule_do() {
    let (mut compared, mut tried) = (0, 0);
    for (seed, mut rng) in seeds(150) {
        let Scene { frame, walls, mut start } = Scene::new(&mut rng);
        for _ in 0..4 {
            let (radius, by) = (frame.radius, frame.vector(direction(&mut rng) * 7.0));
            let got = slide(&walls, start, radius, by).unwrap();
            let expected = |radius, steps| tiny_steps(&walls, start, radius, by, steps);
            if got.outcome != Outcome::Free {
                tried += 1;
                // Where a hair's difference sends the oracle another way, it has no one answer.
                let fine = expected(radius * (1.0 - 2e-6), 2000.0);
                if fine.distance(expected(radius * (1.0 - 1e-7), 1000.0)) < 0.004 * radius {
                    compared += 1;
                    let miss = got.position.distance(fine) / radius;
                    assert!(miss < 0.01, "seed {seed}: {miss} radii off, {got:?}");
                }
            }
            start = got.position;
        }
    }
    assert!(compared * 10 > tried * 9, "only {compared} of {tried} could be compared");
}

#[test]
fn one_long_move_ends_where_many_short_ones_do() {
    for (seed, mut rng) in seeds(1000) {
        let Scene { frame, walls, mut start } = Scene::new(&mut rng);
        let plain = Mover::new(frame.radius);
        let mover = if seed % 4 == 0 { plain.keep_speed_beyond_radians(rng.f64()) } else { plain };
        for _ in 0..4 {
            let by = frame.vector(direction(&mut rng) * between(&mut rng, 1.0, 25.0));
            let moved = mover.slide(&walls, start, by).unwrap();
            if matches!(moved.holding(), [p, q] if (p.normal + q.normal).length() < 0.1f64.to_radians())
            {
                break; // Sharper than any wedge that is promised.
            }
            let long = moved.position;
            let miss =
                in_ticks(mover, &walls, start, by, rng.u32(2..200)).distance(long) / frame.radius;
            assert!(miss < 0.01, "seed {seed}: {miss} radii apart");
            start = long;
        }
    }
}

#[test]
fn order_direction_and_storage_of_walls_change_no_bit() {
    for (seed, mut rng) in seeds(400) {
        let scene = Scene::new(&mut rng);
        let mut others: Vec<_> =
            scene.walls.iter().map(|wall| Segment::new(wall.b, wall.a)).collect();
        rng.shuffle(&mut others);
        let (index, mut position) = (WallIndex::build(others).unwrap(), scene.start);
        for _ in 0..40 {
            let radius = (scene.frame.radius * [1.0, 1.0, 1.7][rng.usize(..3)]).min(1e5);
            let by = scene.heading(&mut rng, position)
                * radius
                * 10f64.powf(between(&mut rng, -1.0, 1.5));
            let moves =
                [slide(&index, position, radius, by), slide(&scene.walls, position, radius, by)];
            let [from_index, from_slice] = moves.map(Result::unwrap).map(|moved| {
                (
                    moved.position,
                    moved.contacts().iter().map(|contact| contact.point).collect::<Vec<_>>(),
                )
            });
            assert_eq!(from_slice, from_index, "seed {seed}");
            position = from_slice.0;
        }
    }
}

#[test]
fn an_exact_fit_lets_the_body_through_at_any_angle() {
    for (seed, mut rng) in seeds(1500) {
        let frame = Frame::any(&mut rng);
        let length = [0.0, 6.0][rng.usize(..2)];
        let sides = [1.0, -1.0].map(|y| divided(at(0.0, y), at(length, y), rng.u32(1..12)));
        let walls = frame.walls(&sides.concat());
        let rounds_to_f32 = frame.suits_f32() && rng.bool();
        let (lean, ticks) = (between(&mut rng, -0.1, 0.1), rng.u32(1..100));
        let mut position = frame.point(at(-2.0, between(&mut rng, -0.4, 0.4)));
        for _ in 0..ticks {
            let by = frame.vector(at(12.0, 12.0 * lean) / f64::from(ticks));
            let moved = slide(&walls, position, frame.radius, by).unwrap();
            assert!(
                !matches!(moved.outcome, Outcome::Held | Outcome::Wedged),
                "seed {seed}: {moved:?}"
            );
            position =
                if rounds_to_f32 { moved.position.as_vec2().as_dvec2() } else { moved.position };
        }
        let progress = (position - frame.point(DVec2::ZERO)).dot(frame.vector(DVec2::X))
            / frame.radius.powi(2);
        assert!(progress > 8.0, "seed {seed}: got {progress} radii in");
    }
}

#[test]
fn rests_at_the_true_corner_of_wedges_down_to_a_tenth_of_a_degree() {
    for (seed, mut rng) in seeds(1500) {
        let frame = Frame::any(&mut rng);
        let degrees = if rng.bool() { 0.1 } else { 10f64.powf(between(&mut rng, -1.0, 2.0)) };
        let (sin, cos) = (f64::to_radians(degrees) / 2.0).sin_cos();
        // The body fits with its centre at the origin.
        let edges = [1.0, -1.0].map(|side| {
            let (touch, along) = (at(sin, side * cos), at(cos, -side * sin));
            divided(touch - along * 20.0, touch + along * 0.5, rng.u32(1..6))
        });
        let walls = frame.walls(&edges.concat());
        let rounds_to_f32 = frame.suits_f32() && rng.bool();
        let by = frame.vector(at(1.0, between(&mut rng, -0.3, 0.3)) * between(&mut rng, 0.3, 9.0));
        let mut trace = vec![frame.point(at(-5.0, 0.0))];
        for tick in 0..60 {
            let position = slide(&walls, trace[tick], frame.radius, by).unwrap().position;
            trace.push(if rounds_to_f32 { position.as_vec2().as_dvec2() } else { position });
        }
        let miss = trace[60].distance(frame.point(DVec2::ZERO)) / frame.radius;
        assert!(miss < 0.01, "seed {seed}: {miss} radii from the corner");
        // Next to the origin, `f32` steps can be as fine as the `f64` rounding of the far walls.
        let flicker = if rounds_to_f32 { 1e-9 * frame.radius } else { 0.0 };
        assert!(
            trace[50..].iter().all(|position| position.distance(trace[60]) <= flicker),
            "seed {seed}: shakes"
        );
    }
}

#[test]
fn seams_cost_no_speed_at_any_angle() {
    for (seed, mut rng) in seeds(1000) {
        let frame = Frame::any(&mut rng);
        let walls = frame.walls(&divided(at(-1.0, 0.0), at(11.0, 0.0), rng.u32(2..120)));
        let by = frame.vector(at(10.0, -(10f64.powf(between(&mut rng, -9.0, 1.9)))));
        let end =
            in_ticks(Mover::new(frame.radius), &walls, frame.point(DVec2::Y), by, rng.u32(1..50));
        let miss = end.distance(frame.point(at(10.0, 1.0))) / frame.radius;
        assert!(miss < 0.01, "seed {seed}: {miss} radii off");
    }
}

#[test]
fn one_move_can_pass_twenty_thousand_walls() {
    let walls = WallIndex::build(divided(DVec2::ZERO, at(20_000.0, 0.0), 20_000)).unwrap();
    let moved = slide(&walls, at(0.0, 2.0), 2.0, at(19_999.5, -5000.0)).unwrap();
    assert!(moved.position.distance(at(19_999.5, 2.0)) < 1e-6, "{}", moved.position);
}

#[test]
fn head_on_at_any_angle_rests_and_reports_the_wall_however_small_the_move() {
    for (seed, mut rng) in seeds(1000) {
        let frame = Frame::any(&mut rng);
        let walls = frame.walls(&[Segment::new([-3.0, 0.0], [4.0, 0.0])]);
        let into = -(walls[0].b - walls[0].a).perp();
        let resting =
            slide(&walls, frame.point(at(0.0, 1.5)), frame.radius, into).unwrap().position;
        for by in [into, into * 1e-30] {
            let moved = slide(&walls, resting, frame.radius, by).unwrap();
            assert_eq!(
                (moved.outcome, moved.position, moved.contacts().len()),
                (Outcome::Held, resting, 1),
                "seed {seed}"
            );
        }
    }
}
