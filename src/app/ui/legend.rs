//! What each mark on the canvas means.

use bevy::prelude::*;
use bevy_egui::egui::{self, FontId, Ui};
use collision::{DVec2, Segment, Verdict};
use wallslide::gizmos::shapes::{arrow, dashes};
use wallslide::gizmos::{GizmoLayers, MarkKind};
use wallslide::inspector::paint::{Pen, colour, from_egui};

use crate::app::view::{View, palette};

const ROW_HEIGHT: f32 = 22.0;
/// Pixels before an entry's words, for its shape, and after them.
const SHAPE_WIDTH: f32 = 28.0;
const GAP: f32 = 6.0;

struct Entry {
    words: &'static str,
    /// In pixels, about the origin.
    shape: Vec<Segment>,
    tint: Color,
}

/// The commonest first, each with whether its gizmo is switched on.
fn entries(layers: &GizmoLayers) -> [(Entry, bool); 11] {
    let line = Segment::new([-9.0, 0.0], [9.0, 0.0]);
    let arrow = |words, tint| Entry { words, shape: arrow(line.a, line.b, 0.7).to_vec(), tint };
    let marker = |words, kind: MarkKind| Entry {
        words,
        shape: kind.shape(DVec2::ZERO, 0.9),
        tint: kind.colour(),
    };
    [
        (arrow("your move", palette::WANTED), layers.moves || layers.move_verdicts),
        (arrow("where you go", palette::ACHIEVED), layers.moves),
        (marker("would hit", MarkKind::Move(Verdict::Crossing)), layers.move_verdicts),
        (marker("would miss", MarkKind::Move(Verdict::Apart)), layers.move_verdicts),
        (marker("walls join", MarkKind::JOINT), layers.wall_verdicts),
        (marker("walls cross", MarkKind::Walls(Verdict::Crossing)), layers.wall_verdicts),
        (marker("walls overlap", MarkKind::Walls(Verdict::Overlapping)), layers.wall_verdicts),
        (arrow("the wall pushes back", palette::NORMAL), layers.normals),
        (marker("would just touch", MarkKind::Move(Verdict::Touching)), layers.move_verdicts),
        (marker("would run along", MarkKind::Move(Verdict::Overlapping)), layers.move_verdicts),
        (
            Entry {
                words: "nearest wall",
                shape: dashes(line, 0.7).collect(),
                tint: palette::CLOSEST,
            },
            layers.closest_point,
        ),
    ]
}

/// One row along the bottom of the canvas, of as many as fit. Only a switch changes it.
pub fn show(ui: &Ui, canvas: Rect, layers: &GizmoLayers) {
    const MOST: usize = 7;
    let mut corner = egui::pos2(canvas.min.x + 4.0, canvas.max.y - ROW_HEIGHT);
    for (entry, _) in entries(layers).into_iter().take(MOST).filter(|&(_, is_on)| is_on) {
        let Some(width) = paint(ui, corner, canvas.max.x, &entry) else { break };
        corner.x += width;
    }
}

/// Every entry, in a column.
pub fn list(ui: &mut Ui, layers: &GizmoLayers) {
    for (entry, _) in entries(layers) {
        let (row, _) = ui.allocate_exact_size(
            egui::vec2(ui.available_width(), ROW_HEIGHT - 6.0),
            egui::Sense::hover(),
        );
        paint(ui, row.min, row.max.x, &entry);
    }
}

/// Returns its width. It is left out if it would reach past `right`.
fn paint(ui: &Ui, corner: egui::Pos2, right: f32, entry: &Entry) -> Option<f32> {
    let text = ui.painter().layout_no_wrap(
        entry.words.to_owned(),
        FontId::proportional(12.0),
        colour(palette::QUIET),
    );
    let row = egui::Rect::from_min_size(
        corner,
        egui::vec2(SHAPE_WIDTH + text.size().x + GAP, ROW_HEIGHT),
    );
    if row.max.x > right {
        return None;
    }
    ui.painter().rect_filled(row, 0.0, colour(palette::CANVAS));
    ui.painter().galley(
        corner + egui::vec2(SHAPE_WIDTH, (ROW_HEIGHT - text.size().y) / 2.0),
        text,
        colour(palette::QUIET),
    );
    let pen = Pen::new(
        ui,
        View { canvas: from_egui(row.with_max_x(corner.x + SHAPE_WIDTH)), ..default() },
    );
    if entry.tint == palette::JOINT {
        pen.lines([Segment::new([-9.0, 0.0], [9.0, 0.0])], 2.0, palette::WALL);
    }
    pen.lines(entry.shape.iter().copied(), 1.8, entry.tint);
    Some(row.width())
}
