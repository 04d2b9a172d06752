//! How deep a crowd is in itself.

use collision::DVec2;

/// Of any two circles, in radii.
pub fn worst_overlap(centres: &[DVec2], radius: f64) -> f64 {
    let mut sorted = centres.to_vec();
    sorted.sort_by(|p, q| p.x.total_cmp(&q.x));
    let mut nearest = 2.0 * radius;
    for (index, first) in sorted.iter().enumerate() {
        let is_near = |second: &&DVec2| second.x - first.x < 2.0 * radius;
        for second in sorted[index + 1..].iter().take_while(is_near) {
            nearest = nearest.min(first.distance(*second));
        }
    }
    2.0 - nearest / radius
}
