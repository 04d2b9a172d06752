//! The key help, made from the bindings themselves.

use bevy_egui::egui::{self, Context, RichText};

use crate::app::commands::Command;
use crate::app::editor::EditorCommand;
use crate::app::input::bindings::{BINDINGS, DASH, STEERING, key_name};

const POINTER: [(&str, &str); 6] = [
    ("Left drag", "Use the tool"),
    ("Right click", "Remove a wall"),
    ("Middle click", "Walk there"),
    ("Click a marker", "Open that pair in the lab"),
    ("Right or middle drag", "Pan"),
    ("Wheel", "Zoom at the pointer"),
];

pub fn show(context: &Context, is_open: &mut bool) {
    let window = egui::Window::new("Keys")
        .collapsible(false)
        .resizable(false)
        .default_size([610.0, 520.0])
        .anchor(egui::Align2::CENTER_CENTER, [0.0; 2]);
    window.open(is_open).show(context, |ui| {
        let rows = rows();
        let (left, right) = rows.split_at(rows.len().div_ceil(2));
        egui::ScrollArea::both().max_height(560.0).show(ui, |ui| {
            egui::Grid::new("keys").spacing([18.0, 3.0]).striped(true).show(ui, |ui| {
                for (row, first) in left.iter().enumerate() {
                    for (keys, does) in [first].into_iter().chain(right.get(row)) {
                        ui.label(RichText::new(keys).strong());
                        ui.label(does);
                    }
                    ui.end_row();
                }
            });
        });
    });
}

/// Each input, and what it does.
fn rows() -> Vec<(String, String)> {
    let mut rows = Vec::new();
    for set in [0, 1] {
        rows.push((STEERING.map(|way| key_name(way.keys[set])).join(" "), "Move".to_owned()));
    }
    rows.push((key_name(DASH), "Dash".to_owned()));
    rows.extend(POINTER.map(|(gesture, does)| (gesture.to_owned(), does.to_owned())));
    for binding in BINDINGS {
        let is_tool = matches!(binding.command, Command::Editor(EditorCommand::Use(_)));
        let suffix = if is_tool { " tool" } else { "" };
        rows.push((binding.keys.join(" or "), format!("{}{suffix}", binding.name)));
    }
    rows
}
