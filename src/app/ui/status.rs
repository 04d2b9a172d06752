//! The bar along the bottom, which says why the last move went as it did.

use bevy_egui::egui::{self, Ui};
use collision::{DVec2, Shape};
use wallslide::inspector::explain::Explanation;
use wallslide::inspector::numbers::pair;
use wallslide::inspector::panels::explanation::sentence;

/// Room for two lines, so that the canvas keeps its size whatever is said.
const HEIGHT: f32 = 46.0;
const READOUT_WIDTH: f32 = 150.0;
/// A narrower bar has the sentence alone, and smaller.
const WIDTH_FOR_ALL: f32 = 800.0;

/// Returns the shape that the remedy gives, if its button is clicked.
pub fn show(
    ui: &mut Ui,
    player: DVec2,
    pointer: Option<DVec2>,
    explanation: &Explanation,
) -> Option<Shape> {
    let (mut area, _) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), HEIGHT), egui::Sense::hover());
    let is_wide = area.width() >= WIDTH_FOR_ALL;
    if is_wide {
        area.max.x -= READOUT_WIDTH;
        let readout =
            format!("Player  {}\nPointer  {}", pair(player), pointer.map(pair).unwrap_or_default());
        let (font, tint) = (egui::FontId::proportional(11.5), ui.visuals().weak_text_color());
        ui.painter().text(
            area.right_center() + egui::vec2(10.0, 0.0),
            egui::Align2::LEFT_CENTER,
            readout,
            font,
            tint,
        );
    }
    let words = area
        .shrink2(egui::vec2(6.0, 0.0))
        .with_min_y(area.min.y + if is_wide { 12.0 } else { 3.0 });
    sentence(
        &mut ui.new_child(egui::UiBuilder::new().max_rect(words)),
        explanation,
        if is_wide { 17.0 } else { 14.5 },
    )
}
