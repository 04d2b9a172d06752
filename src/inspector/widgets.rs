//! Small widgets that several panels use.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Button, DragValue, Slider, SliderClamping, Ui};
use collision::DVec2;
use collision::limits::Limit;

use super::numbers::tidy;
use super::paint::colour;
use crate::gizmos::palette;

/// A section's title.
pub fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(7.0);
    ui.heading(egui::RichText::new(title).strong());
}

/// Keeps what comes after in its place, however this content changes.
pub fn fixed_height<R>(ui: &mut Ui, height: f32, content: impl FnOnce(&mut Ui) -> R) {
    let (area, _) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), height), egui::Sense::hover());
    content(&mut ui.new_child(egui::UiBuilder::new().max_rect(area)));
}

/// A field for a number within a limit, after its name.
pub fn number(ui: &mut Ui, name: &str, value: &mut f64, limit: Limit, step: f64, unit: &str) {
    let mut edited = *value;
    ui.horizontal(|ui| {
        ui.label(name);
        if ui.add(field(&mut edited, step).suffix(unit)).changed() && edited.is_finite() {
            *value = edited.clamp(limit.min, limit.max);
        }
    });
}

/// Small text in the colour of a fault.
pub fn warning(ui: &mut Ui, text: &str) {
    ui.label(egui::RichText::new(text).small().color(colour(palette::FAULT)));
}

/// Small, quiet text.
pub fn hint(ui: &mut Ui, text: impl Into<String>) {
    ui.label(egui::RichText::new(text).small().weak());
}

/// A number with a slider for its usual range, a field for any value within its limit, and a reset.
pub struct Dial {
    name: &'static str,
    unit: &'static str,
    usual: RangeInclusive<f64>,
    limit: Limit,
    reset_to: f64,
}

impl Dial {
    /// The slider covers the `usual` range.
    pub fn new(
        name: &'static str,
        unit: &'static str,
        usual: RangeInclusive<f64>,
        limit: Limit,
        reset_to: f64,
    ) -> Self {
        Self { name, unit, usual, limit, reset_to }
    }

    /// Changes the value only when the user does.
    pub fn show(self, ui: &mut Ui, value: &mut f64) {
        // A copy, since egui rounds and clamps a value just by drawing it.
        let mut edited = *value;
        let mut is_changed = false;
        ui.horizontal(|ui| {
            ui.label(self.name);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let reset = ui.add_enabled(edited != self.reset_to, Button::new("⟲").frame(false));
                if reset
                    .on_hover_text(format!("Reset to {}{}", tidy(self.reset_to), self.unit))
                    .clicked()
                {
                    edited = self.reset_to;
                    is_changed = true;
                }
                is_changed |= ui
                    .add(field(&mut edited, self.usual.end() / 400.0).suffix(self.unit))
                    .changed();
            });
        });
        ui.add_space(-5.0);
        ui.spacing_mut().slider_width = ui.available_width();
        let is_wide = *self.usual.start() > 0.0;
        let slider = Slider::new(&mut edited, self.usual)
            .logarithmic(is_wide)
            .clamping(SliderClamping::Never)
            .show_value(false);
        is_changed |= ui.add(slider).changed();
        if is_changed && edited.is_finite() {
            *value = edited.clamp(self.limit.min, self.limit.max);
        }
    }
}

/// A number to drag or type. What is typed takes effect when it is complete.
pub fn field(value: &mut f64, step: f64) -> DragValue<'_> {
    DragValue::new(value).speed(step).update_while_editing(false).custom_formatter(|value, _| {
        let short = tidy(value);
        // Clicking in and out of a field must not round its value.
        if short.parse() == Ok(value) { short } else { value.to_string() }
    })
}

/// Fields for both coordinates.
pub fn point_fields(ui: &mut Ui, name: &str, point: &mut DVec2, step: f64) {
    let old = *point;
    ui.horizontal_wrapped(|ui| {
        ui.label(name);
        ui.add(field(&mut point.x, step).prefix("x "));
        ui.add(field(&mut point.y, step).prefix("y "));
    });
    if !point.is_finite() {
        *point = old;
    }
}
