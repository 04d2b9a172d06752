//! The points beside a one-way wall at which a way may turn on the spot.
//!
//! Such a wall blocks only a half of the ground that a two-sided one would, and that half has sharp corners. A way
//! round the wall turns at them. A way through it may have to turn on its line: at an end, or where another wall
//! leaves room. Once through, a body may keep as near as it is, and so squeeze along the front and round an end.

use std::collections::HashMap;

use collision::{DVec2, Feature, Segment, Shape, Walls, cast_shape};

use crate::tolerance::ONE_WAY_OFFSET;
use crate::walls::{WallStore, point_key, tidy};
use crate::way::unit;

/// A quarter turn round an end is made of this many straight lines. On an arc, a body would drift outward, and not be
/// let back to its way.
const LINES_PER_QUARTER: u32 = 8;

/// Those of each one-way wall, for one shape.
#[derive(Default)]
pub struct SharpCorners {
    of_wall: HashMap<[[u64; 2]; 2], Vec<DVec2>>,
    /// How many have ever been found.
    pub count: usize,
}

impl SharpCorners {
    /// Finds one wall's. They depend on the walls within two radii of it.
    pub fn update(&mut self, walls: &WallStore, wall: Segment, shape: Shape) -> &[DVec2] {
        let corners = self.of_wall.entry([wall.a, wall.b].map(point_key)).or_default();
        *corners = sharp_corners(walls, wall, shape);
        self.count += corners.len();
        corners
    }

    pub fn contains(&self, walls: &WallStore, point: DVec2, shape: Shape) -> bool {
        let mut is_found = false;
        walls.one_way.near(shape.scaled(1.01).bounds(point), |_, wall| {
            is_found |= self
                .of_wall
                .get(&[wall.a, wall.b].map(point_key))
                .is_some_and(|corners| corners.contains(&point));
        });
        is_found
    }
}

fn sharp_corners(walls: &WallStore, wall: Segment, shape: Shape) -> Vec<DVec2> {
    let along = (wall.b - wall.a).normalize_or_zero();
    let ledge = Ledge { wall, along, shape };
    // Another wall may leave room on the line itself, and none behind it.
    let choices = ledge.corners(ONE_WAY_OFFSET).into_iter().zip(ledge.corners(0.0));
    let mut corners: Vec<_> = choices
        .map(|(behind, on)| if walls.is_clear_at(behind, shape) { behind } else { on })
        .collect();

    let mut others = Vec::new();
    let area = wall.bounds().grown(2.0 * shape.outer_radius());
    walls.near(area, |_, other| others.push(other));
    walls.one_way.near(area, |_, other| others.extend((other != wall).then_some(other)));
    let is_open =
        |point: &DVec2| shape.grow_to(*point, wall).scale < 1.0 && walls.is_clear_at(*point, shape);
    let mut spirals = Vec::new();
    for way in [along, -along] {
        let stops: Vec<_> =
            others.iter().filter_map(|&other| ledge.stop(way, other)).filter(is_open).collect();
        let before_wall = stops.iter().filter(|&&stop| way.dot(wall.a - stop) > 0.0);
        let nearest = before_wall
            .max_by_key(|&&stop| (point_key(DVec2::splat(way.dot(stop))), point_key(stop)));
        spirals.extend(nearest.map(|&stop| ledge.round_from_line(stop)));
        corners.extend(stops);
    }
    // A wall behind may hold a body some way out in front.
    let crests = others
        .iter()
        .flat_map(|other| [other.a, other.b])
        .map(|end| end + shape.outline_point(along.perp()));
    let heights = crests.filter(is_open).map(|crest| along.perp_dot(crest - wall.a));
    if let Some(lowest) = heights.filter(|&height| height > 0.0).reduce(f64::min) {
        spirals.extend([-1.0, 1.0].map(|sense| ledge.round_from_front(lowest, sense)));
    }
    corners.extend(spirals.into_iter().flat_map(|spiral| spiral.into_iter().take_while(is_open)));
    corners.into_iter().map(tidy).filter(|&corner| walls.is_clear_at(corner, shape)).collect()
}

struct Ledge {
    wall: Segment,
    along: DVec2,
    shape: Shape,
}

impl Ledge {
    /// Outside and inside each end, this many radii behind the line.
    fn corners(&self, offset: f64) -> [DVec2; 4] {
        let Self { wall, along, shape } = *self;
        let behind = -along.perp() * offset;
        // The body just touches the end there, so that it gets round through an exact fit.
        let outward = |along: DVec2| (along + behind) / shape.scale_to_reach(along + behind);
        let inward = |along: DVec2| (behind - along * ONE_WAY_OFFSET) * shape.inner_radius();
        [
            wall.a + outward(-along),
            wall.b + outward(along),
            wall.a + inward(-along),
            wall.b + inward(along),
        ]
    }

    /// Where a body that comes from afar, just behind the line, is stopped by another wall.
    fn stop(&self, way: DVec2, other: Segment) -> Option<DVec2> {
        let origin = self.wall.a - self.along.perp() * ONE_WAY_OFFSET * self.shape.inner_radius();
        let [a, b] = [other.a, other.b].map(|end| way.dot(end - origin));
        let margin = 2.0 * self.shape.outer_radius();
        let from = origin + way * (a.min(b) - margin);
        let hit =
            cast_shape(&[other], from, self.shape, way * ((a - b).abs() + 2.0 * margin)).ok()??;
        Some(from + way * hit.distance)
    }

    /// From a point beyond one end, round to the front, and then round the other end.
    fn round_from_line(&self, point: DVec2) -> Vec<DVec2> {
        let touch = self.shape.grow_to(point, self.wall);
        if touch.feature == Feature::Face {
            return Vec::new();
        }
        let sense = if touch.point == self.wall.a { 1.0 } else { -1.0 };
        let mut corners = self.spiral(touch.point, point, -sense * self.along, sense);
        if let Some(&last) = corners.last() {
            let height =
                self.shape.grow_to(last, self.wall).scale * self.shape.extent(self.along.perp());
            corners.extend(self.round_from_front(height, sense));
        }
        corners
    }

    /// From just over this height in front, round the end `b` if `sense` is 1, and otherwise `a`.
    fn round_from_front(&self, height: f64, sense: f64) -> Vec<DVec2> {
        let end = if sense > 0.0 { self.wall.b } else { self.wall.a };
        let left = self.along.perp();
        let outline = self.shape.outline_point(left);
        let first = end + outline * ((1.0 + 0.1 * ONE_WAY_OFFSET) * height / outline.dot(left));
        [first]
            .into_iter()
            .chain(self.spiral(end, first, outline.normalize_or_zero(), sense))
            .collect()
    }

    /// Points round an end, from the one that is about in this direction, clockwise if `sense` is 1. The line to each
    /// comes no nearer to the end. They stop at the wall's face or its back, or where the body is clear of it.
    fn spiral(&self, end: DVec2, mut point: DVec2, mut direction: DVec2, sense: f64) -> Vec<DVec2> {
        let turn = unit(-sense * std::f64::consts::FRAC_PI_2 / f64::from(LINES_PER_QUARTER));
        let mut points = Vec::new();
        for _ in 0..2 * LINES_PER_QUARTER {
            direction = turn.rotate(direction);
            let outline = (point - end) / self.shape.scale_to_reach(point - end);
            let Some(normal) =
                self.shape.normal_at(outline).filter(|normal| normal.dot(direction) > 0.0)
            else {
                break;
            };
            point = end + direction * (normal.dot(point - end) / normal.dot(direction));
            let touch = self.shape.grow_to(point, self.wall);
            if touch.scale >= 1.0 {
                break;
            }
            points.push(point);
            if touch.feature == Feature::Face || !self.wall.has_on_left(point) {
                break;
            }
        }
        points
    }
}
