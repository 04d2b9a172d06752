//! The intersection lab: two segments, and the straddle test worked in front of you.

mod drawing;
mod panel;
mod presets;
mod working;

use bevy::prelude::*;
use bevy_egui::egui::{Panel, Ui};
use collision::{Bounds, DVec2, Segment};

use self::presets::PRESETS;
use super::navigation::{Touch, navigate};
use super::widgets::{LEAST_WIDTH_FOR_PANELS, side_panel};
use crate::app::editor::Pointer;
use crate::app::editor::snapping::CATCH;
use crate::app::view::camera::View;

const NAMES: [&str; 4] = ["a", "b", "c", "d"];

#[derive(Resource)]
pub struct Lab {
    pub is_open: bool,
    /// a, b, c and d.
    points: [DVec2; 4],
    /// Which segment is the ground, if either is.
    ground: Option<usize>,
    is_normalised: bool,
    snaps: bool,
    view: View,
    is_fitted: bool,
    dragged: Option<usize>,
    /// Where the drag began, until the pointer has left there.
    pressed_at: Option<DVec2>,
}

impl Default for Lab {
    fn default() -> Self {
        let points = PRESETS[0].1.map(DVec2::from);
        Self {
            is_open: false,
            points,
            ground: None,
            is_normalised: false,
            snaps: true,
            view: default(),
            is_fitted: false,
            dragged: None,
            pressed_at: None,
        }
    }
}

impl Lab {
    pub fn open(&mut self, [ab, cd]: [Segment; 2]) {
        (self.is_open, self.points) = (true, [ab.a, ab.b, cd.a, cd.b]);
        self.refit();
    }

    pub fn refit(&mut self) {
        self.is_fitted = false;
    }

    pub fn next_view(&mut self) {
        self.ground = match self.ground {
            None => Some(0),
            Some(0) => Some(1),
            Some(_) => None,
        };
    }

    fn segments(&self) -> [Segment; 2] {
        [0, 2].map(|first| Segment::new(self.points[first], self.points[first + 1]))
    }

    fn grid_step(&self) -> f64 {
        (20.0 * self.view.pixel).log2().ceil().exp2()
    }

    /// Moves a point: onto another point, onto the other segment's line, or onto the grid.
    fn drag(&mut self, dragged: usize, pointer: Pointer) {
        let is_near = |place: &DVec2| place.distance(pointer.at) < CATCH * pointer.pixel;
        let on_grid = |step: f64| (pointer.at / step).round() * step + 0.0;
        let other = 1 - dragged / 2;
        let mut points = (0..4).filter(|&which| which != dragged).map(|which| self.points[which]);
        self.points[dragged] = if !self.snaps {
            on_grid(pointer.pixel.log2().floor().exp2())
        } else if let Some(point) = points.find(is_near) {
            point
        } else if let Some((line, point)) =
            working::onto_line(self.segments()[other], pointer.at, CATCH * pointer.pixel)
        {
            (self.points[2 * other], self.points[2 * other + 1]) = (line.a, line.b);
            point
        } else {
            on_grid(self.grid_step() / 2.0)
        };
    }
}

pub fn show(ui: &mut Ui, world: &mut World) {
    world.resource_scope(|world, mut lab: Mut<Lab>| {
        if ui.available_width() > LEAST_WIDTH_FOR_PANELS {
            side_panel(ui, Panel::left("lab").exact_size(340.0), |ui| panel::show(ui, &mut lab));
        }
        let canvas = lab.view.canvas;
        let (touches, hover) = navigate(ui, world, &mut lab.view);
        if !std::mem::replace(&mut lab.is_fitted, true) || lab.view.canvas != canvas {
            let [ab, cd] = lab.segments();
            let bounds: Bounds = ab.bounds().union(cd.bounds());
            lab.view
                .fit(bounds.grown(if bounds.size() == DVec2::ZERO { 100.0 } else { 0.0 }), 150.0);
        }
        for (touch, pointer) in touches
            .into_iter()
            .map(|(touch, pointer)| (Some(touch), pointer))
            .chain(hover.map(|pointer| (None, pointer)))
        {
            let distance = |which: usize| lab.points[which].distance(pointer.at);
            if let Some(Touch::Press) = touch {
                let nearest = (0..4).rev().min_by(|&p, &q| distance(p).total_cmp(&distance(q)));
                lab.dragged =
                    nearest.filter(|&which| distance(which) < 2.0 * CATCH * pointer.pixel);
                lab.pressed_at = Some(pointer.at);
            } else if let Some(dragged) = lab.dragged {
                // A click alone must not snap a point away from where it was typed.
                lab.pressed_at.take_if(|at| at.distance(pointer.at) > 2.0 * pointer.pixel);
                if lab.pressed_at.is_none() {
                    lab.drag(dragged, pointer);
                }
                lab.dragged = lab.dragged.filter(|_| touch.is_none());
            }
        }
        drawing::show(ui, &lab);
    });
}
