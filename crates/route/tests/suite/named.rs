//! Small levels with known answers.

use std::f64::consts::PI;

use collision::{DVec2, Layers, Segment, WallKind, WithKinds, ignoring};
use route::{End, MAX_CROSSINGS, NoWay, Piece, Router};

use crate::support::{point, room_with, room_with_door, router_with_ledges, walls};

const LEFT: DVec2 = DVec2::new(-200.0, -200.0);
const RIGHT: DVec2 = DVec2::new(200.0, -200.0);

#[test]
fn the_way_round_a_post_is_two_tangents_and_an_arc() {
    let mut router = Router::new(&walls(&[[0.0; 4]])).unwrap();
    let way = router.way(point(-30.0, 0.0), point(30.0, 0.0), 15.0).unwrap();
    assert!(matches!(way.pieces(), [Piece::Line(_), Piece::Arc(_), Piece::Line(_)]));
    assert!((way.length() - (30.0 * 3f64.sqrt() + 5.0 * PI)).abs() < 1e-12);
    assert!((way.point_at(0.5 * way.length()).abs() - point(0.0, 15.0)).length() < 1e-12);
    assert!((way.cut_at(30.0).length() - 30.0).abs() < 1e-12);
    assert_eq!([way.point_at(-1.0), way.point_at(1e9)], [way.start(), way.end()]);
}

#[test]
fn a_door_that_just_fits_is_open_and_a_narrower_one_is_the_bottleneck() {
    let mut router = Router::new(&room_with_door(30.0)).unwrap();
    assert!(router.way(LEFT, RIGHT, 15.0).is_ok());
    assert_eq!(router.way(LEFT, RIGHT, 15.00015), Err(NoWay::CutOff));
    let reach = router.reach(LEFT, RIGHT).unwrap();
    assert_eq!(reach.widest, 30.0);
    let actual = reach.bottleneck.unwrap().bounds();
    assert_eq!(actual, Segment::new([0.0, -15.0], [0.0, 15.0]).bounds());
    assert!(reach.admits(15.0) && !reach.admits(15.00015));
}

#[test]
fn with_no_walls_any_body_goes_straight() {
    let mut router = Router::new(&walls(&[])).unwrap();
    assert_eq!(router.way(LEFT, RIGHT, 1e5).unwrap().length(), 400.0);
    assert_eq!(router.way(LEFT, LEFT, 1.0).unwrap().points(), [LEFT]);
    assert_eq!(router.reach(LEFT, RIGHT).unwrap().widest, f64::INFINITY);
    assert_eq!(router.leaks(LEFT, 1.0).unwrap()[0].opening, None);
}

#[test]
fn an_end_in_a_wall_or_past_the_limits_is_named() {
    let mut router = Router::new(&room_with_door(30.0)).unwrap();
    let in_wall = router.way(LEFT, point(5.0, 100.0), 15.0).unwrap_err();
    assert!(matches!(in_wall, NoWay::InWall { end: End::Goal, wall: 0, depth: 10.0, .. }));
    for bad in [f64::NAN, f64::INFINITY, 2e7] {
        let error = router.way(point(bad, 0.0), RIGHT, 15.0).unwrap_err().to_string();
        assert!(error.contains("of the start"), "{error}");
        assert!(
            router.way(LEFT, RIGHT, bad).is_err() && router.reach(LEFT, point(0.0, bad)).is_err()
        );
        assert!(router.floor(LEFT, bad).is_err() && router.leaks(LEFT, bad).is_err());
        assert!(Router::new(&walls(&[[0.0, 0.0, bad, 0.0]])).is_err());
    }
}

#[test]
fn the_smallest_body_finds_its_door_at_the_largest_coordinates() {
    let far = 1e7 - 1.0;
    let shrunk = |end: DVec2| end / 15_000.0 + far;
    let level: Vec<_> = room_with_door(30.01)
        .iter()
        .map(|wall| Segment::new(shrunk(wall.a), shrunk(wall.b)))
        .collect();
    let mut router = Router::new(&level).unwrap();
    assert!(router.way(shrunk(LEFT), shrunk(RIGHT), 0.001).is_ok());
    assert_eq!(router.way(shrunk(LEFT), shrunk(RIGHT), 0.0011), Err(NoWay::CutOff));
    assert_eq!(router.leaks(shrunk(LEFT), 0.001), Ok(vec![]));
}

#[test]
fn a_way_towards_a_goal_ends_as_near_as_the_body_can_get() {
    let mut router = Router::new(&room_with_door(28.0)).unwrap();
    let end = |router: &mut Router, to| router.way_towards(LEFT, to, 15.0).unwrap().end();
    assert!(end(&mut router, point(-395.0, 0.0)).distance(point(-385.0, 0.0)) < 1e-9);
    assert!(end(&mut router, point(200.0, 100.0)).distance(point(-15.0, 100.0)) < 1e-9);
}

#[test]
fn a_layer_that_is_ignored_is_no_obstacle() {
    let level = room_with(&[[0.0, -300.0, 0.0, 300.0]]);
    let kinds = [WallKind::new(1, false)];
    let all = WithKinds::new(&level, &kinds);
    assert_eq!(Router::new(&all).unwrap().reach(LEFT, RIGHT).unwrap().widest, 0.0);
    let mut swimmer = Router::new(&ignoring(&all, Layers::NONE.with(1))).unwrap();
    assert_eq!(swimmer.way(LEFT, RIGHT, 15.0).unwrap().length(), 400.0);
}

#[test]
fn a_ledge_is_crossed_one_way_and_gone_round_the_other() {
    // It blocks a body on the left, and leaves exactly 30 at its end.
    let mut router = router_with_ledges(&room_with(&[]), &[[0.0, -300.0, 0.0, 270.0]]);
    assert_eq!(router.way(RIGHT, LEFT, 15.0).unwrap().length(), 400.0);
    assert!(router.way(LEFT, RIGHT, 15.0).unwrap().length() > 1000.0);
    assert_eq!(router.way(LEFT, RIGHT, 15.01), Err(NoWay::CutOff));
    assert!((router.reach(LEFT, RIGHT).unwrap().widest - 30.0).abs() < 0.003);
    assert_eq!(router.reach(RIGHT, LEFT).unwrap().widest, 200.0);
    assert!(router.floor(RIGHT, 16.0).unwrap().contains(LEFT));
    assert!(router.floor(LEFT, 15.0).unwrap().contains(RIGHT));
    assert!(!router.floor(LEFT, 16.0).unwrap().contains(RIGHT));
}

#[test]
fn a_ledge_drawn_askew_across_a_door_leaves_it_as_wide_as_it_was() {
    let mut router = router_with_ledges(&room_with_door(30.0), &[[-2.0, -40.0, 3.0, 40.0]]);
    assert_eq!(router.reach(RIGHT, LEFT).unwrap().widest, 30.0);
    assert!(!router.reach(LEFT, RIGHT).unwrap().admits(1.0));
    assert!(router.floor(RIGHT, 15.0).unwrap().contains(LEFT));
    assert!(!router.floor(RIGHT, 16.0).unwrap().contains(LEFT));
}

#[test]
fn a_leak_is_at_the_missing_wall_and_not_at_a_narrower_door_on_the_way() {
    let mut level = room_with_door(40.0);
    let mut router = Router::new(&level).unwrap();
    assert_eq!(router.leaks(LEFT, 15.0), Ok(vec![]));
    assert_eq!(router.open_ends().unwrap(), [point(0.0, -20.0), point(0.0, 20.0)]);

    level[3].b.y = 100.0;
    level.push(Segment::new([400.0, 170.0], [400.0, 300.0]));
    assert_eq!(router.update(&level), Ok(true));
    let [leak] = router.leaks(LEFT, 15.0).unwrap()[..] else { panic!("there is one leak") };
    assert_eq!(leak.opening.unwrap().bounds().centre(), point(400.0, 135.0));
    assert_eq!(router.leaks(LEFT, 21.0), Ok(vec![]));

    level.reverse();
    assert_eq!(router.update(&level), Ok(false));
}

#[test]
fn every_leak_is_listed_even_two_that_open_on_one_bay() {
    // The east wall is set back between two wings, and has three holes. The last is too narrow.
    let level = walls(&[
        [400.0, 300.0, -400.0, 300.0],
        [-400.0, 300.0, -400.0, 50.0],
        [-400.0, -50.0, -400.0, -300.0],
        [-400.0, -300.0, 400.0, -300.0],
        [400.0, 300.0, 400.0, 350.0],
        [400.0, -300.0, 400.0, -350.0],
        [0.0, 300.0, 0.0, 200.0],
        [0.0, 160.0, 0.0, -60.0],
        [0.0, -100.0, 0.0, -200.0],
        [0.0, -220.0, 0.0, -300.0],
    ]);
    let leaks = Router::new(&level).unwrap().leaks(point(-300.0, 0.0), 15.0).unwrap();
    let middles: Vec<_> =
        leaks.iter().map(|leak| leak.opening.unwrap().bounds().centre()).collect();
    assert_eq!(middles, [point(-400.0, 0.0), point(0.0, -80.0), point(0.0, 180.0)]);
}

#[test]
fn the_floor_ends_at_a_door_that_is_too_narrow() {
    let mut router = Router::new(&room_with_door(30.0)).unwrap();
    let whole = router.floor(LEFT, 15.0).unwrap();
    assert!((whole.area() - 480_000.0).abs() < 1e-6 && whole.shut_gaps().is_empty());
    let half = router.floor(LEFT, 15.1).unwrap();
    assert!((half.area() - 240_000.0).abs() < 1e-6 && !half.contains(RIGHT));
    let [gap] = half.shut_gaps()[..] else { panic!("{:?}", half.shut_gaps()) };
    assert_eq!((gap.across.length(), gap.area.round()), (30.0, 240_000.0));

    let outside = router.floor(point(900.0, 0.0), 15.0).unwrap();
    let hidden = outside.triangles().map(|[a, b, c]| 0.5 * (b - a).perp_dot(c - a));
    assert!(outside.is_endless() && (hidden.sum::<f64>() - 480_000.0).abs() < 1e-6);
}

#[test]
fn walls_that_cross_at_too_many_places_are_refused() {
    let line = |place: u32| f64::from(place) + 0.5;
    let hatch = (0..600).flat_map(|place| {
        [[line(place), 0.0, line(place), 600.0], [0.0, line(place), 600.0, line(place)]]
    });
    let mut router = Router::new(&walls(&hatch.collect::<Vec<_>>())).unwrap();
    let error = router.reach(LEFT, RIGHT).unwrap_err();
    let actual = (error.name, error.limit.max);
    assert_eq!(actual, ("the number of places where walls cross", MAX_CROSSINGS as f64));
}
