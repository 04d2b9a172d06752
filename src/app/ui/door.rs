//! The door tool's options.

use bevy_egui::egui::Ui;
use collision::limits::Limit;

use super::widgets::number;
use crate::app::editor::DoorOptions;
use crate::app::editor::presets::Preset;

const WIDTH: Limit = Limit::new(1e-3, 1e7);

/// Returns the new options, if the user has changed them.
pub fn show(ui: &mut Ui, options: DoorOptions, shown_width: f64, step: f64) -> Option<DoorOptions> {
    let mut edited = options;
    let mut width = shown_width;
    number(ui, "Door width", &mut width, WIDTH, step, " units");
    if width != shown_width {
        edited.width = Some(width);
    }
    ui.horizontal(|ui| {
        ui.selectable_value(&mut edited.leaf, None, "Open");
        for preset in [Preset::Swinging, Preset::Sliding] {
            let (name, hint) = preset.name_and_hint();
            ui.selectable_value(&mut edited.leaf, Some(preset), name).on_hover_text(hint);
        }
    });
    (edited != options).then_some(edited)
}
