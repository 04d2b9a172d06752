//! A box round some walls, turned to lie along them.

use collision::{Bounds, DVec2, Segment, Sweep};

/// Rounding error of a turned coordinate, as a share of the largest.
const ROUNDING_ERROR: f64 = 16.0 * f64::EPSILON;

pub struct Hull {
    /// The direction of the box's own x axis, as a unit vector.
    axis: DVec2,
    /// In the box's own coordinates.
    bounds: Bounds,
}

impl Hull {
    /// Lies along the line that fits the points best. `None` if there are none.
    pub fn of(points: impl Iterator<Item = DVec2> + Clone) -> Option<Self> {
        let mean = points.clone().sum::<DVec2>() / points.clone().count() as f64;
        // Doubling an offset's angle makes opposite ones agree, so that they can be summed.
        let doubled: DVec2 = points.clone().map(|point| (point - mean).rotate(point - mean)).sum();
        let axis = (doubled.normalize_or(DVec2::X) + DVec2::X).normalize_or(DVec2::Y);
        let bounds = Bounds::of_points(points.map(|point| turned(axis, point)))?;
        let margin = ROUNDING_ERROR * bounds.min.abs().max(bounds.max.abs()).max_element();
        Some(Self { axis, bounds: bounds.grown(margin) })
    }

    /// The least value of `(point - from) · direction` for any point of the box.
    fn least_along(&self, from: DVec2, direction: DVec2) -> f64 {
        let from = turned(self.axis, from);
        let direction = turned(self.axis, direction);
        ((self.bounds.min - from) * direction)
            .min((self.bounds.max - from) * direction)
            .element_sum()
    }

    /// False only if the sweep misses the box.
    pub fn may_meet(&self, sweep: Sweep) -> bool {
        let end = sweep.from + sweep.direction * sweep.length;
        let path = Segment::new(turned(self.axis, sweep.from), turned(self.axis, end));
        let aside = sweep.direction.perp();
        path.bounds().grown(sweep.radius).overlaps(self.bounds)
            && self.least_along(sweep.from, aside) <= sweep.radius
            && self.least_along(sweep.from, -aside) <= sweep.radius
    }
}

/// A vector, in coordinates whose x runs along `axis`.
fn turned(axis: DVec2, vector: DVec2) -> DVec2 {
    DVec2::new(axis.dot(vector), axis.perp_dot(vector))
}
