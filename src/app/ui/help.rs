//! The key help, made from the bindings themselves.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText};

use super::preferences::Panels;
use crate::app::input::bindings::{BINDINGS, Command, DASH, STEERING, key_name};

const POINTER: [(&str, &str); 5] = [
    ("Left drag", "Use the tool"),
    ("Right click", "Remove a wall"),
    ("Click a marker", "Open that pair in the lab"),
    ("Right or middle drag", "Pan"),
    ("Wheel", "Zoom at the pointer"),
];

pub fn show(context: &egui::Context, world: &mut World) {
    let window = egui::Window::new("Keys")
        .collapsible(false)
        .resizable(false)
        .default_size([610.0, 520.0])
        .anchor(egui::Align2::CENTER_CENTER, [0.0; 2]);
    window.open(&mut world.resource_mut::<Panels>().help).show(context, |ui| {
        let steering = [0, 1].map(|set| STEERING.map(|(keys, _)| key_name(keys[set])).join(" "));
        let mut rows = vec![
            (steering[0].clone(), "Move".to_owned()),
            (steering[1].clone(), "Move".to_owned()),
            (key_name(DASH), "Dash".to_owned()),
        ];
        rows.extend(POINTER.map(|(gesture, does)| (gesture.to_owned(), does.to_owned())));
        rows.extend(BINDINGS.iter().map(|(command, keys, name)| {
            (
                keys.join(" or "),
                if matches!(command, Command::Use(_)) {
                    format!("{name} tool")
                } else {
                    (*name).to_owned()
                },
            )
        }));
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
