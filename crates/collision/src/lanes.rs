//! A vector as two lanes, for the verdict's sums, which the compiler pairs up badly by itself.

use glam::DVec2;
use wide::f64x2;

#[inline(always)]
pub fn lanes(vector: DVec2) -> f64x2 {
    vector.to_array().into()
}

/// With x and y exchanged, so that a product of lanes gives the terms of a cross product.
#[inline(always)]
pub fn swapped(vector: f64x2) -> f64x2 {
    let [x, y] = vector.to_array();
    [y, x].into()
}
