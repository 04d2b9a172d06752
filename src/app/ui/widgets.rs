//! Small widgets that several panels use.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, DragValue, Panel, ScrollArea, Slider, SliderClamping, Ui};
use collision::DVec2;
use collision::limits::Limit;

use crate::app::numbers::tidy;

pub fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(7.0);
    ui.heading(egui::RichText::new(title).strong());
}

/// A number with a slider for its usual range, a field for any value within its limit, and a reset.
pub struct Dial {
    pub name: &'static str,
    pub unit: &'static str,
    pub usual: RangeInclusive<f64>,
    pub limit: Limit,
    pub reset_to: f64,
}

impl Dial {
    pub fn show(self, ui: &mut Ui, value: &mut f64) {
        // A copy, since egui rounds and clamps a value just by drawing it.
        let mut edited = *value;
        let mut is_changed = false;
        ui.horizontal(|ui| {
            ui.label(self.name);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let reset =
                    ui.add_enabled(edited != self.reset_to, egui::Button::new("⟲").frame(false));
                if reset
                    .on_hover_text(format!("Reset to {}{}", tidy(self.reset_to), self.unit))
                    .clicked()
                {
                    (edited, is_changed) = (self.reset_to, true);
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

/// Fields for both coordinates. Returns whether they changed.
pub fn point_fields(ui: &mut Ui, name: &str, point: &mut DVec2, step: f64) -> bool {
    let old = *point;
    ui.horizontal_wrapped(|ui| {
        ui.label(name);
        ui.add(field(&mut point.x, step).prefix("x "));
        ui.add(field(&mut point.y, step).prefix("y "));
    });
    if !point.is_finite() {
        *point = old;
    }
    *point != old
}

/// A window narrower than this has room for the canvas only.
pub const LEAST_WIDTH_FOR_PANELS: f32 = 480.0;

pub fn side_panel(ui: &mut Ui, panel: Panel, content: impl FnOnce(&mut Ui)) {
    panel
        .resizable(false)
        .show(ui, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, content));
}
