//! The nearest wall to a point, and the first on a line.

use glam::DVec2;

use crate::intersect::intersect_walls;
use crate::limits::{COORDINATE, Limit};
use crate::obstacle::{Body, Closest, GrownWall, Obstacle};
use crate::tolerance::SEARCH_MARGIN;
use crate::walls::is_behind_one_way;
use crate::{Bounds, Feature, Intersection, OutOfRange, Segment, Shape, Sweep, Walls, solid_at};

/// A wall found by [`nearest_wall`], [`cast_ray`] or [`cast_shape`].
///
/// A cast that starts inside a solid hits it at once. Its `segment` is then the starting point alone, and
/// its `normal` points back along the cast.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<Id = usize> {
    /// The wall's id in the [`Walls`].
    pub wall: Id,
    /// The wall itself.
    pub segment: Segment,
    /// How far away the wall is, or how far the cast got.
    pub distance: f64,
    /// The point of the wall that is nearest, or was hit.
    pub point: DVec2,
    /// The unit vector out of the wall at that point, on the side asked from.
    pub normal: DVec2,
    /// Whether the point is on the face or at an end.
    pub feature: Feature,
}

/// The wall nearest to `point`, if one is no further than `within`, which may be infinite.
pub fn nearest_wall<W: Walls + ?Sized>(
    walls: &W,
    point: DVec2,
    within: f64,
) -> Result<Option<Hit<W::Id>>, OutOfRange> {
    COORDINATE.check_point("a coordinate of the position", point)?;
    Limit::new(0.0, f64::INFINITY).check("the distance to search", within)?;
    let within = within.min(4.0 * COORDINATE.max);
    // Start small and widen, so that the cost follows the distance found and not `within`.
    let mut reach = within.min(4.0);
    loop {
        let mut nearest = Nearest::NONE;
        walls.near(Bounds::around(point, reach + SEARCH_MARGIN), |id, wall| {
            nearest.consider(wall, |wall| {
                let obstacle = Obstacle::new(id, wall, Body::new(0.0), point);
                Some(hit(id, wall, obstacle.closest(point), obstacle.distance()))
            });
        });
        match nearest.finish()? {
            Some(hit) if hit.distance <= reach => return Ok(Some(hit)),
            _ if reach == within => return Ok(None),
            Some(hit) => reach = hit.distance.min(within),
            None => reach = (4.0 * reach).min(within),
        }
    }
}

/// The first wall on the line from `from` to `from + by`. `None` means a clear line of sight.
///
/// Whether a wall is met is decided exactly, so a ray cannot slip between walls that share an end.
/// A one-way wall stops only a cast that starts on its left.
///
/// A ray is not stopped by a wall that it starts on and leaves, and a hit's point is never behind its
/// wall. So a reflected ray can be cast straight from that point.
#[doc(alias = "raycast")]
pub fn cast_ray<W: Walls + ?Sized>(
    walls: &W,
    from: DVec2,
    by: DVec2,
) -> Result<Option<Hit<W::Id>>, OutOfRange> {
    let sweep = checked_sweep(from, by, 0.0)?;
    let ray = Segment::new(from, from + by);
    let first = first_hit(walls, sweep, |id, wall| {
        let is_end = |point| point == wall.a || point == wall.b;
        let (point, is_at_end) = match intersect_walls(ray, wall.canonical()) {
            Intersection::Apart => return None,
            Intersection::Touching(point) if point == from => return None,
            Intersection::Touching(point) => (point, is_end(point)),
            Intersection::Crossing(point) => (point, false),
            Intersection::Overlapping(shared) => {
                let point = shared.closest_point(from);
                (point, is_end(point))
            }
        };
        let (normal, feature) = if is_at_end {
            (-sweep.direction, Feature::End)
        } else {
            (Obstacle::new(id, wall, Body::new(0.0), from).face_normal(), Feature::Face)
        };
        let distance = from.distance(point);
        Some(Hit { wall: id, segment: wall, distance, point, normal, feature })
    })?;
    Ok(first.map(|hit| Hit { point: point_in_front(walls, &hit, from), ..hit }))
}

/// A crossing point is rounded, and may land behind its wall or behind one that joins it. This steps
/// back along the ray, by a few units in the last place, until nothing is between the point and `from`.
fn point_in_front<W: Walls + ?Sized>(walls: &W, hit: &Hit<W::Id>, from: DVec2) -> DVec2 {
    let is_hidden = |point: DVec2| {
        let mut is_hidden = false;
        walls.near(Bounds::around(point, SEARCH_MARGIN), |id, wall| {
            is_hidden |= match intersect_walls(Segment::new(from, point), wall) {
                Intersection::Crossing(_) => !is_behind_one_way(walls, id, wall, from),
                Intersection::Touching(shared) => shared == point && id != hit.wall,
                Intersection::Apart | Intersection::Overlapping(_) => false,
            };
        });
        is_hidden
    };
    let mut point = hit.point;
    let mut step = f64::EPSILON * point.abs().max_element().max(hit.distance);
    while hit.feature == Feature::Face && is_hidden(point) {
        if step >= hit.distance {
            return from;
        }
        point = hit.point + (from - hit.point) * (step / hit.distance);
        step *= 2.0;
    }
    point
}

/// The first wall that stops a shape moving from `from` by `by`, without sliding.
///
/// As in a slide, a wall that the shape only grazes, runs along or leaves does not stop it.
#[doc(alias = "shape_cast")]
pub fn cast_shape<W: Walls + ?Sized>(
    walls: &W,
    from: DVec2,
    shape: impl Into<Shape>,
    by: DVec2,
) -> Result<Option<Hit<W::Id>>, OutOfRange> {
    let body = Body::of(shape.into().checked()?);
    let sweep = checked_sweep(from, by, body.outer_radius())?;
    first_hit(walls, sweep, |id, wall| {
        let distance =
            GrownWall::new(id, wall, body, from).stop_on_line(sweep.direction, sweep.length)?;
        let there = GrownWall::new(id, wall, body, from + sweep.direction * distance);
        Some(hit(id, wall, there.closest(), distance))
    })
}

/// [`cast_shape`], for a circle.
pub fn cast_circle<W: Walls + ?Sized>(
    walls: &W,
    from: DVec2,
    radius: f64,
    by: DVec2,
) -> Result<Option<Hit<W::Id>>, OutOfRange> {
    cast_shape(walls, from, radius, by)
}

fn checked_sweep(from: DVec2, by: DVec2, radius: f64) -> Result<Sweep, OutOfRange> {
    COORDINATE.check_point("a coordinate of the position", from)?;
    COORDINATE.check_point("a coordinate of the move", by)?;
    Ok(Sweep::padded(from, by, radius))
}

fn first_hit<W: Walls + ?Sized>(
    walls: &W,
    sweep: Sweep,
    test: impl Fn(W::Id, Segment) -> Option<Hit<W::Id>>,
) -> Result<Option<Hit<W::Id>>, OutOfRange> {
    let mut nearest = Nearest::NONE;
    walls.along(sweep, |id, wall| {
        if !is_behind_one_way(walls, id, wall, sweep.from) {
            nearest.consider(wall, |wall| test(id, wall));
        }
        nearest.hit.map_or(sweep.length, |hit| hit.distance)
    });
    let first = nearest.finish()?;
    if first.is_some_and(|hit| hit.distance <= SEARCH_MARGIN) {
        return Ok(first);
    }
    Ok(hit_from_inside(walls, sweep).or(first))
}

/// Tests a point just ahead, so that a cast from a solid's edge is stopped only if it heads inward.
fn hit_from_inside<W: Walls + ?Sized>(walls: &W, sweep: Sweep) -> Option<Hit<W::Id>> {
    let Sweep { from, direction, length, .. } = sweep;
    Some(Hit {
        wall: solid_at(walls, from + direction * length.min(SEARCH_MARGIN))?,
        segment: Segment::new(from, from),
        distance: 0.0,
        point: from,
        normal: -direction,
        feature: Feature::Face,
    })
}

fn hit<Id>(wall: Id, segment: Segment, closest: Closest, distance: f64) -> Hit<Id> {
    let Closest { point, normal, feature } = closest;
    Hit { wall, segment, distance, point, normal, feature }
}

/// The nearest hit so far, or the error of a wall past the limits.
struct Nearest<Id> {
    hit: Option<Hit<Id>>,
    error: Option<OutOfRange>,
}

impl<Id: Copy + Ord> Nearest<Id> {
    const NONE: Self = Self { hit: None, error: None };

    fn consider(&mut self, wall: Segment, test: impl FnOnce(Segment) -> Option<Hit<Id>>) {
        if let Err(error) = wall.checked() {
            self.error = Some(error);
        } else if let Some(hit) = test(wall)
            && self.hit.is_none_or(|nearest| comes_before(&hit, &nearest))
        {
            self.hit = Some(hit);
        }
    }

    fn finish(self) -> Result<Option<Hit<Id>>, OutOfRange> {
        self.error.map_or(Ok(self.hit), Err)
    }
}

/// Ties are broken by geometry, so that the order in which walls are stored does not matter.
fn comes_before<Id: Copy + Ord>(hit: &Hit<Id>, other: &Hit<Id>) -> bool {
    let by_distance = hit.distance.total_cmp(&other.distance);
    let by_geometry = || hit.segment.canonical().order(&other.segment.canonical());
    by_distance.then_with(by_geometry).then(hit.wall.cmp(&other.wall)).is_lt()
}
