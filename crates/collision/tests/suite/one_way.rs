//! Layers and one-way walls.

use collision::{
    DVec2, Layers, Outcome, Segment, Shape, WallKind, WithKinds, cast_circle, cast_ray, fits,
    ignoring, nearest_wall, slide,
};
use fastrand::Rng;

use crate::support::oracle::away_from;
use crate::support::{assert_near, at, wall};

const ONE_WAY: WallKind = WallKind::new(0, true);

#[test]
fn one_filter_serves_the_slide_recovery_and_every_query() {
    let walls = [wall(100.0, -99.0, 100.0, 99.0), wall(10.0, -99.0, 10.0, 99.0)];
    let kinds = [WallKind::default(), WallKind::new(31, false)];
    let walls = WithKinds::new(&walls, &kinds);
    let dry = ignoring(&walls, Layers::of([31]).unwrap());
    let far = at(500.0, 0.0);
    assert_near(slide(&walls, DVec2::ZERO, 15.0, far).unwrap().position, at(-5.0, 0.0));
    assert_near(slide(&dry, DVec2::ZERO, 15.0, far).unwrap().position, at(85.0, 0.0));
    let actual = [fits(&walls, DVec2::ZERO, 15.0), fits(&dry, DVec2::ZERO, 15.0)];
    assert_eq!(actual, [Ok(false), Ok(true)]);
    assert_eq!(cast_ray(&dry, DVec2::ZERO, far).unwrap().unwrap().wall, 0);
    assert_eq!(nearest_wall(&dry, DVec2::ZERO, 500.0).unwrap().unwrap().wall, 0);
    assert!(Layers::of([32]).is_err());
}

#[test]
fn a_ledge_stops_casts_from_its_left_alone_and_a_body_may_stand_in_it() {
    let ledge = [wall(-99.0, 0.0, 99.0, 0.0)];
    let walls = WithKinds::new(&ledge, &[ONE_WAY]);
    for (y, is_stopped) in [(50.0, true), (-50.0, false)] {
        let by = at(0.0, -2.0 * y);
        assert_eq!(cast_ray(&walls, at(0.0, y), by).unwrap().is_some(), is_stopped);
        assert_eq!(cast_circle(&walls, at(0.0, y), 15.0, by).unwrap().is_some(), is_stopped);
    }
    assert_eq!(fits(&walls, at(0.0, 1.0), 15.0), Ok(true));
}

#[test]
fn a_body_part_of_the_way_through_is_not_popped_out_and_cannot_sink_back() {
    let ledge = [wall(-99.0, 0.0, 99.0, 0.0)];
    let walls = WithKinds::new(&ledge, &[ONE_WAY]);
    for (y, end) in [(5.0, 5.0), (1e-3, 1e-3), (1e-9, 1e-9 - 30.0), (0.0, -30.0), (-5.0, -35.0)] {
        assert_eq!(slide(&walls, at(0.0, y), 15.0, DVec2::ZERO).unwrap().position, at(0.0, y));
        assert_near(
            slide(&walls, at(0.0, y), 15.0, at(9.0, -30.0)).unwrap().position,
            at(9.0, end),
        );
    }
}

#[test]
fn a_ledge_in_pieces_has_no_seam_for_a_body_that_is_part_of_the_way_through() {
    let pieces = [wall(-99.0, 0.0, 0.0, 0.0), wall(0.0, 0.0, 99.0, 0.0)];
    let walls = WithKinds::new(&pieces, &[ONE_WAY; 2]);
    for shape in [Shape::circle(15.0), Shape::rectangle([30.0, 30.0])] {
        let moved = slide(&walls, at(-50.0, 5.0), shape, at(100.0, -3.0)).unwrap();
        assert_near(moved.position, at(50.0, 5.0));
    }
}

#[test]
fn a_dash_through_a_thousand_ledges_loses_nothing() {
    let ledges: Vec<_> =
        (1..=1000).map(|n| wall(-99.0, f64::from(n), 99.0, f64::from(n))).collect();
    let kinds = vec![ONE_WAY; 1000];
    let moved =
        slide(&WithKinds::new(&ledges, &kinds), DVec2::ZERO, 15.0, at(9.0, 2000.0)).unwrap();
    assert_near(moved.position, at(9.0, 2000.0));
    assert_eq!((moved.outcome, moved.path().len()), (Outcome::Free, 1));
}

/// The projection rule in tiny steps, for a ledge and a solid wall that seldom hold the body together.
fn tiny_steps(walls: [Segment; 2], mut centre: DVec2, by: DVec2) -> DVec2 {
    let count = 40_000;
    for _ in 0..count {
        let [ledge, solid] = walls;
        let is_in_front = (ledge.b - ledge.a).perp_dot(centre - ledge.a) > 0.0;
        let least = away_from(ledge, centre).length().min(15.0);
        centre += by / f64::from(count);
        for (wall, least) in
            [(solid, 15.0), (ledge, if is_in_front { least } else { 0.0 })].repeat(12)
        {
            let (normal, distance) = away_from(wall, centre).normalize_and_length();
            centre += normal * (least - distance).max(0.0);
        }
    }
    centre
}

#[test]
fn a_move_that_is_turned_back_onto_a_ledge_ends_where_tiny_steps_do() {
    let rng = &mut Rng::with_seed(1);
    let mut stopped = 0;
    for case in 0..60 {
        let reach = 40.0 + 400.0 * rng.f64();
        let ceiling = wall(
            -100.0,
            100.0 + 20.0 * rng.f64(),
            200.0 + 100.0 * rng.f64(),
            30.0 - 90.0 * rng.f64(),
        );
        let both = [wall(-200.0, 0.0, reach, 0.0), ceiling];
        let from = at(-60.0, 60.0 * rng.f64() - 40.0);
        let by = DVec2::from_angle(0.9 * rng.f64() - 0.2) * 600.0;
        let moved = slide(&WithKinds::new(&both, &[ONE_WAY]), from, 15.0, by).unwrap();
        let expected = tiny_steps(both, from, by);
        assert!(moved.position.distance(expected) < 0.15, "case {case}: {moved:?} {expected}");
        stopped +=
            usize::from(from.y < 0.0 && moved.contacts().iter().any(|contact| contact.wall == 0));
    }
    assert!(stopped > 5, "{stopped}");
}
