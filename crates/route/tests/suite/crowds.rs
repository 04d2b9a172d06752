//! Followers among each other, moved by the real slide.

use collision::motion::{ColliderId, Solidity};
use collision::{DVec2, Segment, Shape};
use route::{Progress, Target};

use crate::support::game::{Game, to};
use crate::support::rooms::{among_tiles, errands, huddle};
use crate::support::scene::seeds;
use crate::support::{point, room_with, room_with_door, walls};

/// Bodies of mixed sizes in rows of ten, with some jitter.
fn add_block(game: &mut Game, corner: DVec2, count: u32, seed: u64, target: Option<Target>) {
    let mut rng = fastrand::Rng::with_seed(seed);
    for place in 0..count {
        let cell = point((place / 10).into(), (place % 10).into()) * 42.0;
        let jitter = 4.0 * point(rng.f64(), rng.f64());
        game.add(corner + cell + jitter, 11.0 + f64::from(rng.u8(..7)), target);
    }
}

fn assert_all_arrive_calmly(mut game: Game, seed: u64) {
    assert!(game.run_to_rest(6000).is_some(), "seed {seed} never rests");
    assert_eq!(game.late(), [], "seed {seed}");
    assert!(game.deepest_overlap < 1e-3, "seed {seed}: {}", game.deepest_overlap);
    let reversals: usize = game.minds.iter().map(|mind| mind.reversals).sum();
    assert!(reversals <= 12 * game.minds.len(), "seed {seed}: {reversals} reversals");
}

#[test]
fn bodies_with_goals_of_their_own_in_random_rooms_all_arrive_and_rest() {
    for seed in seeds(60) {
        assert_all_arrive_calmly(errands(seed), seed);
    }
}

#[test]
fn bodies_among_tiles_that_leave_no_room_to_pass_all_arrive_and_rest() {
    for seed in seeds(30) {
        assert_all_arrive_calmly(among_tiles(seed, 0.2), seed);
    }
}

#[test]
fn a_huddle_in_random_rooms_rests_and_each_says_what_it_stands_behind() {
    for seed in seeds(60) {
        let mut game = huddle(seed);
        let prey = game.positions()[0];
        assert!(game.run_to_rest(4000).is_some(), "seed {seed} never rests");
        assert_eq!(game.positions()[0], prey, "seed {seed}");
        assert!(game.deepest_overlap < 1e-3, "seed {seed}: {}", game.deepest_overlap);
        assert!(game.late().len() < game.minds.len() - 1, "seed {seed}: none arrives");
        for late in game.late() {
            let mind = &game.minds[late];
            let is_held = matches!(mind.progress, Progress::Queued | Progress::Blocked);
            assert!(
                is_held && mind.blocker.is_some(),
                "seed {seed}: {late} is {:?}",
                mind.progress
            );
        }
    }
}

#[test]
fn a_crowd_clears_a_door_and_comes_to_rest_round_its_goal() {
    for seed in seeds(4) {
        let stretch = |end: DVec2| if end.x > 0.0 { end.with_x(900.0) } else { end };
        let room = room_with_door([70.0, 35.0, 50.0, 60.0][seed as usize % 4]);
        let mut game = Game::new(
            room.iter().map(|wall| Segment::new(stretch(wall.a), stretch(wall.b))).collect(),
        );
        add_block(&mut game, point(-370.0, -200.0), 40, seed, to(550.0, 0.0));
        assert!(game.run_to_rest(1500).is_some(), "seed {seed}");
        let furthest =
            game.positions().iter().map(|at| at.distance(point(550.0, 0.0))).fold(0.0, f64::max);
        assert!(furthest < 240.0, "seed {seed}: {furthest}");
    }
}

#[test]
fn two_crowds_pass_through_one_door_in_opposite_directions() {
    for seed in seeds(3) {
        let mut game = Game::new(room_with_door([70.0, 36.0, 50.0][seed as usize % 3]));
        add_block(&mut game, point(-200.0, -200.0), 10, seed, to(300.0, 0.0));
        add_block(&mut game, point(200.0, -200.0), 10, seed + 1, to(-300.0, 0.0));
        game.run(1100);
        let sides: Vec<_> = game.positions().iter().map(|at| at.x > 0.0).collect();
        assert_eq!(sides, [[true; 10], [false; 10]].concat(), "seed {seed}");
    }
}

#[test]
fn a_follower_goes_round_bodies_that_stand_in_its_way_and_moves_none() {
    let row: Vec<_> = (-5..=5).map(|place| point(0.0, 31.0 * f64::from(place))).collect();
    let cup: Vec<_> =
        (-3..=3).map(|place| 64.0 * DVec2::from_angle(0.5 * f64::from(place))).collect();
    for block in [vec![DVec2::ZERO], row, cup] {
        let mut game = Game::new(room_with(&[]));
        game.add(point(-200.0, 0.0), 15.0, to(200.0, 0.0));
        for &place in &block {
            game.add(place, 15.0, None);
        }
        assert!(game.run_to_rest(400).unwrap() < 160);
        assert_eq!((game.late(), &game.positions()[1..]), (vec![], &block[..]));
    }
}

#[test]
fn followers_pass_head_on_and_overtake() {
    let mut game = Game::new(room_with(&[]));
    game.add(point(-200.0, 0.0), 15.0, to(200.0, 0.0));
    game.add(point(200.0, 0.0), 15.0, to(-200.0, 0.0));
    game.add(point(-200.0, 200.0), 15.0, to(300.0, 200.0));
    game.add(point(-100.0, 200.0), 15.0, to(300.0, 200.0)).stride = 0.5;
    game.run(160);
    assert_eq!(game.late(), [3]);
}

#[test]
fn one_that_has_arrived_in_a_door_steps_aside_and_goes_back() {
    for shape in [Shape::circle(15.0), Shape::rectangle([30.0, 30.0])] {
        let mut game = Game::new(room_with_door(32.0));
        game.add(DVec2::ZERO, shape, to(0.0, 0.0));
        game.add(point(-200.0, 50.0), shape, to(200.0, 50.0));
        assert!(game.run_to_rest(600).unwrap() < 220);
        assert_eq!(game.late(), []);
    }
}

#[test]
fn two_that_fill_a_dead_end_in_the_wrong_order_change_places() {
    let mut game =
        Game::new(room_with(&[[280.0, 17.0, 400.0, 17.0], [280.0, -17.0, 400.0, -17.0]]));
    game.add(point(200.0, 0.0), 15.0, to(330.0, 0.0));
    game.add(point(-200.0, 0.0), 15.0, to(380.0, 0.0));
    game.run_to_rest(3000).unwrap();
    assert_eq!(game.late(), []);
}

#[test]
fn a_firm_body_in_the_only_door_blocks_and_is_named_until_it_leaves() {
    let mut game = Game::new(room_with_door(40.0));
    game.add(point(-200.0, 50.0), 15.0, to(200.0, 50.0));
    game.add(DVec2::ZERO, 15.0, None);
    game.run_to_rest(600).unwrap();
    assert_eq!(
        (game.minds[0].progress, game.minds[0].blocker),
        (Progress::Blocked, Some(ColliderId::Body(1)))
    );
    assert_eq!(game.positions()[1], DVec2::ZERO);
    game.bodies[1].position = point(300.0, -200.0);
    game.run(90);
    assert_eq!(game.late(), []);
}

#[test]
fn a_crate_is_gone_round_if_that_is_cheap_and_pushed_if_not() {
    for (level, is_pushed) in [(room_with(&[]), false), (room_with_door(40.0), true)] {
        for shape in [Shape::circle(15.0), Shape::rectangle([30.0, 30.0])] {
            let mut game = Game::new(level.clone());
            game.add(point(-200.0, 0.0), 15.0, to(200.0, 0.0));
            game.add(DVec2::ZERO, shape, None);
            game.bodies[1].solidity = Solidity::Pushable;
            game.run_to_rest(600).unwrap();
            assert_eq!(
                (game.late(), game.positions()[1] != DVec2::ZERO),
                (vec![], is_pushed),
                "{shape:?}"
            );
        }
    }
}

#[test]
fn a_crate_that_would_jam_the_door_is_gone_round_though_the_one_in_the_door_is_pushed() {
    let mut game = Game::new(room_with_door(40.0));
    game.add(point(-300.0, 0.0), 15.0, to(200.0, 0.0));
    for (x, side) in [(-200.0, 60.0), (0.0, 34.0)] {
        game.add(point(x, 0.0), Shape::rectangle([side, side]), None);
        game.bodies.last_mut().unwrap().solidity = Solidity::Pushable;
    }
    game.run_to_rest(900).unwrap();
    assert_eq!(game.late(), []);
    assert!(game.positions()[1].distance(point(-200.0, 0.0)) < 5.0, "{:?}", game.positions());
}

#[test]
fn a_crate_that_sticks_blocks_and_is_named() {
    let mut game = Game::new(walls(&[
        [-99.0, 16.0, 99.0, 16.0],
        [-99.0, -16.0, 99.0, -16.0],
        [99.0, -16.0, 99.0, 16.0],
    ]));
    game.add(point(-80.0, 0.0), 15.0, to(80.0, 0.0));
    game.add(DVec2::ZERO, Shape::rectangle([30.0, 30.0]), None);
    game.bodies[1].solidity = Solidity::Pushable;
    game.run(300);
    assert_eq!(
        (game.minds[0].progress, game.minds[0].blocker),
        (Progress::Blocked, Some(ColliderId::Body(1)))
    );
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
    add_block(&mut game, point(-370.0, -200.0), 20, 1, None);
    game
}

#[test]
fn the_travellers_alone_rewind_a_chase_whatever_the_order_of_the_bodies() {
    let mut game = chasers();
    chase(&mut game, 0..150);
    let mut copy = chasers();
    copy.bodies = game.bodies.iter().rev().cloned().collect();
    copy.minds = game.minds.iter().rev().cloned().collect();
    chase(&mut game, 150..400);
    chase(&mut copy, 150..400);
    copy.bodies.reverse();
    assert_eq!(copy.positions(), game.positions());
}

#[test]
fn a_chase_is_the_same_on_every_platform() {
    let mut game = chasers();
    chase(&mut game, 0..400);
    let bits = game.positions().into_iter().flat_map(|at| at.to_array().map(f64::to_bits));
    let hash = bits
        .fold(0u64, |hash, bits| (hash.rotate_left(23) ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    // When a change is meant, update this and raise `wallslide::SOLVER_VERSION`.
    assert_eq!(hash, 15713625837774120676);
}
