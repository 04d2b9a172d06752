//! Which zones a body's path overlaps.

use bevy::prelude::*;
use collision::limits::RADIUS;
use collision::{Bounds, DVec2, Segment, Shape, cast_shape, fits};

use crate::sim::body::Path;
use crate::sim::outline::Outline;
use crate::sim::placement::Placement;

/// The share of its size that a body is tested with, so that it does not set off a zone through a
/// wall on the zone's border. The rest covers the chords that stand for its arcs.
const TESTED_SIZE: f64 = 0.998;

/// A zone that a move overlapped at some point.
pub struct Visit {
    pub zone: Entity,
    /// How far along the path that first was.
    distance: f64,
    pub ends_inside: bool,
}

/// Every zone, sorted so that a body tests only those in its own strip of the world.
pub struct Zones {
    by_left_edge: Vec<PlacedZone>,
    widest: f64,
}

impl Zones {
    pub fn new(mut zones: Vec<PlacedZone>) -> Self {
        zones.sort_by(|p, q| p.bounds.min.x.total_cmp(&q.bounds.min.x));
        let widest = zones.iter().map(|zone| zone.bounds.size().x).fold(0.0, f64::max);
        Self { by_left_edge: zones, widest }
    }

    /// In the order met.
    #[inline]
    pub fn visits(&self, path: &Path, shape: Shape) -> Vec<Visit> {
        let boxes = path.points().map(|point| shape.bounds(point));
        let Some(swept) = boxes.reduce(Bounds::union) else { return Vec::new() };
        let zones = &self.by_left_edge;
        let first = zones.partition_point(|zone| zone.bounds.min.x + self.widest < swept.min.x);
        let strip = zones[first..].iter().take_while(|zone| zone.bounds.min.x <= swept.max.x);

        let tested = shape.with_inner_radius((TESTED_SIZE * shape.inner_radius()).max(RADIUS.min));
        let near = strip.filter(|zone| zone.bounds.overlaps(swept));
        let mut visits: Vec<_> = near.filter_map(|zone| zone.visit(path, tested)).collect();
        visits.sort_by(|p, q| p.distance.total_cmp(&q.distance));
        visits
    }
}

/// A zone in world space.
pub struct PlacedZone {
    entity: Entity,
    sides: Vec<Segment>,
    is_closed: bool,
    bounds: Bounds,
}

impl PlacedZone {
    /// `None` if it is empty, or past the limits.
    pub fn new(entity: Entity, zone: &Outline, placement: Placement) -> Option<Self> {
        let sides = zone.segments().map(|side| placement.place(side).checked().ok());
        let sides: Vec<_> = sides.collect::<Option<_>>()?;
        let bounds = sides.iter().map(|side| side.bounds()).reduce(Bounds::union)?;
        Some(Self { entity, sides, is_closed: zone.is_closed(), bounds })
    }

    fn visit(&self, path: &Path, shape: Shape) -> Option<Visit> {
        let ends_inside = self.overlaps(path.points().last()?, shape);
        let distance = self.first_overlap(path, shape);
        // A path that ends just inside may have too little left for a cast to count it.
        let distance = distance.or(ends_inside.then_some(f64::INFINITY))?;
        Some(Visit { zone: self.entity, distance, ends_inside })
    }

    /// How far along the path the body first overlaps the zone.
    fn first_overlap(&self, path: &Path, shape: Shape) -> Option<f64> {
        let mut points = path.points();
        let mut from = points.next()?;
        if self.overlaps(from, shape) {
            return Some(0.0);
        }
        let mut distance = 0.0;
        for to in points {
            if let Ok(Some(hit)) = cast_shape(&self.sides, from, shape, to - from) {
                return Some(distance + hit.distance);
            }
            distance += from.distance(to);
            from = to;
        }
        None
    }

    fn overlaps(&self, centre: DVec2, shape: Shape) -> bool {
        fits(&self.sides, centre, shape) == Ok(false) || (self.is_closed && self.encloses(centre))
    }

    /// Whether a ray to the right crosses an odd number of sides.
    fn encloses(&self, point: DVec2) -> bool {
        let is_crossed = |&&Segment { a, b }: &&Segment| {
            let spans_ray = (a.y > point.y) != (b.y > point.y);
            spans_ray && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
        };
        self.sides.iter().filter(is_crossed).count() % 2 == 1
    }
}
