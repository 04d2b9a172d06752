//! Walls that push, wait and crush.

use collision::motion::{Body, MovingWalls, Pose, Pushed, Solidity, WallGroup, WallPath, push};
use collision::{DVec2, Segment};
use fastrand::Rng;

use crate::support::oracle::away_from;
use crate::support::{assert_near, at, room, wall};

const PISTON: Segment = Segment { a: DVec2::new(-100.0, -400.0), b: DVec2::new(-100.0, 400.0) };

fn upright(x: f64) -> Segment {
    wall(x, -400.0, x, 400.0)
}

fn firm(x: f64, y: f64) -> Body {
    Body::new(at(x, y), 15.0).with_solidity(Solidity::Firm)
}

/// Takes one group from the origin to a pose, in one tick.
fn drive(fixed: &[Segment], group: WallGroup, to: Pose, bodies: &mut [Body]) -> Pushed {
    let mut moving = MovingWalls::default();
    let id = moving.insert(group).unwrap();
    push(fixed, &mut moving, &[WallPath::new(id, [to])], bodies)
}

fn shove(fixed: &[Segment], mover: Segment, by: [f64; 2], bodies: &mut [Body]) -> Pushed {
    drive(fixed, WallGroup::new([mover]).unwrap(), Pose::new(by, 0.0), bodies)
}

#[test]
fn a_push_by_a_sliding_and_turning_wall_ends_where_tiny_steps_do() {
    let rng = &mut Rng::with_seed(1);
    let mut pushed = 0;
    for case in 0..150 {
        let door = wall(-20.0, 0.0, 60.0 + 200.0 * rng.f64(), 0.0);
        let to = Pose::new([80.0 * rng.f64() - 40.0, 100.0 * rng.f64()], 1.2 * rng.f64());
        let start = at(20.0 + 60.0 * rng.f64(), 16.0 + 40.0 * rng.f64());
        let tiny_steps = |mut centre: DVec2| {
            for step in 1..=10_000 {
                let share = f64::from(step) / 10_000.0;
                let turn = DVec2::from_angle(to.angle * share);
                let [a, b] = [door.a, door.b].map(|end| to.translation * share + turn.rotate(end));
                let (normal, distance) =
                    away_from(Segment::new(a, b), centre).normalize_and_length();
                centre += normal * (15.0 - distance).max(0.0);
            }
            centre
        };
        let expected = tiny_steps(start);
        // A push that is nearly head-on over an end magnifies any difference.
        let gain = [DVec2::X, DVec2::Y]
            .map(|axis| tiny_steps(start + 0.01 * axis).distance(expected) / 0.01);
        if gain[0].max(gain[1]) > 3.0 {
            continue;
        }
        let mut bodies = [Body::new(start, 15.0)];
        let made = drive(&[], WallGroup::new([door]).unwrap(), to, &mut bodies);
        // The error of a step is first order, so it grows with the way pushed.
        let allowed = 0.15 + 0.02 * start.distance(expected);
        assert!(
            bodies[0].position.distance(expected) < allowed,
            "case {case}: {bodies:?} {expected}"
        );
        assert_eq!(made.moves[0].progress, 1.0);
        pushed += made.pushes.len();
    }
    assert!(pushed > 100);
}

#[test]
fn a_wall_at_any_speed_pushes_a_row_and_waits_against_its_first_body() {
    let corridor =
        [wall(-99.0, 15.0, 9000.0, 15.0), wall(-99.0, -15.0, 9000.0, -15.0), upright(9000.0)];
    let mut row = [firm(90.0, 0.0), firm(0.0, 0.0), firm(50.0, 0.0)];
    let made = shove(&corridor, PISTON, [1e6, 0.0], &mut row).moves[0];
    for (body, x) in row.iter().zip([8985.0, 8925.0, 8955.0]) {
        assert!((body.position.x - x).abs() < 0.05, "{row:?}");
    }
    assert_eq!(made.blocked.unwrap().body, 1);
    assert!((made.progress * 1e6 - 9010.0).abs() < 0.05);
}

#[test]
fn a_wall_ploughs_through_a_heap_in_the_open_and_packs_it_against_another() {
    let rng = &mut Rng::with_seed(1);
    let place = |n: i32| {
        at(f64::from(n / 8) * 32.0 + rng.f64(), f64::from(n % 8) * 32.0 + rng.f64() - 110.0)
    };
    let mut heap: Vec<_> = (0..48).map(place).map(|place| firm(place.x, place.y)).collect();
    let pen =
        [wall(-200.0, 170.0, 900.0, 170.0), wall(-200.0, -170.0, 900.0, -170.0), upright(900.0)];
    let mut moving = MovingWalls::default();
    moving.insert(WallGroup::new([PISTON]).unwrap()).unwrap();
    let mut x = 0.0;
    for _ in 0..300 {
        x += 4.0
            * push(
                &pen,
                &mut moving,
                &[WallPath::new(0, [Pose::new([x + 4.0, 0.0], 0.0)])],
                &mut heap,
            )
            .moves[0]
                .progress;
    }
    // Six bodies in a row take 180, so it has got at least to where they first reach the far wall.
    assert!((819.0..900.0).contains(&x), "{x}");
}

#[test]
fn a_sharp_pinch_stops_the_wall_and_a_blunt_one_squeezes_the_body_out() {
    for (degrees, is_blocked) in [(1.0, true), (6.0, true), (9.0, false), (40.0, false)] {
        let along = DVec2::from_angle(f64::to_radians(degrees));
        let blade =
            Segment::new(along.perp() * 16.0 - along * 900.0, along.perp() * 16.0 + along * 900.0);
        let mut body = [firm(0.0, 0.0)];
        let made = shove(&[wall(-900.0, -15.0, 900.0, -15.0)], blade, [0.0, -10.0], &mut body);
        assert_eq!(made.moves[0].blocked.is_some(), is_blocked, "{degrees}");
        assert_eq!(body[0].position.x < 0.1, is_blocked, "{degrees}");
    }
}

#[test]
fn a_body_is_pushed_through_an_exact_fit_and_no_narrower_gap() {
    for (half_gap, x) in [(15.0, 215.0), (14.25, 95.316)] {
        let door = [wall(100.0, half_gap, 100.0, 300.0), wall(100.0, -half_gap, 100.0, -300.0)];
        let mut body = [firm(0.0, 0.0)];
        shove(&door, wall(-100.0, -5.0, -100.0, 5.0), [300.0, 0.0], &mut body);
        assert!(body[0].position.distance(at(x, 0.0)) < 0.05, "{body:?}");
    }
}

#[test]
fn touching_or_leaving_moves_nobody_and_stops_nothing() {
    for by in [[-50.0, 0.0], [0.0, 300.0]] {
        let mut body = [firm(-85.0, 0.0)];
        let made = shove(&[upright(-70.0)], PISTON, by, &mut body);
        let actual = (made.moves[0].progress, body[0].position, made.pushes.len());
        assert_eq!(actual, (1.0, at(-85.0, 0.0), 0));
    }
}

#[test]
fn a_crusher_passes_through_the_body_that_has_no_room_and_pushes_the_rest() {
    let mut bodies = [firm(0.0, 0.0), firm(0.0, 200.0)];
    let crusher = WallGroup::new([PISTON]).unwrap().with_crushing(true);
    let made = drive(
        &[wall(100.0, -50.0, 100.0, 50.0)],
        crusher,
        Pose::new([300.0, 0.0], 0.0),
        &mut bodies,
    );
    assert_eq!(made.crushes.iter().map(|crush| crush.body).collect::<Vec<_>>(), [0]);
    assert!((bodies[0].position.x - 85.0).abs() < 0.05);
    assert_near(bodies[1].position, at(215.0, 200.0));
}

#[test]
fn a_body_comes_out_behind_a_crusher_that_is_a_closed_shape() {
    let corners = [at(-300.0, -90.0), at(-100.0, -90.0), at(-100.0, 90.0), at(-300.0, 90.0)];
    let sides = (0..4).map(|side| Segment::new(corners[side], corners[(side + 1) % 4]));
    let mut moving = MovingWalls::default();
    let id = moving.insert(WallGroup::new(sides).unwrap().with_crushing(true)).unwrap();
    let mut body = [firm(0.0, 0.0)];
    let mut crushes = 0;
    for tick in 1..=100 {
        let path = WallPath::new(id, [Pose::new([5.0 * f64::from(tick), 0.0], 0.0)]);
        crushes += push(&[upright(100.0)], &mut moving, &[path], &mut body).crushes.len();
    }
    assert_eq!((crushes, body[0].crushed_by.len()), (1, 0));
    assert!((body[0].position.x - 85.0).abs() < 0.05);
}

#[test]
fn two_walls_that_move_together_carry_a_body_between_them() {
    for by in [40.0, -40.0] {
        let mut moving = MovingWalls::default();
        let paths = [-15.0, 15.0].map(|x| {
            let crusher = WallGroup::new([upright(x)]).unwrap().with_crushing(true);
            WallPath::new(moving.insert(crusher).unwrap(), [Pose::new([by, 0.0], 0.0)])
        });
        let mut body = [firm(0.0, 0.0)];
        assert_eq!(push(&[], &mut moving, &paths, &mut body).crushes, []);
        assert_near(body[0].position, at(by, 0.0));
    }
}

#[test]
fn an_endless_spin_ends_and_a_pose_past_the_limits_is_refused() {
    let rim = |degrees: i32| DVec2::from_angle(f64::from(degrees).to_radians()) * 100.0;
    let drum: Vec<_> =
        (0..36).map(|side| Segment::new(rim(10 * side), rim(10 * side + 10))).collect();
    let vane = || WallGroup::new([wall(0.0, 0.0, 120.0, 0.0)]).unwrap();
    let mut body = [firm(0.0, 50.0)];
    let made = drive(&drum, vane(), Pose::new([0.0, 0.0], 1e11), &mut body).moves[0];
    assert!(made.progress > 0.0 && made.progress < 1e-6 && body[0].position.length() < 85.1);
    let made = drive(&drum, vane(), Pose::new([0.0, 0.0], f64::NAN), &mut body).moves[0];
    let actual = (made.progress, made.error.map(|error| error.name));
    assert_eq!(actual, (0.0, Some("a moving wall's angle")));
}

#[test]
fn closed_rooms_of_doors_and_crowds_keep_every_promise() {
    let mut events = [0; 3];
    for seed in 0..60 {
        let counts = room::run(seed, 150, false).unwrap();
        events = std::array::from_fn(|kind| events[kind] + counts[kind]);
    }
    assert!(events.iter().all(|&count| count > 5), "{events:?}");
}
