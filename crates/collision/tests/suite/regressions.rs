//! Walks that once broke a promise. Each is a file in `tests/regressions`, so that it stays the same
//! when the generator that found it changes.

use collision::{Outcome, Segment, slide};
use serde::Deserialize;

use crate::support::walker::Walker;
use crate::support::{at, wall};

type Point = (f64, f64);

#[derive(Deserialize)]
struct Walk {
    start: Point,
    radius: f64,
    rounds_to_f32: bool,
    keep_speed_beyond: Option<f64>,
    walls: Vec<(Point, Point)>,
    steps: Vec<Step>,
    /// Shows that the walk still takes the way on which the fault was met.
    end: Point,
}

#[derive(Deserialize)]
enum Step {
    Move { by: Point, times: u32 },
    Resize(f64),
    AddWall((Point, Point)),
}

fn keeps_its_promises(name: &str) {
    let file = format!("{}/tests/regressions/{name}.ron", env!("CARGO_MANIFEST_DIR"));
    let walk: Walk = ron::from_str(&std::fs::read_to_string(file).unwrap()).unwrap();
    let walls: Vec<_> = walk.walls.iter().map(|&(a, b)| Segment::new(a, b)).collect();
    let mut walker = Walker::new(&walls, walk.start.into(), walk.radius).unwrap();
    walker.rounds_to_f32 = walk.rounds_to_f32;
    walker.keep_speed_beyond = walk.keep_speed_beyond;
    for step in walk.steps {
        match step {
            Step::Move { by, times } => {
                for _ in 0..times {
                    assert_eq!(walker.step(by.into()), Ok(()), "{name}");
                }
            }
            Step::Resize(radius) => walker.resize(radius),
            Step::AddWall((a, b)) => walker.add_wall(Segment::new(a, b)),
        }
    }
    assert_eq!(walker.position, walk.end.into(), "{name}");
}

#[test]
fn an_arc_does_not_chase_a_tangent_face_far_from_the_origin() {
    keeps_its_promises("tangent-face");
}

#[test]
fn a_face_a_hair_ahead_of_an_arc_is_followed() {
    for number in 1..=5 {
        keeps_its_promises(&format!("face-ahead-of-arc-{number}"));
    }
}

#[test]
fn a_valley_shallower_than_the_slop_holds_the_body() {
    let valley = [wall(-100.0, 0.001, 0.0, 0.0), wall(0.0, 0.0, 100.0, 0.001)];
    let moved = slide(&valley, at(-1.0, 20.0), 15.0, at(0.0, -1e6)).unwrap();
    assert_eq!(moved.outcome, Outcome::Held);
    assert!(moved.position.distance(at(0.0, 15.0)) < 0.001, "{moved:?}");
    for number in 1..=3 {
        keeps_its_promises(&format!("shallow-valley-{number}"));
    }
}

#[test]
fn a_corner_with_a_sliver_in_it_names_a_wall_on_each_side() {
    keeps_its_promises("sliver-in-corner");
}

#[test]
fn a_corner_met_square_on_names_both_of_its_walls() {
    keeps_its_promises("square-corner");
}
