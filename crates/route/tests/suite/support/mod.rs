pub mod game;
pub mod oracle;
pub mod rooms;
pub mod scene;

use collision::{DVec2, Segment, WallKind, WithKinds};
use route::Router;

pub fn point(x: f64, y: f64) -> DVec2 {
    DVec2::new(x, y)
}

pub fn walls(ends: &[[f64; 4]]) -> Vec<Segment> {
    ends.iter().map(|&[ax, ay, bx, by]| Segment::new([ax, ay], [bx, by])).collect()
}

/// A closed room, 800 by 600, round the origin, with these walls in it.
pub fn room_with(inside: &[[f64; 4]]) -> Vec<Segment> {
    let (x, y) = (400.0, 300.0);
    let mut all = walls(inside);
    all.extend(walls(&[[-x, -y, x, -y], [x, -y, x, y], [x, y, -x, y], [-x, y, -x, -y]]));
    all
}

/// That room, cut in two by a wall with a door in its middle.
pub fn room_with_door(width: f64) -> Vec<Segment> {
    room_with(&[[0.0, 0.5 * width, 0.0, 300.0], [0.0, -0.5 * width, 0.0, -300.0]])
}

pub fn router_with_ledges(level: &[Segment], ledges: &[[f64; 4]]) -> Router {
    let all = [&walls(ledges), level].concat();
    Router::new(&WithKinds::new(&all, &vec![WallKind::new(0, true); ledges.len()])).unwrap()
}
