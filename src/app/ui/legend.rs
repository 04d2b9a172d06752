//! What each mark on the canvas means, for the marks that are there now.

use bevy::prelude::*;
use bevy_egui::egui::{self, FontId, Ui};
use collision::{DVec2, Segment, Verdict};
use wallslide::SlideReport;
use wallslide::gizmos::shapes::{arrow, dashes};
use wallslide::gizmos::{GizmoLayers, MarkKind, ShownVerdicts};

use super::paint::Pen;
use super::theme::colour;
use crate::app::view::{View, palette};

const ROW_HEIGHT: f32 = 22.0;
/// Pixels before an entry's words, for its shape, and after them.
const SHAPE_WIDTH: f32 = 30.0;
const GAP: f32 = 10.0;
/// An entry stays this many seconds after its mark has gone, so that it can be read.
const LINGER: f64 = 4.0;

const OF_WALLS: [(MarkKind, &str); 3] = [
    (MarkKind::JOINT, "walls join"),
    (MarkKind::Walls(Verdict::Crossing), "walls cross"),
    (MarkKind::Walls(Verdict::Overlapping), "walls overlap"),
];
const OF_THE_MOVE: [(MarkKind, &str); 4] = [
    (MarkKind::Move(Verdict::Crossing), "it would hit here"),
    (MarkKind::Move(Verdict::Touching), "it just touches"),
    (MarkKind::Move(Verdict::Overlapping), "it runs along a wall"),
    (MarkKind::Move(Verdict::Apart), "it misses this wall"),
];

pub struct Entry {
    words: &'static str,
    /// In pixels, about the origin.
    shape: Vec<Segment>,
    tint: Color,
    is_on_canvas: bool,
}

/// Every entry that there can be, in order.
pub fn entries(layers: &GizmoLayers, verdicts: &ShownVerdicts, slide: &SlideReport) -> Vec<Entry> {
    let line = Segment::new([-9.0, 0.0], [9.0, 0.0]);
    let arrow = |words, tint, is_on_canvas| Entry {
        words,
        shape: arrow(line.a, line.b, 0.7).to_vec(),
        tint,
        is_on_canvas,
    };
    let has_contact = !slide.contacts().is_empty();
    let marker = |(kind, words): (MarkKind, _)| Entry {
        words,
        shape: kind.shape(DVec2::ZERO, 0.9),
        tint: kind.colour(),
        is_on_canvas: verdicts.has(kind),
    };
    let mut entries = Vec::from(OF_WALLS.map(marker));
    let shape = dashes(line, 0.7).collect();
    entries.push(Entry {
        words: "nearest wall",
        shape,
        tint: palette::CLOSEST,
        is_on_canvas: layers.closest_point,
    });
    entries.push(arrow("your move", palette::WANTED, layers.moves || layers.move_verdicts));
    entries.extend(OF_THE_MOVE.map(marker));
    entries.push(arrow("where you go", palette::ACHIEVED, layers.moves && has_contact));
    entries.push(arrow("the wall pushes back", palette::NORMAL, layers.normals && has_contact));
    entries
}

/// In rows up from the canvas's bottom left corner.
pub fn show(ui: &Ui, canvas: Rect, entries: Vec<Entry>) {
    let mut pen = Pen::new(ui, View { canvas, ..default() });
    let now = ui.input(|input| input.time);
    let mut corner = egui::pos2(canvas.min.x, canvas.max.y - ROW_HEIGHT);
    for Entry { words, shape, tint, is_on_canvas } in entries {
        let last_seen = ui.data_mut(|data| {
            let last_seen =
                data.get_temp_mut_or(egui::Id::new(("legend", words)), f64::NEG_INFINITY);
            *last_seen = if is_on_canvas { now } else { *last_seen };
            *last_seen
        });
        if now - last_seen > LINGER {
            continue;
        }
        let font = FontId::proportional(12.0);
        let text = pen.painter.layout_no_wrap(words.to_owned(), font, ui.visuals().text_color());
        let size = egui::vec2(SHAPE_WIDTH + text.size().x + GAP, ROW_HEIGHT);
        if corner.x + size.x > canvas.max.x {
            corner = egui::pos2(canvas.min.x, corner.y - ROW_HEIGHT);
        }
        let row = egui::Rect::from_min_size(corner, size);
        pen.painter.rect_filled(row, 0.0, colour(palette::CANVAS));
        let inset = egui::vec2(SHAPE_WIDTH, (ROW_HEIGHT - text.size().y) / 2.0);
        pen.painter.galley(corner + inset, text, colour(tint));
        // The view is moved so that its origin is where the shape goes.
        pen.view.centre -=
            pen.view.to_world(Vec2::new(corner.x + 16.0, corner.y + ROW_HEIGHT / 2.0));
        if tint == palette::JOINT {
            pen.lines([Segment::new([-9.0, 0.0], [9.0, 0.0])], 2.0, palette::WALL);
        }
        pen.lines(shape, 1.8, tint);
        corner.x += size.x;
    }
}
