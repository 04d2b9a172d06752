use collision::*;
use fastrand::Rng;

use crate::support::oracle::{clearance, exact_verdict};
use crate::support::scene::{Scene, between, direction};
use crate::support::{assert_near, at, wall};

fn scenes(count: u64) -> impl Iterator<Item = (Rng, Scene, WallIndex)> {
    (0..count).map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let scene = Scene::new(&mut rng);
        let index = WallIndex::build(scene.walls.iter().copied()).unwrap();
        (rng, scene, index)
    })
}

#[test]
fn the_closest_point_is_right_for_any_direction_and_for_a_post() {
    assert_eq!(wall(0.0, 4.0, 4.0, 0.0).closest_point(at(3.0, 3.0)), at(2.0, 2.0));
    assert_eq!(wall(4.0, 0.0, 0.0, 4.0).closest_point(at(9.0, 1.0)), at(4.0, 0.0));
    assert_eq!(wall(4.0, 0.0, 0.0, 4.0).closest_point(at(-1.0, 9.0)), at(0.0, 4.0));
    assert_eq!(wall(1.0, 1.0, 1.0, 1.0).distance_to(at(4.0, 5.0)), 5.0);
    let actual = wall(0.0, 0.0, 9.0, 0.0).bridge_to(wall(5.0, 7.0, 4.0, 2.0));
    assert_eq!(actual, wall(4.0, 0.0, 4.0, 2.0));
}

#[test]
fn nearest_wall_and_fits_agree_with_measuring_every_wall() {
    for (mut rng, scene, index) in scenes(300) {
        let radius = scene.frame.radius;
        let point = scene.frame.point(direction(&mut rng) * between(&mut rng, 0.0, 30.0));
        let distance = clearance(&scene.walls, point);
        let hit = nearest_wall(&index, point, f64::INFINITY).unwrap().unwrap();
        assert!((hit.point + hit.normal * distance).distance(point) < 1e-4 * radius);
        assert_eq!(hit.segment, scene.walls[hit.wall]);
        assert_eq!(nearest_wall(&index, point, 0.99 * distance), Ok(None));
        assert_eq!(nearest_wall(&scene.walls, point, 1.01 * distance), Ok(Some(hit)));
        assert_eq!(fits(&index, point, radius), Ok(distance > radius));
        assert_eq!(fits(&index, scene.start, radius), Ok(true));
    }
    assert_eq!(nearest_wall(&WallIndex::new(), DVec2::ZERO, f64::INFINITY), Ok(None));
}

#[test]
fn a_cast_circle_is_clear_up_to_its_hit_and_touches_there() {
    for (mut rng, Scene { frame, walls, start }, index) in scenes(300) {
        let by = frame.vector(direction(&mut rng) * 40.0);
        let hit = cast_circle(&index, start, frame.radius, by).unwrap().unwrap();
        let centre = |share: f64| start + by.normalize() * hit.distance * share;
        assert!(
            (0..=50).all(
                |step| clearance(&walls, centre(f64::from(step) / 50.0)) > 0.999 * frame.radius
            )
        );
        assert!(
            (hit.point + hit.normal * frame.radius).distance(centre(1.0)) < 0.001 * frame.radius
        );
        assert_eq!(cast_circle(&index, start, frame.radius, (centre(1.0) - start) * 0.9), Ok(None));
    }
}

#[test]
fn no_ray_leaves_a_closed_room_even_through_a_corner() {
    for (_, Scene { walls, start, .. }, index) in scenes(300) {
        for side in &walls[..4] {
            let hit = cast_ray(&index, start, (side.a - start) * 1.5).unwrap().unwrap();
            assert!(hit.distance <= start.distance(side.a) * 1.0001);
        }
    }
}

#[test]
fn a_ray_reports_the_first_wall_and_the_side_it_came_from() {
    let walls = [wall(9.0, -5.0, 9.0, 5.0), wall(4.0, 5.0, 4.0, -5.0), wall(2.0, 9.0, 6.0, 9.0)];
    let hit = cast_ray(&walls, DVec2::ZERO, at(40.0, 30.0)).unwrap().unwrap();
    let actual = (hit.wall, hit.distance, hit.normal, hit.feature);
    assert_eq!(actual, (1, 5.0, -DVec2::X, Feature::Face));
    let hit = cast_ray(&walls, at(9.0, 9.0), at(-9.0, 0.0)).unwrap().unwrap();
    assert_eq!((hit.point, hit.normal, hit.feature), (at(6.0, 9.0), DVec2::X, Feature::End));
    assert_eq!(cast_ray(&walls, DVec2::ZERO, at(3.0, 0.0)), Ok(None));
}

#[test]
fn meetings_and_pairs_agree_with_testing_every_pair() {
    for (_, Scene { walls, .. }, index) in scenes(25) {
        let met = |first: usize| {
            let verdicts = walls.iter().map(|&other| exact_verdict(walls[first], other));
            verdicts
                .enumerate()
                .filter(|&(_, verdict)| verdict != Verdict::Apart)
                .collect::<Vec<_>>()
        };
        let found = walls_meeting(&index, walls[4]).unwrap();
        let actual: Vec<_> = found.iter().map(|m| (m.wall, m.intersection.verdict())).collect();
        assert_eq!(actual, met(4));
        let expected: Vec<_> = (0..walls.len())
            .flat_map(|first| {
                met(first).into_iter().map(move |(second, verdict)| ([first, second], verdict))
            })
            .filter(|([first, second], _)| first < second)
            .collect();
        let found = intersecting_pairs(&index).unwrap();
        let actual: Vec<_> = found.iter().map(|p| (p.walls, p.intersection.verdict())).collect();
        assert_eq!(actual, expected);
    }
}

#[test]
fn gap_admits_agrees_with_the_slide() {
    for width in [29.99, 30.0 - 1e-4, 30.0 - 1e-6, 30.0, 30.01] {
        let door = [wall(0.0, 0.0, 0.0, -50.0), wall(0.0, width, 0.0, 90.0)];
        let passed = slide(&door, at(-40.0, 12.0), 15.0, at(90.0, 0.0)).unwrap().position.x > 0.0;
        assert_eq!(passed, width > 29.99999);
        assert_eq!(gap_admits(width, 15.0), passed);
    }
}

#[test]
fn the_plain_rule_slides_on_one_wall_but_leaks_out_of_a_wedge() {
    let wedge = [wall(0.0, 0.0, -400.0, 40.0), wall(0.0, 0.0, -400.0, -40.0)];
    let step = |from, by| projection_step(&wedge, from, 15.0, by).unwrap();
    assert_eq!(step(at(-300.0, 0.0), at(4.0, 1.0)), at(-296.0, 1.0));
    assert_near(step(at(-300.0, 15.0), at(0.0, 10.1)), at(-301.0, 15.1));
    assert_eq!(step(at(-300.0, 20.0), at(0.0, -1.0)), at(-300.0, 19.0));
    assert!((0..200).fold(at(-300.0, 0.0), |from, _| step(from, at(4.0, 0.5))).x > 0.0);
}

#[test]
fn every_query_refuses_a_value_that_is_not_a_number() {
    let (nan, zero, none) = (DVec2::NAN, DVec2::ZERO, WallIndex::new());
    let broken = [Segment::new(zero, nan)];
    assert!(
        fits(&none, nan, 1.0).is_err()
            && fits(&none, zero, -1.0).is_err()
            && fits(&broken, zero, 1.0).is_err()
    );
    assert!(nearest_wall(&none, nan, 1.0).is_err() && nearest_wall(&none, zero, f64::NAN).is_err());
    assert!(cast_ray(&none, nan, zero).is_err() && cast_ray(&broken, zero, zero).is_err());
    assert!(
        cast_circle(&none, zero, 1.0, nan).is_err() && cast_circle(&none, zero, 0.0, zero).is_err()
    );
    assert!(walls_meeting(&none, broken[0]).is_err() && intersecting_pairs(&broken).is_err());
    assert!(projection_step(&none, zero, 1.0, nan).is_err());
}

#[test]
fn a_reflected_ray_goes_on_to_another_wall_and_never_leaves_a_closed_room() {
    for (mut rng, Scene { walls, start, .. }, _) in scenes(300) {
        let room = &walls[..4];
        let length = 1.1 * room[0].a.distance(room[2].a);
        let at_a_corner = (room[1].a - start).normalize();
        for mut heading in [direction(&mut rng), at_a_corner] {
            let mut from = start;
            let mut last_face = None;
            for _ in 0..40 {
                let hit = cast_ray(room, from, heading * length).unwrap().unwrap();
                assert!(Some(hit.wall) != last_face, "{hit:?}");
                last_face = (hit.feature == Feature::Face).then_some(hit.wall);
                from = hit.point;
                heading = heading.reflect(hit.normal);
            }
        }
    }
}
