//! Followers, alone and in crowds, moved by the real slide.

use collision::motion::{Body, Crowd, OneThread, Solidity};
use collision::{DVec2, Segment};
use route::{Follower, Progress, Router, Target, Walker, give_way};

use crate::support::scene::seeds;
use crate::support::{point, room_with, room_with_door};

struct Game {
    walls: Vec<Segment>,
    router: Router,
    bodies: Vec<Body>,
    minds: Vec<Mind>,
}

#[derive(Clone, Default)]
struct Mind {
    target: Option<Target>,
    stride: f64,
    follower: Follower,
    progress: Progress,
}

impl Game {
    fn new(walls: Vec<Segment>) -> Self {
        Self { router: Router::new(&walls).unwrap(), walls, bodies: Vec::new(), minds: Vec::new() }
    }

    fn add(&mut self, position: DVec2, radius: f64, target: Option<Target>) {
        let mut body = Body::new(position, radius);
        body.solidity = Solidity::Firm;
        self.bodies.push(body);
        self.minds.push(Mind { target, stride: 3.75, ..Mind::default() });
    }

    /// Bodies of mixed sizes in rows of ten, with some jitter.
    fn add_block(&mut self, corner: DVec2, count: u32, seed: u64, target: Target) {
        let mut rng = fastrand::Rng::with_seed(seed);
        for place in 0..count {
            let cell = point((place / 10).into(), (place % 10).into()) * 42.0;
            self.add(
                corner + cell + 4.0 * point(rng.f64(), rng.f64()),
                11.0 + f64::from(rng.u8(..7)),
                Some(target),
            );
        }
    }

    fn run(&mut self, ticks: usize) {
        let mut crowd = Crowd::default();
        for _ in 0..ticks {
            let mut walkers = Vec::new();
            for (body, mind) in self.bodies.iter().zip(&mut self.minds) {
                let (position, radius) = (body.position, body.mover.radius());
                walkers.push(mind.target.map_or(Walker::bystander(position, radius), |target| {
                    let step =
                        mind.follower.step(&mut self.router, position, radius, target, mind.stride);
                    Walker::following(position, radius, target, step)
                }));
            }
            give_way(&self.walls, &mut walkers);
            for ((body, mind), walker) in self.bodies.iter_mut().zip(&mut self.minds).zip(walkers) {
                body.wanted = walker.step.by;
                mind.progress = walker.step.progress;
            }
            crowd.slide(&self.walls, &mut self.bodies, &OneThread);
        }
    }

    fn positions(&self) -> Vec<DVec2> {
        self.bodies.iter().map(|body| body.position).collect()
    }

    fn is_at(&self, body: usize, place: DVec2) -> bool {
        self.bodies[body].position.distance(place) < 0.02
    }
}

/// With room for a huddle on the right.
fn hall_with_door(width: f64) -> Vec<Segment> {
    let stretch = |end: DVec2| if end.x > 0.0 { end.with_x(900.0) } else { end };
    room_with_door(width)
        .iter()
        .map(|wall| Segment::new(stretch(wall.a), stretch(wall.b)))
        .collect()
}

fn to(x: f64, y: f64) -> Option<Target> {
    Some(Target::fixed(point(x, y)))
}

#[test]
fn a_crowd_clears_a_door_and_comes_to_rest_round_its_goal() {
    for seed in seeds(4) {
        let mut game = Game::new(hall_with_door([70.0, 34.0, 50.0, 60.0][seed as usize % 4]));
        game.add_block(point(-370.0, -200.0), 40, seed, Target::fixed(point(550.0, 0.0)));
        game.run(1100);
        let rested = game.positions();
        assert!(
            rested.iter().all(|at| at.distance(point(550.0, 0.0)) < 240.0),
            "seed {seed}: {rested:?}"
        );
        game.run(10);
        assert_eq!(game.positions(), rested, "seed {seed}");
    }
}

#[test]
fn two_crowds_pass_through_one_door_in_opposite_directions() {
    for seed in seeds(3) {
        let mut game = Game::new(room_with_door([70.0, 36.0, 50.0][seed as usize % 3]));
        game.add_block(point(-200.0, -200.0), 10, seed, Target::fixed(point(300.0, 0.0)));
        game.add_block(point(200.0, -200.0), 10, seed + 1, Target::fixed(point(-300.0, 0.0)));
        game.run(1100);
        let sides: Vec<_> = game.positions().iter().map(|at| at.x > 0.0).collect();
        assert_eq!(sides, [[true; 10], [false; 10]].concat(), "seed {seed}");
    }
}

#[test]
fn a_follower_goes_round_bodies_that_stand_in_its_way() {
    let blocks: [&[[f64; 2]]; 3] =
        [&[[0.0, 0.0]], &[[0.0, -16.0], [0.0, 16.0]], &[[0.0, -32.0], [9.0, 0.0], [0.0, 32.0]]];
    for block in blocks {
        let mut game = Game::new(room_with(&[]));
        game.add(point(-200.0, 0.0), 15.0, to(200.0, 0.0));
        for &place in block {
            game.add(place.into(), 15.0, None);
        }
        game.run(150);
        assert!(game.is_at(0, point(200.0, 0.0)), "{block:?}: {:?}", game.positions());
    }
}

#[test]
fn a_follower_passes_a_body_on_the_side_that_the_wall_leaves_open() {
    let mut game = Game::new(room_with(&[]));
    game.add(point(-200.0, -284.0), 15.0, to(200.0, -284.0));
    game.add(point(0.0, -270.0), 15.0, None);
    game.run(150);
    assert!(game.is_at(0, point(200.0, -284.0)), "{:?}", game.positions());
}

#[test]
fn followers_pass_head_on_and_overtake() {
    let mut game = Game::new(room_with(&[]));
    game.add(point(-200.0, 0.0), 15.0, to(200.0, 0.0));
    game.add(point(200.0, 0.0), 15.0, to(-200.0, 0.0));
    game.add(point(-200.0, 200.0), 15.0, to(300.0, 200.0));
    game.add(point(-100.0, 200.0), 15.0, to(300.0, 200.0));
    game.minds[3].stride = 0.5;
    game.run(160);
    assert!(game.is_at(0, point(200.0, 0.0)) && game.is_at(1, point(-200.0, 0.0)));
    assert!(game.is_at(2, point(300.0, 200.0)), "{:?}", game.positions());
}

#[test]
fn a_chaser_comes_up_against_its_target_and_not_against_the_wall_between() {
    let mut game = Game::new(room_with(&[[0.0, -200.0, 0.0, 200.0]]));
    game.add(point(-15.0, 0.0), 15.0, Some(Target::moving(point(15.0, 0.0), 30.0)));
    game.add(point(15.0, 0.0), 15.0, None);
    game.run(140);
    assert!(game.positions()[0].x > 0.0 && game.minds[0].progress == Progress::Arrived);
    assert!((game.positions()[0].distance(point(15.0, 0.0)) - 30.0).abs() < 0.02);
}

#[test]
fn a_follower_that_is_cut_off_waits_as_near_as_it_can_and_goes_on_after_an_edit() {
    let mut game = Game::new(room_with_door(28.0));
    game.add(point(-200.0, -200.0), 15.0, to(200.0, 100.0));
    game.run(120);
    assert!(game.is_at(0, point(-15.0, 100.0)) && game.minds[0].progress == Progress::CutOff);
    game.walls = room_with_door(30.0);
    game.router.update(&game.walls).unwrap();
    game.run(120);
    assert!(game.is_at(0, point(200.0, 100.0)) && game.minds[0].progress == Progress::Arrived);
}

fn chase(game: &mut Game, ticks: std::ops::Range<u32>) {
    for tick in ticks {
        let runner = point(300.0, 250.0 - f64::from(tick));
        for mind in &mut game.minds {
            mind.target = Some(Target::moving(runner, 30.0));
        }
        game.run(1);
    }
}

fn chasers() -> Game {
    let mut game = Game::new(room_with(&[[0.0, -300.0, 0.0, 100.0], [100.0, 300.0, 170.0, -90.0]]));
    game.add_block(point(-370.0, -200.0), 20, 1, Target::fixed(DVec2::ZERO));
    game
}

#[test]
fn the_plans_alone_rewind_a_chase_whatever_the_order_of_the_bodies() {
    let mut game = chasers();
    chase(&mut game, 0..150);
    let mut copy = chasers();
    copy.bodies = game.bodies.iter().rev().cloned().collect();
    for (mind, original) in copy.minds.iter_mut().zip(game.minds.iter().rev()) {
        mind.follower.plan = original.follower.plan;
    }
    chase(&mut game, 150..400);
    chase(&mut copy, 150..400);
    copy.bodies.reverse();
    assert_eq!(copy.positions(), game.positions());
}

/// Recordings depend on every bit of this. A change that alters it needs a new recording version.
#[test]
fn a_chase_is_the_same_on_every_platform_and_in_every_release() {
    let mut game = chasers();
    chase(&mut game, 0..400);
    let bits = game.positions().into_iter().flat_map(|at| at.to_array().map(f64::to_bits));
    let hash = bits
        .fold(0u64, |hash, bits| (hash.rotate_left(23) ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    // When a change is meant, update this and raise `wallslide::SOLVER_VERSION`.
    assert_eq!(hash, 74155584209932723);
}

#[test]
fn numbers_past_the_limits_leave_a_follower_standing() {
    let mut router = Router::new(&room_with_door(30.0)).unwrap();
    for bad in [f64::NAN, f64::INFINITY, -1e300] {
        let good = Target::fixed(point(200.0, 99.0));
        let from = point(-200.0, 99.0);
        let cases = [
            (point(bad, 0.0), 15.0, good),
            (from, bad, good),
            (from, 15.0, Target::fixed(point(0.0, bad))),
            (from, 15.0, Target::moving(point(0.0, bad), 1.0)),
        ];
        let mut walkers = cases.map(|(position, radius, target)| {
            let mut follower = Follower::default();
            follower.step(&mut router, from, 15.0, good, 4.0);
            Walker::following(
                position,
                radius,
                target,
                follower.step(&mut router, position, radius, target, 4.0),
            )
        });
        give_way(&room_with_door(30.0), &mut walkers);
        assert_eq!(walkers.map(|walker| walker.step.by), [DVec2::ZERO; 4], "{bad}");
    }
}
