//! What the soak has found, each as the seed that showed it and, where it is small, as a drawing.

use collision::{Outcome, slide};

use crate::support::walk::walk;
use crate::support::{at, wall};

#[test]
fn an_arc_does_not_chase_a_tangent_face_far_from_the_origin() {
    walk(3, 500).unwrap();
}

#[test]
fn a_face_a_hair_ahead_of_an_arc_is_followed() {
    for seed in [60, 67, 231, 370, 384] {
        walk(seed, 500).unwrap();
    }
}

#[test]
fn a_valley_shallower_than_a_graze_holds_the_body() {
    let valley = [wall(-100.0, 0.001, 0.0, 0.0), wall(0.0, 0.0, 100.0, 0.001)];
    let moved = slide(&valley, at(-1.0, 20.0), 15.0, at(0.0, -1e6)).unwrap();
    assert_eq!(moved.outcome, Outcome::Held);
    assert!(moved.position.distance(at(0.0, 15.0)) < 0.001, "{moved:?}");
    for seed in [6929, 15913, 19368] {
        walk(seed, 500).unwrap();
    }
}

#[test]
fn a_corner_with_a_sliver_in_it_names_a_wall_on_each_side() {
    walk(58194, 500).unwrap();
}

#[test]
fn a_corner_met_square_on_names_both_of_its_walls() {
    walk(3901, 500).unwrap();
}
