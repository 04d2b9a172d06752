//! The level check's findings.

use bevy_egui::egui::{self, RichText, Ui};
use collision::DVec2;
use level::Finding;

use super::widgets::heading;
use crate::app::numbers::{pair, tidy};
use crate::app::tools::level_check::LevelCheck;

const ROW_HEIGHT: f32 = 18.0;

/// Returns the place of the finding that was clicked.
pub fn show(ui: &mut Ui, check: &LevelCheck, radius: f64) -> Option<DVec2> {
    heading(ui, "Level check");
    ui.label(match check.findings.len() {
        0 if check.is_busy() => "Checking…".to_owned(),
        0 => format!("No faults for a body {} wide.", tidy(2.0 * radius)),
        count => format!("{count} found, for a body {} wide.", tidy(2.0 * radius)),
    });
    let mut clicked = None;
    let list = egui::ScrollArea::vertical().id_salt("findings").max_height(260.0);
    list.auto_shrink([false, true]).show_rows(ui, ROW_HEIGHT, check.findings.len(), |ui, rows| {
        for finding in &check.findings[rows] {
            let row = egui::Button::new(describe(finding))
                .right_text(RichText::new(pair(finding.point())).weak())
                .min_size(egui::vec2(ui.available_width(), ROW_HEIGHT))
                .truncate();
            if ui.add(row).clicked() {
                clicked = Some(finding.point());
            }
        }
    });
    ui.separator();
    clicked
}

fn describe(finding: &Finding) -> String {
    match finding {
        Finding::TightGap { across, .. } => format!("Gap of {}", tidy(across.length())),
        Finding::StartInWall { .. } => "Start is in a wall".to_owned(),
        Finding::CrossingWalls { .. } => "Walls cross".to_owned(),
        Finding::OverlappingWalls { .. } => "Walls overlap".to_owned(),
        other => other.kind().to_owned(),
    }
}
