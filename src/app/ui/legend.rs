//! One row along the bottom of the canvas, with the same shapes as the gizmos.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, FontId, Ui};
use collision::{DVec2, Segment, Verdict};

use super::paint::Pen;
use super::theme::colour;
use crate::app::view::{View, palette};
use crate::gizmos::GizmoLayers;
use crate::gizmos::shapes::{arrow, dashes, marker};

const HEIGHT: f32 = 26.0;

struct Entry {
    name: &'static str,
    /// In pixels, about the origin.
    shape: Vec<Segment>,
    tint: Color,
}

pub fn show(ui: &Ui, canvas: Rect, layers: &GizmoLayers) {
    let top = (canvas.max.y - HEIGHT).max(canvas.min.y);
    let strip = Rect::new(canvas.min.x, top, canvas.max.x, canvas.max.y);
    let mut pen = Pen::new(ui, View { canvas: strip, ..default() });
    pen.painter.rect_filled(pen.painter.clip_rect(), 0.0, colour(palette::CANVAS));
    // Each entry is drawn at the origin, and the view is moved on for the next.
    pen.view.centre.x = f64::from(strip.width()) / 2.0 - 20.0;
    for Entry { name, shape, tint } in entries(layers) {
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

/// One for each kind of gizmo that is switched on.
fn entries(layers: &GizmoLayers) -> Vec<Entry> {
    let mut entries = Vec::new();
    for verdict in [Verdict::Crossing, Verdict::Touching, Verdict::Overlapping, Verdict::Apart] {
        if layers.move_verdicts || (layers.wall_verdicts && verdict != Verdict::Apart) {
            let shape = marker(verdict, DVec2::ZERO, 5.5);
            entries.push(Entry { name: verdict.name(), shape, tint: palette::of_verdict(verdict) });
        }
    }
    let line = Segment::new([-9.0, 0.0], [9.0, 0.0]);
    let arrow = |name, tint| Entry { name, shape: arrow(line.a, line.b, 0.7).to_vec(), tint };
    if layers.moves {
        entries.push(arrow("wanted", palette::WANTED));
        entries.push(arrow("achieved", palette::ACHIEVED));
    }
    if layers.normals {
        entries.push(arrow("normal", palette::NORMAL));
    }
    if layers.closest_point {
        let shape = dashes(line, 0.7).collect();
        entries.push(Entry { name: "closest wall", shape, tint: palette::CLOSEST });
    }
    entries
}
