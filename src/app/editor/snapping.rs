//! Where a point of a wall lands.

use bevy::prelude::*;
use collision::{Bounds, DVec2, Segment, Walls, nearest_wall};

use super::geometry::{heading, point_along, project};
use super::shapes::direction;

/// How near, in pixels, the pointer must be to catch a wall or an end.
pub const CATCH: f64 = 9.0;
/// In degrees.
pub const ANGLE_STEP: f64 = 15.0;

#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Snapping {
    pub to_walls: bool,
    pub to_grid: bool,
    pub to_angles: bool,
    /// The grid's step in a level that has none of its own.
    pub usual_step: f64,
    /// Its step in the open level, if that has one or has tiles.
    pub map_step: Option<f64>,
}

impl Default for Snapping {
    fn default() -> Self {
        Self { to_walls: true, to_grid: false, to_angles: false, usual_step: 16.0, map_step: None }
    }
}

impl Snapping {
    pub fn grid_step(&self) -> f64 {
        self.map_step.unwrap_or(self.usual_step)
    }

    /// Rounds to the grid or, with that off, to about a pixel, so that files hold short numbers.
    pub fn round(&self, point: DVec2, pixel: f64) -> DVec2 {
        let step = if self.to_grid { self.grid_step() } else { pixel.log2().round().exp2() };
        let steps = (point / step).round();
        // Three tenths is 3 / 10 to the last digit, and not 3 * 0.1. Adding zero turns -0 into 0.
        (if step.recip().fract() == 0.0 { steps / step.recip() } else { steps * step }) + 0.0
    }

    /// Where a point lands: on an end, on a wall, at a round angle, or on the grid. `from` is the other
    /// end of the wall being drawn, if there is one.
    pub fn snap(&self, walls: &impl Walls, point: DVec2, from: Option<DVec2>, pixel: f64) -> DVec2 {
        let free = match from {
            Some(from) if self.to_angles && from != point => self.snap_angle(from, point, pixel),
            _ => self.round(point, pixel),
        };
        if !self.to_walls {
            return free;
        }
        let on_a_wall = || {
            let wall = nearest_wall(walls, point, CATCH * pixel).ok()??.segment;
            let aimed = from.and_then(|from| self.aimed_at(wall, from, free));
            Some(
                aimed
                    .filter(|aimed| aimed.distance(point) < 1.5 * CATCH * pixel)
                    .unwrap_or(project(wall, free)),
            )
        };
        nearest_end(walls, point, pixel).or_else(on_a_wall).unwrap_or(free)
    }

    /// Where a line meets a wall at the round angle that it has or, with none, squarely.
    fn aimed_at(&self, wall: Segment, from: DVec2, to: DVec2) -> Option<DVec2> {
        if !self.to_angles {
            return Some(project(wall, from)).filter(|&foot| foot != from);
        }
        let distance = (from - wall.a).perp_dot(to - from) / heading(wall).perp_dot(to - from);
        distance.is_finite().then(|| point_along(wall, distance))
    }

    fn snap_angle(&self, from: DVec2, point: DVec2, pixel: f64) -> DVec2 {
        let degrees = ((point - from).to_angle().to_degrees() / ANGLE_STEP).round() * ANGLE_STEP;
        let mut way = direction(degrees);
        // Diagonal walls are exact, and step along the grid.
        if degrees % 45.0 == 0.0 {
            way = way.round();
        }
        let distance = (point - from).dot(way) / way.length_squared();
        from + way * self.round(DVec2::X * distance, pixel).x
    }
}

/// The wall end within catching distance, if there is one.
pub fn nearest_end(walls: &impl Walls, point: DVec2, pixel: f64) -> Option<DVec2> {
    let mut nearest = None;
    let mut least_distance = CATCH * pixel;
    walls.near(Bounds::around(point, least_distance), |_, wall| {
        for end in [wall.a, wall.b] {
            if end.distance(point) < least_distance {
                nearest = Some(end);
                least_distance = end.distance(point);
            }
        }
    });
    nearest
}
