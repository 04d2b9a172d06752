//! Painting with egui in a plane's own coordinates, for what gizmos cannot do: text and shading.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, FontId, Galley, Painter, Pos2, Stroke, Ui};
use collision::{DVec2, Segment};

use super::theme::colour;
use crate::app::view::{View, palette};

const LABEL_PADDING: egui::Vec2 = egui::vec2(4.0, 1.0);

pub fn point(position: Pos2) -> Vec2 {
    Vec2::new(position.x, position.y)
}

pub fn from_egui(area: egui::Rect) -> Rect {
    Rect::from_corners(point(area.min), point(area.max))
}

pub struct Pen {
    pub painter: Painter,
    pub view: View,
}

impl Pen {
    /// A pen that keeps within the view's rectangle.
    pub fn new(ui: &Ui, view: View) -> Self {
        let corner = |corner: Vec2| egui::pos2(corner.x, corner.y);
        Self {
            painter: ui.painter_at(egui::Rect::from_min_max(
                corner(view.canvas.min),
                corner(view.canvas.max),
            )),
            view,
        }
    }

    pub fn place(&self, point: DVec2) -> Pos2 {
        self.view.to_screen(point).to_array().into()
    }

    pub fn lines(&self, lines: impl IntoIterator<Item = Segment>, width: f32, tint: Color) {
        for line in lines {
            self.painter.line_segment(
                [self.place(line.a), self.place(line.b)],
                Stroke::new(width, colour(tint)),
            );
        }
    }

    pub fn dot(&self, centre: DVec2, radius: f32, tint: Color) {
        self.painter.circle_filled(self.place(centre), radius, colour(tint));
    }

    pub fn convex_polygon(&self, corners: impl Iterator<Item = DVec2>, tint: Color) {
        let corners = corners.map(|corner| self.place(corner)).collect();
        self.painter.add(egui::Shape::convex_polygon(corners, colour(tint), Stroke::NONE));
    }

    /// Text centred on a point, on a patch of the canvas's colour so that lines do not cut it. Returns
    /// the patch.
    pub fn label(&self, centre: DVec2, text: impl ToString, tint: Color) -> egui::Rect {
        let text = self.lay_out(text, tint);
        let patch = self.patch(centre, &text);
        self.painter.rect_filled(patch, 3.0, colour(palette::CANVAS.with_alpha(0.8)));
        self.painter.galley(patch.min + LABEL_PADDING, text, colour(tint));
        patch
    }

    /// The patch that [`label`](Self::label) would cover.
    pub fn label_area(&self, centre: DVec2, text: &str) -> egui::Rect {
        self.patch(centre, &self.lay_out(text, Color::WHITE))
    }

    fn lay_out(&self, text: impl ToString, tint: Color) -> Arc<Galley> {
        self.painter.layout_no_wrap(text.to_string(), FontId::proportional(13.0), colour(tint))
    }

    fn patch(&self, centre: DVec2, text: &Galley) -> egui::Rect {
        egui::Rect::from_center_size(self.place(centre), text.size()).expand2(LABEL_PADDING)
    }
}
