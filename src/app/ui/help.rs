//! The key help, made from the bindings themselves.

use bevy_egui::egui::{self, Context, RichText, Ui};

use super::widgets::heading;
use crate::app::input::bindings::{BINDINGS, DASH, STEERING, key_name};

const POINTER: [(&str, &str); 7] = [
    ("Left drag", "Use the tool"),
    ("Click, digits", "Type a length"),
    ("Double click", "Select a shape"),
    ("Right click", "Remove a wall"),
    ("Middle click", "Walk there"),
    ("Right drag", "Pan"),
    ("Wheel", "Zoom"),
];

/// The titles of the groups in each column.
const COLUMNS: [&[&str]; 3] =
    [&["Play", "Rewind", "Look"], &["Pointer", "Tools"], &["Edit", "File"]];

pub fn show(context: &Context, is_open: &mut bool) {
    let room = context.viewport_rect().size() - egui::vec2(30.0, 70.0);
    let window = egui::Window::new("Keys")
        .collapsible(false)
        .fixed_size(room.min(egui::vec2(780.0, 520.0)))
        .anchor(egui::Align2::CENTER_CENTER, [0.0; 2]);
    window.open(is_open).show(context, |ui| {
        egui::ScrollArea::both().show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 15.0;
            ui.spacing_mut().item_spacing = egui::vec2(24.0, 2.0);
            ui.horizontal_top(|ui| {
                for titles in COLUMNS {
                    ui.vertical(|ui| {
                        for title in titles {
                            group(ui, title);
                        }
                    });
                }
            });
        });
    });
}

fn group(ui: &mut Ui, title: &str) {
    heading(ui, title);
    egui::Grid::new(title).spacing([8.0, 1.0]).min_col_width(88.0).show(ui, |ui| {
        for (keys, does) in rows(title) {
            ui.label(RichText::new(keys).strong());
            ui.label(does);
            ui.end_row();
        }
    });
}

/// Each input of a group, and what it does.
fn rows(title: &str) -> Vec<(String, &'static str)> {
    let mut rows = match title {
        "Play" => {
            let letters = STEERING.map(|way| key_name(way.keys[0])).concat();
            vec![(format!("{letters}, arrows"), "Move"), (key_name(DASH), "Dash")]
        }
        "Pointer" => POINTER.map(|(gesture, does)| (gesture.to_owned(), does)).to_vec(),
        _ => Vec::new(),
    };
    for binding in
        BINDINGS.iter().filter(|(group, _)| *group == title).flat_map(|(_, bindings)| *bindings)
    {
        let mut keys = binding.usable_keys();
        let Some(first) = keys.next() else { continue };
        // A second key is named unless it is only a habit from elsewhere.
        let second = keys.next().filter(|key| key.len() <= 4);
        let named = second.map_or(first.to_owned(), |second| format!("{first}, {second}"));
        rows.push((named, binding.name));
    }
    rows
}
