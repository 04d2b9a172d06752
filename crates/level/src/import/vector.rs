//! From the points that paths are made of to the vectors that walls are.

use collision::DVec2;
use kurbo::Point;

pub fn vector(point: Point) -> DVec2 {
    DVec2::new(point.x, point.y)
}
