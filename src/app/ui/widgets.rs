//! Small widgets that several panels use.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Button, DragValue, Panel, ScrollArea, Slider, SliderClamping, Ui};
use collision::DVec2;
use collision::limits::Limit;

use super::theme::colour;
use crate::app::commands::Command;
use crate::app::input::bindings::key_and_name;
use crate::app::numbers::tidy;
use crate::app::view::palette;

pub fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(7.0);
    ui.heading(egui::RichText::new(title).strong());
}

/// A heading with a button that closes its panel.
pub fn closable_heading(ui: &mut Ui, title: &str, is_open: &mut bool) {
    ui.add_space(7.0);
    egui::Sides::new().show(
        ui,
        |ui| ui.heading(egui::RichText::new(title).strong()),
        |ui| *is_open &= !ui.button("Close").clicked(),
    );
}

/// Keeps what comes after in its place, however this content changes.
pub fn fixed_height<R>(ui: &mut Ui, height: f32, content: impl FnOnce(&mut Ui) -> R) {
    let (area, _) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), height), egui::Sense::hover());
    content(&mut ui.new_child(egui::UiBuilder::new().max_rect(area)));
}

/// A box that floats over the canvas, with this point of it at this place.
pub fn card<R>(
    ui: &Ui,
    name: &str,
    pivot: egui::Align2,
    place: egui::Pos2,
    content: impl FnOnce(&mut Ui) -> R,
) -> R {
    let area = egui::Area::new(egui::Id::new(name)).pivot(pivot).fixed_pos(place);
    area.show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style()).inner_margin(9.0).show(ui, content).inner
    })
    .inner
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

pub fn warning(ui: &mut Ui, text: &str) {
    ui.label(egui::RichText::new(text).small().color(colour(palette::ORANGE)));
}

/// Small, quiet text.
pub fn hint(ui: &mut Ui, text: impl Into<String>) {
    ui.label(egui::RichText::new(text).small().weak());
}

/// A button that names its command's key when hovered. Returns the command if it is clicked.
pub fn command_button(ui: &mut Ui, command: Command, label: &str) -> Option<Command> {
    add_with_key(ui, command, Button::new(label))
}

/// The same, for a command that turns something on or off.
pub fn command_toggle(ui: &mut Ui, command: Command, label: &str, is_on: bool) -> Option<Command> {
    add_with_key(ui, command, Button::selectable(is_on, label))
}

pub fn add_with_key(ui: &mut Ui, command: Command, button: Button) -> Option<Command> {
    let (key, name) = key_and_name(&command);
    ui.add(button).on_hover_text(format!("{name}  ({key})")).clicked().then_some(command)
}

/// A row of a menu, with the command's name and key.
pub fn menu_item(ui: &mut Ui, command: Command, is_enabled: bool) -> Option<Command> {
    let (key, name) = key_and_name(&command);
    ui.add_enabled(is_enabled, Button::new(name).shortcut_text(key)).clicked().then_some(command)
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
    pub fn new(
        name: &'static str,
        unit: &'static str,
        usual: RangeInclusive<f64>,
        limit: Limit,
        reset_to: f64,
    ) -> Self {
        Self { name, unit, usual, limit, reset_to }
    }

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

/// Whether the canvas would still have some width beside another side panel.
pub fn has_room_for_panel(ui: &Ui) -> bool {
    ui.available_width() > 480.0
}

pub fn side_panel<R>(ui: &mut Ui, panel: Panel, content: impl FnOnce(&mut Ui) -> R) -> R {
    let scrolled = |ui: &mut Ui| ScrollArea::vertical().auto_shrink(false).show(ui, content).inner;
    panel.resizable(false).show(ui, scrolled).inner
}
