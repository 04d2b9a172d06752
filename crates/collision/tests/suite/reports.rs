use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use collision::{Course, DVec2, Feature, Mover, Outcome, Segment, slide};

use crate::support::{assert_near, at, wall};

const FLOOR: Segment = Segment { a: DVec2::new(-100.0, 0.0), b: DVec2::new(100.0, 0.0) };

#[test]
fn a_free_move_is_exact() {
    for walls in [vec![], vec![FLOOR]] {
        let moved = slide(&walls, at(0.1, 15.2), 15.0, at(0.2, 0.7)).unwrap();
        assert_eq!((moved.position, moved.outcome), (at(0.1 + 0.2, 15.2 + 0.7), Outcome::Free));
        assert_eq!((moved.path().len(), moved.contacts().len(), moved.speed_kept()), (1, 0, 1.0));
    }
}

#[test]
fn the_path_lists_a_fall_a_face_an_arc_and_the_way_on() {
    let moved = slide(&[FLOOR], at(80.0, 20.0), 10.0, at(60.0, -60.0)).unwrap();
    let pivot = at(100.0, 0.0);
    let courses: Vec<_> = moved.path().iter().map(|leg| leg.course).collect();
    assert_eq!(
        courses,
        [Course::Free, Course::Along { wall: 0 }, Course::Round { wall: 0, pivot }, Course::Free]
    );
    let arc = moved.path()[2];
    assert_near(arc.from, at(100.0, 10.0));
    assert_near(arc.to, pivot + DVec2::from_angle(FRAC_PI_4) * 10.0);
    assert_near(arc.point_at(0.5), pivot + DVec2::from_angle(1.5 * FRAC_PI_4) * 10.0);
    assert_near(at(arc.length(), arc.spent), at(FRAC_PI_4, -(FRAC_PI_4 / 2.0).tan().ln()) * 10.0);
    assert!(
        (moved.path().iter().map(|leg| leg.spent).sum::<f64>() - moved.wanted.length()).abs()
            < 1e-9
    );
    let [face, end] = moved.contacts() else { panic!("{moved:?}") };
    let actual = (face.feature, end.feature, moved.outcome);
    assert_eq!(actual, (Feature::Face, Feature::End, Outcome::Slid));
    assert_near(face.point, at(90.0, 0.0));
    assert_near(face.normal, DVec2::Y);
    assert_eq!((end.point, moved.holding()), (pivot, &[][..]));
}

#[test]
fn a_contact_is_reported_however_small_the_move() {
    let normal = at(-0.6, 0.8);
    let walls = [wall(-80.0, -60.0, 80.0, 60.0)];
    for size in [1.0, 1e-3, 1e-9, 1e-17, 1e-200, 1e-320] {
        for (from, feature) in [(normal * 10.0, Feature::Face), (at(80.0, 70.0), Feature::End)] {
            let mut position = from;
            for _ in 0..5 {
                let moved = slide(&walls, position, 10.0, at(0.1, -1.0) * size).unwrap();
                assert_eq!(
                    moved.contacts().iter().map(|c| c.feature).collect::<Vec<_>>(),
                    [feature],
                    "{size}"
                );
                assert!(moved.position.distance(position) <= 2.0 * size + 1e-13, "{size}");
                position = moved.position;
            }
        }
    }
}

#[test]
fn a_wall_that_is_only_run_along_or_left_is_no_contact() {
    for by in [at(5.0, 0.0), at(1.0, 1.0), DVec2::ZERO] {
        assert!(slide(&[FLOOR], at(0.0, 10.0), 10.0, by).unwrap().contacts().is_empty());
    }
}

#[test]
fn a_corner_names_both_walls_once_even_an_overhang() {
    let walls = [FLOOR, wall(100.0, 0.0, 20.0, 60.0)];
    let moved = slide(&walls, at(0.0, 10.0), 10.0, at(100.0, -400.0)).unwrap();
    assert_near(moved.position, at(70.0, 10.0));
    assert_eq!(moved.outcome, Outcome::Held);
    assert_eq!(moved.contacts().iter().map(|contact| contact.wall).collect::<Vec<_>>(), [0, 1]);
    assert_eq!(moved.holding().len(), 2);
    assert_eq!(moved.velocity_left(at(1.0, -4.0)), DVec2::ZERO);
    assert_near(moved.velocity_left(at(-1.0, -4.0)), at(-1.0, 0.0));
    assert_eq!(moved.velocity_left(at(-4.0, 1.0)), at(-4.0, 1.0));
}

#[test]
fn of_many_walls_touched_all_are_contacts_and_one_on_each_side_holds() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        // Radians from head-on, to the right and the left in turn.
        let angles = [-0.2, 0.3, -0.6, 0.7, -1.1, 1.2];
        let heading = std::f64::consts::TAU * rng.f64();
        let walls = angles.map(|angle| {
            let towards = DVec2::from_angle(heading + angle);
            let (foot, along) = (towards * 10.0, towards.perp());
            Segment::new(
                foot - along * (1.0 + 9.0 * rng.f64()),
                foot + along * (1.0 + 9.0 * rng.f64()),
            )
        });
        let moved = slide(&walls, DVec2::ZERO, 10.0, DVec2::from_angle(heading)).unwrap();
        let mut holding: Vec<_> = moved.holding().iter().map(|contact| contact.wall % 2).collect();
        holding.sort_unstable();
        assert_eq!((moved.position, moved.contacts().len(), holding), (DVec2::ZERO, 6, vec![0, 1]));
    }
}

#[test]
fn head_on_is_held_by_one_wall_and_does_not_creep() {
    let from = at(-0.6, 0.8) * 10.0;
    for wall in [wall(-80.0, -60.0, 80.0, 60.0), wall(0.0, 0.0, 0.0, 0.0)] {
        let moved = slide(&[wall], from, 10.0, at(0.3, -0.4) * 1e6).unwrap();
        assert_eq!((moved.position, moved.outcome, moved.speed_kept()), (from, Outcome::Held, 0.0));
        assert_eq!(moved.holding().len(), 1);
    }
}

#[test]
fn sliding_leaves_the_velocity_along_the_wall() {
    let moved = slide(&[FLOOR], at(0.0, 10.0), 10.0, at(3.0, -4.0)).unwrap();
    assert_near(moved.velocity_left(at(30.0, -40.0)), at(30.0, 0.0));
    assert_near(moved.holding()[0].point, at(3.0, 0.0));
    assert!((moved.speed_kept() - 0.6).abs() < 1e-12);
    let rolled = slide(&[FLOOR], at(100.0, 10.0), 10.0, at(3.0, -4.0)).unwrap();
    assert_near(rolled.holding()[0].normal, (rolled.position - FLOOR.b) / 10.0);
}

#[test]
fn full_speed_is_kept_from_the_minimum_angle_on() {
    let along = |degrees: f64, by| {
        Mover::new(10.0)
            .keep_speed_beyond_radians(degrees.to_radians())
            .slide(&[FLOOR], at(0.0, 10.0), by)
            .unwrap()
    };
    assert_near(along(36.0, at(3.0, -4.0)).position, at(5.0, 10.0));
    assert_near(along(37.0, at(3.0, -4.0)).position, at(3.0, 10.0));
    assert_near(along(45.0, at(-3.0, -3.0)).position, at(-(18f64.sqrt()), 10.0));
    assert_near(along(36.0, at(3.0, -4.0)).velocity_left(at(30.0, -40.0)), at(50.0, 0.0));
    assert_eq!(along(0.0, at(0.0, -4.0)).outcome, Outcome::Held);
}

#[test]
fn round_an_end_the_pace_changes_at_the_minimum_angle() {
    let (post, start, switch) = ([wall(0.0, 0.0, 0.0, 0.0)], 0.2f64, 0.5f64);
    let slowed = ((switch / 2.0).tan() / (start / 2.0).tan()).ln();
    let place = |angle: f64| at(-angle.cos(), angle.sin());
    let end = |distance| {
        Mover::new(1.0).keep_speed_beyond_radians(switch).slide(
            &post,
            place(start),
            at(distance, 0.0),
        )
    };
    assert_near(end(slowed + 0.3).unwrap().position, place(switch + 0.3));
    assert_near(end(slowed + FRAC_PI_2 - switch + 2.0).unwrap().position, at(2.0, 1.0));
}

#[test]
fn bad_arguments_are_errors_that_name_them() {
    let message = |walls: &[Segment], from, radius, by| {
        slide(walls, from, radius, by).unwrap_err().to_string()
    };
    let zero = DVec2::ZERO;
    assert_eq!(message(&[], zero, 0.0, zero), "the radius is 0, but must be from 0.001 to 100000");
    let actual = message(&[], zero, 1.0, at(0.0, 2e7));
    assert_eq!(actual, "a coordinate of the move is 2e7, but must be from -1e7 to 1e7");
    for bad in [f64::NAN, f64::INFINITY, -1.1e7] {
        assert!(message(&[], at(bad, 0.0), 1.0, zero).contains("position"));
        assert!(message(&[], zero, bad, zero).contains("radius"));
        for by in [zero, at(0.0, 0.5)] {
            assert!(message(&[wall(0.0, 0.0, bad, 1.0)], zero, 1.0, by).contains("wall"));
        }
        assert!(message(&[wall(50.0, 0.0, 50.0, bad)], zero, 1.0, at(99.0, 0.0)).contains("wall"));
        assert!(
            Mover::new(1.0).keep_speed_beyond_radians(bad).slide(&[FLOOR], zero, zero).is_err()
        );
    }
}

#[test]
fn a_reused_report_keeps_nothing_of_the_last_move() {
    let mut report = slide(&[FLOOR], at(0.0, 5.0), 10.0, at(0.0, -4.0)).unwrap();
    Mover::new(10.0).slide_into(&[FLOOR], at(0.0, 50.0), DVec2::X, &mut report).unwrap();
    assert_eq!(report, slide(&[FLOOR], at(0.0, 50.0), 10.0, DVec2::X).unwrap());
}
