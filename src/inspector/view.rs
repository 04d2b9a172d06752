//! A rectangle of the window that shows part of a plane.

use bevy::prelude::*;
use collision::{Bounds, DVec2};

const LEAST_PIXEL: f64 = 1e-6;
const MOST_PIXEL: f64 = 1e6;

/// Maps a plane with y up to a rectangle of the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The point of the plane that is in the middle.
    pub centre: DVec2,
    /// The size of a pixel, in units.
    pub pixel: f64,
    /// The rectangle, in pixels from the window's top left.
    pub canvas: Rect,
}

impl Default for View {
    fn default() -> Self {
        Self { centre: DVec2::ZERO, pixel: 1.0, canvas: Rect::default() }
    }
}

impl View {
    /// The point of the plane at a pixel of the window.
    pub fn to_world(self, point: Vec2) -> DVec2 {
        self.centre + (point - self.canvas.center()).as_dvec2() * self.scale()
    }

    /// The pixel of the window that shows a point.
    pub fn to_screen(self, point: DVec2) -> Vec2 {
        self.canvas.center() + ((point - self.centre) / self.scale()).as_vec2()
    }

    /// The window's y points down.
    fn scale(self) -> DVec2 {
        DVec2::new(self.pixel, -self.pixel)
    }

    /// The part of the plane that is in view.
    pub fn bounds(self) -> Bounds {
        Bounds::spanning(self.to_world(self.canvas.min), self.to_world(self.canvas.max))
    }

    /// Drags the plane by so many pixels.
    pub fn pan(&mut self, pixels: Vec2) {
        self.centre = self.to_world(self.canvas.center() - pixels);
    }

    /// Magnifies by `factor`, keeping what is at `point` there.
    pub fn zoom(&mut self, factor: f64, point: Vec2) {
        let anchor = self.to_world(point);
        self.pixel = (self.pixel / factor).clamp(LEAST_PIXEL, MOST_PIXEL);
        self.centre += anchor - self.to_world(point);
    }

    /// Shows all of `bounds`, with a margin in pixels that takes at most half of the canvas.
    pub fn fit(&mut self, bounds: Bounds, margin: f32) {
        let size = self.canvas.size();
        let inner = (size - 2.0 * margin).max(size / 2.0).max(Vec2::ONE);
        self.centre = bounds.centre();
        self.pixel =
            (bounds.size() / inner.as_dvec2()).max_element().clamp(LEAST_PIXEL, MOST_PIXEL);
    }
}
