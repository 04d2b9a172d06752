//! Where a point of a wall lands.

use collision::{Bounds, DVec2, Walls};
use serde::{Deserialize, Serialize};

/// How near, in pixels, the pointer must be to catch a wall or an end.
pub const CATCH: f64 = 9.0;
const ANGLE_STEP: f64 = std::f64::consts::PI / 12.0;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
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
        (point / step).round() * step + 0.0
    }

    /// Where a point lands. `from` is the other end of the wall being drawn, if there is one.
    pub fn snap(&self, walls: &impl Walls, point: DVec2, from: Option<DVec2>, pixel: f64) -> DVec2 {
        if let Some(end) = nearest_end(walls, point, pixel).filter(|_| self.to_ends) {
            return end;
        }
        match from.filter(|&from| self.to_angles && from != point) {
            Some(from) => {
                let steps = ((point - from).to_angle() / ANGLE_STEP).round();
                let way = DVec2::from_angle(steps * ANGLE_STEP);
                // Level, upright and diagonal walls are exact, and step along the grid.
                let way = if steps % 3.0 == 0.0 { way.round() } else { way };
                from + way
                    * self.round(DVec2::X * (point - from).dot(way) / way.length_squared(), pixel).x
            }
            None => self.round(point, pixel),
        }
    }
}

/// The wall end within catching distance, if there is one.
pub fn nearest_end(walls: &impl Walls, point: DVec2, pixel: f64) -> Option<DVec2> {
    let mut best = (CATCH * pixel, None);
    walls.near(Bounds::around(point, best.0), |_, wall| {
        for end in [wall.a, wall.b] {
            if end.distance(point) < best.0 {
                best = (end.distance(point), Some(end));
            }
        }
    });
    best.1
}
