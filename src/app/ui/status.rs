//! The readout along the bottom.

use bevy_egui::egui::{self, Label, RichText, Ui};
use collision::DVec2;

use crate::app::numbers::pair;
use crate::app::tools::explain::Explained;

/// A narrower window leaves out what the sentence mostly says too.
const WIDTH_FOR_ALL: f32 = 1100.0;

pub fn show(ui: &mut Ui, player: DVec2, pointer: Option<DVec2>, explained: &Explained) {
    let report = &explained.report;
    let readings = [
        ("Player", pair(player), 92.0),
        ("Pointer", pointer.map(pair).unwrap_or_default(), 92.0),
        ("Speed kept", format!("{:.0}%", 100.0 * report.speed_kept()), 36.0),
        ("Contacts", report.contacts().len().to_string(), 16.0),
    ];
    let count = if ui.available_width() < WIDTH_FOR_ALL { 2 } else { readings.len() };
    ui.horizontal(|ui| {
        for (name, value, width) in readings.into_iter().take(count) {
            ui.weak(name);
            ui.allocate_ui(egui::vec2(width, 18.0), |ui| {
                ui.set_min_width(width);
                ui.label(value);
            });
        }
        ui.separator();
        if explained.is_past {
            ui.weak("Last move");
        }
        let sentence = match report.error {
            Some(error) => format!("Stopped: {error}. R returns to the start."),
            None => explained.sentence.clone(),
        };
        ui.add(Label::new(RichText::new(sentence).strong()).truncate());
    });
}
