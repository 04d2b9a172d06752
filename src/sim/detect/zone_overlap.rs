//! Which zones a body's path overlaps.

use bevy::prelude::*;
use collision::hits::Trajectory;
use collision::limits::RADIUS;
use collision::{
    Bounds, DVec2, LayerFilter, OutOfRange, Segment, Shape, cast_ray, cast_shape, fits,
};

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
    pub fn visits(
        &self,
        body: Entity,
        path: &Trajectory,
        shape: Shape,
        layers: LayerFilter,
    ) -> Vec<Visit> {
        let swept = path.swept_bounds(shape);
        let zones = &self.by_left_edge;
        let first = zones.partition_point(|zone| zone.bounds.min.x + self.widest < swept.min.x);
        let strip = zones[first..].iter().take_while(|zone| zone.bounds.min.x <= swept.max.x);

        let tested = shape.with_inner_radius((TESTED_SIZE * shape.inner_radius()).max(RADIUS.min));
        let near = strip.filter(|zone| zone.bounds.overlaps(swept) && zone.senses(body, layers));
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
    /// Of all that it covered in the tick.
    bounds: Bounds,
    pub layers: LayerFilter,
    pub goes_by_centre: bool,
    /// The body that it hangs from, and that body's move.
    carrier: Option<(Entity, Trajectory)>,
}

impl PlacedZone {
    /// `None` if it is empty.
    pub fn new(
        entity: Entity,
        zone: &Outline,
        placement: Placement,
    ) -> Result<Option<Self>, OutOfRange> {
        let sides = zone.segments().map(|side| placement.place(side).checked());
        let sides: Vec<_> = sides.collect::<Result<_, _>>()?;
        let bounds = sides.iter().map(|side| side.bounds()).reduce(Bounds::union);
        let (layers, goes_by_centre, carrier) = default();
        let is_closed = zone.is_closed();
        Ok(bounds.map(|bounds| Self {
            entity,
            sides,
            is_closed,
            bounds,
            layers,
            goes_by_centre,
            carrier,
        }))
    }

    pub fn carry_along(&mut self, body: Entity, path: Trajectory) {
        let Bounds { min, max } = path.bounds();
        self.bounds = Bounds {
            min: self.bounds.min + (min - path.end()),
            max: self.bounds.max + (max - path.end()),
        };
        self.carrier = Some((body, path));
    }

    fn senses(&self, body: Entity, layers: LayerFilter) -> bool {
        self.layers.meets(layers)
            && self.carrier.as_ref().is_none_or(|(carrier, _)| *carrier != body)
    }

    fn visit(&self, path: &Trajectory, shape: Shape) -> Option<Visit> {
        let ends_inside = self.overlaps(path.end(), shape);
        let distance = match &self.carrier {
            Some((_, carried)) => self.first_overlap(seen_from(carried, path), shape),
            None => self.first_overlap(path.waypoints().map(|(_, point)| point), shape),
        };
        // A path that ends just inside may have too little left for a cast to count it.
        let distance = distance.or(ends_inside.then_some(f64::INFINITY))?;
        Some(Visit { zone: self.entity, distance, ends_inside })
    }

    /// How far along a path the body first overlaps the zone.
    fn first_overlap(&self, mut points: impl Iterator<Item = DVec2>, shape: Shape) -> Option<f64> {
        let mut from = points.next()?;
        if self.overlaps(from, shape) {
            return Some(0.0);
        }
        let mut distance = 0.0;
        for to in points {
            let hit = if self.goes_by_centre {
                cast_ray(&self.sides, from, to - from)
            } else {
                cast_shape(&self.sides, from, shape, to - from)
            };
            if let Ok(Some(hit)) = hit {
                return Some(distance + hit.distance);
            }
            distance += from.distance(to);
            from = to;
        }
        None
    }

    fn overlaps(&self, centre: DVec2, shape: Shape) -> bool {
        (!self.goes_by_centre && fits(&self.sides, centre, shape) == Ok(false))
            || (self.is_closed && self.encloses(centre))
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

/// The points of a path, as they would be if the carrier had stood all along where it ends.
fn seen_from(carrier: &Trajectory, path: &Trajectory) -> impl Iterator<Item = DVec2> {
    let mut times: Vec<_> =
        carrier.waypoints().chain(path.waypoints()).map(|(time, _)| time).collect();
    times.sort_by(f64::total_cmp);
    times.dedup();
    times.into_iter().map(|time| path.at(time) + (carrier.end() - carrier.at(time)))
}
