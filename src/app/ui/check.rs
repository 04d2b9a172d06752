//! The level check's findings. Clicking one goes there.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use level::Finding;

use super::widgets::heading;
use crate::app::numbers::pair;
use crate::app::numbers::tidy;
use crate::app::simulation::entities as stage;
use crate::app::tools::level_check::LevelCheck;
use crate::app::view::camera::View;

pub fn show(ui: &mut Ui, world: &mut World) {
    heading(ui, "Level check");
    let (survey, radius) = (world.resource::<LevelCheck>(), stage::tuning(world).radius);
    ui.label(match survey.findings.len() {
        0 if survey.is_busy() => "Checking…".to_owned(),
        0 => format!("No faults for a body {} wide.", tidy(2.0 * radius)),
        count => format!("{count} found, for a body {} wide.", tidy(2.0 * radius)),
    });
    let mut visited = None;
    egui::ScrollArea::vertical()
        .id_salt("findings")
        .max_height(260.0)
        .auto_shrink([false, true])
        .show_rows(ui, 18.0, survey.findings.len(), |ui, rows| {
            for finding in &survey.findings[rows] {
                let what = match finding {
                    Finding::TightGap { across, .. } => format!("Gap of {}", tidy(across.length())),
                    Finding::StartInWall { .. } => "Start is in a wall".to_owned(),
                    Finding::CrossingWalls { .. } => "Walls cross".to_owned(),
                    _ => "Walls overlap".to_owned(),
                };
                let row = egui::Button::new(what)
                    .right_text(egui::RichText::new(pair(finding.point())).weak());
                if ui.add(row.min_size(egui::vec2(ui.available_width(), 18.0)).truncate()).clicked()
                {
                    visited = Some(finding.point());
                }
            }
        });
    visited.into_iter().for_each(|point| world.resource_mut::<View>().visit(point, radius));
    ui.separator();
}
