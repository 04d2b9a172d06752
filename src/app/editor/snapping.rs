//! Where a point of a wall lands.

use bevy::prelude::*;
use collision::{Bounds, DVec2, Walls};

/// How near, in pixels, the pointer must be to catch a wall or an end.
pub const CATCH: f64 = 9.0;
const ANGLE_STEP: f64 = std::f64::consts::PI / 12.0;

#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Snapping {
    pub to_ends: bool,
    pub to_grid: bool,
    pub to_angles: bool,
    /// The grid's step is two to this power.
    pub grid_power: i8,
}

impl Default for Snapping {
    fn default() -> Self {
        Self { to_ends: true, to_grid: false, to_angles: false, grid_power: 4 }
    }
}

impl Snapping {
    pub fn grid_step(&self) -> f64 {
        f64::from(self.grid_power).exp2()
    }

    /// Rounds to the grid or, with that off, to about a pixel, so that files hold short numbers.
    pub fn round(&self, point: DVec2, pixel: f64) -> DVec2 {
        let step = if self.to_grid { self.grid_step() } else { pixel.log2().round().exp2() };
        // Adding zero turns -0 into 0.
        (point / step).round() * step + 0.0
    }

    /// Where a point lands. `from` is the other end of the wall being drawn, if there is one.
    pub fn snap(&self, walls: &impl Walls, point: DVec2, from: Option<DVec2>, pixel: f64) -> DVec2 {
        if self.to_ends
            && let Some(end) = nearest_end(walls, point, pixel)
        {
            return end;
        }
        match from {
            Some(from) if self.to_angles && from != point => self.snap_angle(from, point, pixel),
            _ => self.round(point, pixel),
        }
    }

    fn snap_angle(&self, from: DVec2, point: DVec2, pixel: f64) -> DVec2 {
        let steps = ((point - from).to_angle() / ANGLE_STEP).round();
        let mut way = DVec2::from_angle(steps * ANGLE_STEP);
        // Level, upright and diagonal walls are exact, and step along the grid.
        if steps % 3.0 == 0.0 {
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
