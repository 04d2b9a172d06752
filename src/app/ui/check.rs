//! The level check: its plain answers, and then its findings.

use bevy_egui::egui::{self, RichText, Ui};
use collision::{Bounds, DVec2, Shape};
use level::Finding;
use wallslide::inspector::numbers::{gap_and_need, pair, size_of};
use wallslide::inspector::paint::colour;

use crate::app::tools::answers::Answer;
use crate::app::tools::level_check::{LevelCheck, Report};
use crate::app::view::palette;

const ROW_HEIGHT: f32 = 18.0;

/// Returns the place of whatever was clicked.
pub fn show(ui: &mut Ui, check: &LevelCheck, start: DVec2, shape: Shape) -> Option<Bounds> {
    let mut clicked = None;
    if check.answers.is_empty() {
        ui.label("Checking…");
    } else {
        for answer in &check.answers {
            if answer_button(ui, answer) {
                clicked = Some(answer.place.unwrap_or(shape.bounds(start)));
            }
        }
        if !check.has_failed {
            clicked = findings(ui, check, shape).or(clicked);
        }
    }
    clicked
}

fn answer_button(ui: &mut Ui, answer: &Answer) -> bool {
    let tint = if answer.is_fault { palette::FAULT } else { palette::GOAL };
    let text = RichText::new(&answer.text).color(colour(tint));
    let button = egui::Button::new(text)
        .right_text("")
        .wrap()
        .min_size(egui::vec2(ui.available_width(), 0.0));
    ui.add(button).clicked()
}

fn findings(ui: &mut Ui, report: &Report, shape: Shape) -> Option<Bounds> {
    let count = report.shut_gaps.len() + report.findings.len();
    let size = size_of(shape);
    ui.add_space(4.0);
    ui.label(match count {
        0 => format!("No tight gaps or other faults for a body {size}."),
        _ => format!("{count} found, for a body {size}."),
    });
    let mut clicked = None;
    let list = egui::ScrollArea::vertical().id_salt("findings").max_height(260.0);
    list.auto_shrink([false, true]).show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
        for (text, place) in rows.map(|row| describe_row(report, row, shape)) {
            let row = egui::Button::new(text)
                .right_text(RichText::new(pair(place.centre())).weak())
                .min_size(egui::vec2(ui.available_width(), ROW_HEIGHT))
                .truncate();
            if ui.add(row).clicked() {
                clicked = Some(place);
            }
        }
    });
    if !report.open_ends.is_empty() {
        ui.weak(format!("Open wall ends, marked with diamonds: {}", report.open_ends.len()));
    }
    clicked
}

fn describe_row(report: &Report, row: usize, shape: Shape) -> (String, Bounds) {
    let gap_of = |across| format!("Gap of {}", gap_and_need(across, shape)[0]);
    let Some(row) = row.checked_sub(report.shut_gaps.len()) else {
        let gap = report.shut_gaps[row];
        return (gap_of(gap) + " cuts off floor", gap.bounds());
    };
    let finding = &report.findings[row];
    let text = match finding {
        Finding::TightGap { across, .. } => gap_of(*across),
        Finding::StartInWall { .. } => "Start is in a wall".to_owned(),
        Finding::StartInSolid { .. } => "Start is in solid ground".to_owned(),
        Finding::CrossingWalls { .. } => "Walls cross".to_owned(),
        Finding::OverlappingWalls { .. } => "Walls overlap".to_owned(),
        other => other.kind().to_owned(),
    };
    (text, Bounds::around(finding.point(), 0.0))
}
