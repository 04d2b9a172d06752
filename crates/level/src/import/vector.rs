//! From the points and maps that paths are made of to those that walls are.

use collision::{DAffine2, DVec2};
use kurbo::{Affine, Point};

pub fn vector(point: Point) -> DVec2 {
    DVec2::new(point.x, point.y)
}

pub fn affine(map: Affine) -> DAffine2 {
    DAffine2::from_cols_array(&map.as_coeffs())
}
