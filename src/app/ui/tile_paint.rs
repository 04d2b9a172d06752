//! The paint tool's options.

use bevy_egui::egui::Ui;
use collision::Tile;

use crate::app::editor::stroke::{PaintOptions, StrokeShape};

/// Returns the new options, if the user has changed them.
pub fn show(ui: &mut Ui, options: PaintOptions) -> Option<PaintOptions> {
    let mut edited = options;
    ui.horizontal(|ui| {
        ui.label("Paint");
        for (tile, name) in [(Tile::SOLID, "Solid"), (Tile::OPEN, "Open"), (Tile::WATER, "Water")] {
            ui.selectable_value(&mut edited.tile, tile, name);
        }
    });
    ui.horizontal(|ui| {
        ui.label("with a");
        for (shape, name) in [
            (StrokeShape::Brush, "Brush"),
            (StrokeShape::Rectangle, "Rectangle"),
            (StrokeShape::Fill, "Fill"),
        ] {
            ui.selectable_value(&mut edited.shape, shape, name);
        }
    });
    (edited != options).then_some(edited)
}
