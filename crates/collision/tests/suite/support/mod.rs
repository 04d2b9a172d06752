pub mod oracle;
pub mod outline;
pub mod room;
pub mod scene;
pub mod walk;
pub mod walker;

use collision::{DVec2, Segment};

pub fn wall(ax: f64, ay: f64, bx: f64, by: f64) -> Segment {
    Segment::new([ax, ay], [bx, by])
}

pub fn at(x: f64, y: f64) -> DVec2 {
    DVec2::new(x, y)
}

#[track_caller]
pub fn assert_near(got: DVec2, expected: DVec2) {
    assert!(got.distance(expected) < 1e-9, "{got} is not {expected}");
}
