//! Followers on their own, moved by the real slide.

use collision::motion::Solidity;
use collision::{DVec2, Segment};
use route::{Progress, Regard, Router, Target, Traveller, Walker, give_way};

use crate::support::game::{Game, to};
use crate::support::{point, room_with, room_with_door, walls};

#[test]
fn a_chaser_comes_up_against_its_target_and_not_against_the_wall_between() {
    let mut game = Game::new(room_with(&[[0.0, -200.0, 0.0, 200.0]]));
    game.add(point(-15.0, 0.0), 15.0, Some(Target::body(point(15.0, 0.0), 15.0)));
    game.add(point(15.0, 0.0), 15.0, None);
    game.run(140);
    assert!(game.positions()[0].x > 0.0 && game.minds[0].progress == Progress::Arrived);
    assert!((game.positions()[0].distance(point(15.0, 0.0)) - 30.0).abs() < 0.02);
}

#[test]
fn a_chaser_that_is_too_wide_for_the_passage_has_not_arrived() {
    let passage = [[0.0, 12.0, 400.0, 12.0], [0.0, -12.0, 400.0, -12.0]];
    let mut game = Game::new(room_with(&passage));
    game.add(point(-200.0, 0.0), 24.0, Some(Target::body(point(14.0, 0.0), 8.0)));
    game.add(point(14.0, 0.0), 8.0, None);
    game.run_to_rest(400).unwrap();
    assert_eq!(game.minds[0].progress, Progress::CutOff);
}

#[test]
fn a_follower_that_is_cut_off_waits_as_near_as_it_can_and_goes_on_after_an_edit() {
    let mut game = Game::new(room_with_door(28.0));
    game.add(point(-200.0, -200.0), 15.0, to(200.0, 100.0));
    game.run(120);
    assert!(game.is_at(0, point(-15.0, 100.0)) && game.minds[0].progress == Progress::CutOff);
    game.set_walls(room_with_door(30.0));
    game.run(130);
    assert!(game.is_at(0, point(200.0, 100.0)) && game.minds[0].progress == Progress::Arrived);
}

#[test]
fn a_follower_takes_a_short_cut_that_is_opened() {
    let mut game = Game::new(room_with(&[[0.0, -300.0, 0.0, 250.0]]));
    game.add(point(-50.0, -250.0), 15.0, to(50.0, -250.0)).stride = 1.0;
    game.run(1);
    game.set_walls(room_with(&[[0.0, -200.0, 0.0, 250.0]]));
    assert!(game.run_to_rest(2000).unwrap() < 250);
    assert_eq!(game.late(), []);
}

#[test]
fn a_wedged_follower_walks_out() {
    let corridor = [[-300.0, 8.0, 0.0, 8.0], [-300.0, -8.0, 0.0, -8.0]];
    let mut game = Game::new(room_with(&corridor));
    game.add(point(-100.0, 0.0), 8.5, to(200.0, 100.0));
    game.run_to_rest(400).unwrap();
    assert_eq!(game.late(), []);
}

#[test]
fn a_way_goes_round_a_door_at_rest_if_it_can() {
    let wall = [[0.0, -300.0, 0.0, -20.0], [0.0, 20.0, 0.0, 200.0], [0.0, 240.0, 0.0, 300.0]];
    let [near_door, far_door] = [[0.0, -20.0, 0.0, 20.0], [0.0, 200.0, 0.0, 240.0]];
    let mut router = Router::new(&room_with(&wall)).unwrap();
    let mut round = |doors: Vec<Segment>| {
        router.set_doors(&doors).unwrap();
        let way = router.way(point(-100.0, 0.0), point(100.0, 0.0), 15.0).unwrap();
        let detour = router.way_round(way, 15.0, Regard::Doors).unwrap();
        (detour.way.length() > 200.0, detour.is_obstructed)
    };
    assert_eq!(round(walls(&[near_door])), (true, false));
    assert_eq!(round(walls(&[near_door, far_door])), (false, true));
    assert_eq!(round(walls(&[far_door])), (false, false));
}

#[test]
fn numbers_past_the_limits_leave_a_follower_standing_and_say_why() {
    let level = room_with_door(30.0);
    let mut router = Router::new(&level).unwrap();
    for bad in [f64::NAN, f64::INFINITY, -1e300] {
        let good = Target::fixed(point(200.0, 99.0));
        let from = point(-200.0, 99.0);
        let cases = [
            (point(bad, 0.0), 15.0, good),
            (from, bad, good),
            (from, 15.0, Target::fixed(point(0.0, bad))),
            (from, 15.0, Target::moving(point(0.0, bad), 1.0)),
            (from, 15.0, Target::moving(good.point, bad)),
            (from, 15.0, Target::body(good.point, bad)),
        ];
        for (position, radius, target) in cases {
            let mut traveller = Traveller::default();
            traveller.follower.step(&mut router, from, 15.0, good, 4.0);
            let walker = Walker::new(position, radius, Solidity::Firm);
            let mut walkers = [walker.going_to(target, 4.0, &mut traveller, &mut router)];
            give_way(&level, &mut walkers);
            let step = walkers[0].step;
            assert!(step.by == DVec2::ZERO && step.error.is_some(), "{target:?}: {step:?}");
        }
    }
}
