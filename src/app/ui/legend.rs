//! One row along the bottom of the canvas, with the same shapes as the gizmos.

use super::paint::Pen;
use super::theme::colour;
use crate::app::view::camera::View;
use crate::app::view::palette;
use crate::gizmos::GizmoLayers;
use crate::gizmos::shapes::{arrow, dashes, marker};
use bevy::prelude::*;
use bevy_egui::egui::{Align2, FontId, Ui};
use collision::{DVec2, Segment, Verdict};

pub fn show(ui: &Ui, canvas: Rect, layers: &GizmoLayers) {
    let verdicts = [Verdict::Crossing, Verdict::Touching, Verdict::Overlapping, Verdict::Apart];
    let (left, right) = (DVec2::NEG_X * 9.0, DVec2::X * 9.0);
    let markers = verdicts.map(|verdict| {
        let is_shown = layers.move_verdicts || (layers.wall_verdicts && verdict != Verdict::Apart);
        (is_shown, verdict.name(), marker(verdict, DVec2::ZERO, 5.5), palette::of_verdict(verdict))
    });
    let lines = [
        (layers.moves, "wanted", arrow(left, right, 0.7).to_vec(), palette::WANTED),
        (layers.moves, "achieved", arrow(left, right, 0.7).to_vec(), palette::ACHIEVED),
        (layers.normals, "normal", arrow(left, right, 0.7).to_vec(), palette::NORMAL),
        (
            layers.closest_point,
            "closest wall",
            dashes(Segment::new(left, right), 0.7).collect(),
            palette::CLOSEST,
        ),
    ];
    let strip = Rect::new(
        canvas.min.x,
        (canvas.max.y - 26.0).max(canvas.min.y),
        canvas.max.x,
        canvas.max.y,
    );
    let mut pen = Pen::new(ui, View { canvas: strip, ..default() });
    pen.painter.rect_filled(pen.painter.clip_rect(), 0.0, colour(palette::CANVAS));
    pen.view.centre.x = f64::from(strip.width()) / 2.0 - 20.0;
    for (_, name, shape, tint) in markers.into_iter().chain(lines).filter(|entry| entry.0) {
        pen.lines(shape, 1.8, tint);
        let text = pen.painter.text(
            pen.place(DVec2::X * 13.0),
            Align2::LEFT_CENTER,
            name,
            FontId::proportional(12.0),
            ui.visuals().text_color(),
        );
        pen.view.centre.x -= f64::from(text.width()) + 36.0;
    }
}
