//! Painting with egui in a plane's own coordinates, for what gizmos cannot do: text and shading.

use std::cell::RefCell;
use std::sync::Arc;

use bevy::color::ColorToPacked;
use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, FontId, Galley, Painter, Pos2, Stroke, Ui};
use collision::{DVec2, Segment};

use super::view::View;
use crate::gizmos::palette;

const LABEL_PADDING: egui::Vec2 = egui::vec2(4.0, 1.0);

/// One of Bevy's colours, as egui's.
pub fn colour(colour: Color) -> Color32 {
    let [red, green, blue, alpha] = colour.to_srgba().to_u8_array();
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// One of egui's positions, as Bevy's.
pub fn point(position: Pos2) -> Vec2 {
    Vec2::new(position.x, position.y)
}

/// One of egui's rectangles, as Bevy's.
pub fn from_egui(area: egui::Rect) -> Rect {
    Rect::from_corners(point(area.min), point(area.max))
}

/// Paints in the coordinates of a plane.
pub struct Pen {
    /// It is clipped to the view's rectangle.
    pub painter: Painter,
    /// What part of the plane it paints.
    pub view: View,
    labelled: RefCell<Vec<egui::Rect>>,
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
            labelled: default(),
        }
    }

    /// Where a point is on the screen.
    pub fn place(&self, point: DVec2) -> Pos2 {
        self.view.to_screen(point).to_array().into()
    }

    /// Lines, so many pixels wide.
    pub fn lines(&self, lines: impl IntoIterator<Item = Segment>, width: f32, tint: Color) {
        for line in lines {
            self.painter.line_segment(
                [self.place(line.a), self.place(line.b)],
                Stroke::new(width, colour(tint)),
            );
        }
    }

    /// A disc whose radius is in pixels.
    pub fn dot(&self, centre: DVec2, radius: f32, tint: Color) {
        self.painter.circle_filled(self.place(centre), radius, colour(tint));
    }

    /// A filled polygon.
    pub fn convex_polygon(&self, corners: impl Iterator<Item = DVec2>, tint: Color) {
        let corners = corners.map(|corner| self.place(corner)).collect();
        self.painter.add(egui::Shape::convex_polygon(corners, colour(tint), Stroke::NONE));
    }

    /// Text centred on a point, on a patch of the canvas's colour so that lines do not cut it. If it would cover an earlier
    /// label, it is moved down.
    pub fn label(&self, centre: DVec2, text: impl ToString, tint: Color) {
        const MOST_STEPS: u8 = 12;
        let text = self.lay_out(text, tint);
        let wanted = self.patch(centre, &text);
        let mut places =
            (0..MOST_STEPS).map(|step| wanted.translate(egui::vec2(0.0, 6.0 * f32::from(step))));
        let patch = places.find(|&patch| self.is_clear(patch)).unwrap_or(wanted);
        self.painter.rect_filled(patch, 3.0, colour(palette::CANVAS.with_alpha(0.8)));
        self.painter.galley(patch.min + LABEL_PADDING, text, colour(tint));
        self.labelled.borrow_mut().push(patch);
    }

    /// The same, but it is left out if it would cover one.
    pub fn label_if_clear(&self, centre: DVec2, text: &str, tint: Color) {
        if self.is_clear(self.patch(centre, &self.lay_out(text, tint))) {
            self.label(centre, text, tint);
        }
    }

    fn is_clear(&self, patch: egui::Rect) -> bool {
        self.labelled.borrow().iter().all(|other| !other.intersects(patch.shrink(1.0)))
    }

    fn lay_out(&self, text: impl ToString, tint: Color) -> Arc<Galley> {
        self.painter.layout_no_wrap(text.to_string(), FontId::proportional(13.0), colour(tint))
    }

    fn patch(&self, centre: DVec2, text: &Galley) -> egui::Rect {
        egui::Rect::from_center_size(self.place(centre), text.size()).expand2(LABEL_PADDING)
    }
}
