//! The readout along the bottom.

use bevy_egui::egui::{self, Label, RichText, Ui};
use collision::DVec2;

use crate::app::numbers::pair;

use crate::sim::SlideReport;

pub fn show(ui: &mut Ui, position: DVec2, report: &SlideReport, explanation: &str) {
    ui.horizontal(|ui| {
        let readings = [
            ("Position", pair(position), 118.0),
            ("Speed kept", format!("{:.0}%", 100.0 * report.speed_kept()), 40.0),
            ("Contacts", report.contacts().len().to_string(), 22.0),
        ];
        for (name, value, width) in readings {
            ui.weak(name);
            ui.allocate_ui(egui::vec2(width, 18.0), |ui| {
                ui.set_min_width(width);
                ui.label(value);
            });
        }
        ui.separator();
        let sentence = match report.error {
            Some(error) => format!("Stopped: {error}. R returns to the start."),
            None => explanation.to_owned(),
        };
        ui.add(Label::new(RichText::new(sentence).strong()).truncate());
    });
}
