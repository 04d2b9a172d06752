//! Small widgets that several panels use: the inspector's, and those that know of commands.

use bevy_egui::egui::{self, Button, Panel, ScrollArea, Ui};
pub use wallslide::inspector::widgets::*;

use crate::app::commands::Command;
use crate::app::input::bindings::key_and_name;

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

/// A button that names its command's key when hovered. Returns the command if it is clicked.
pub fn command_button(ui: &mut Ui, command: Command, label: &str) -> Option<Command> {
    add_with_key(ui, command, Button::new(label))
}

pub fn add_with_key(ui: &mut Ui, command: Command, button: Button) -> Option<Command> {
    let (key, name) = key_and_name(&command);
    let response = ui.add(button);
    let response =
        if key.is_empty() { response } else { response.on_hover_text(format!("{name}  ({key})")) };
    response.clicked().then_some(command)
}

/// A row of a menu, with the command's name and key.
pub fn menu_item(ui: &mut Ui, command: Command, is_enabled: bool) -> Option<Command> {
    let (key, name) = key_and_name(&command);
    ui.add_enabled(is_enabled, Button::new(name).shortcut_text(key)).clicked().then_some(command)
}

/// Whether the canvas would still have some width beside another side panel.
pub fn has_room_for_panel(ui: &Ui) -> bool {
    ui.available_width() > 480.0
}

pub fn side_panel<R>(ui: &mut Ui, panel: Panel, content: impl FnOnce(&mut Ui) -> R) -> R {
    let scrolled = |ui: &mut Ui| ScrollArea::vertical().auto_shrink(false).show(ui, content).inner;
    panel.resizable(false).show(ui, scrolled).inner
}
