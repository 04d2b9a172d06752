//! Which layers of an imported file are walls.

use bevy_egui::egui::{self, RichText, Ui};
use collision::Layers;
use level::Options;

use super::theme::colour;
use super::widgets::hint;
use crate::app::document::Reading;
use crate::app::view::palette;

/// Drawings can have thousands of named groups. The rest are reached with `--layer`.
const MOST_LAYERS: usize = 300;

/// Returns the options to read the file with, if the user has changed them.
pub fn show(ui: &mut Ui, reading: &Reading, options: &Options) -> Option<Options> {
    if !reading.is_imported {
        return None;
    }
    let mut edited = options.clone();
    ui.separator();
    egui::CollapsingHeader::new("Layers that are walls").default_open(true).show(ui, |ui| {
        if !reading.levels.is_empty() {
            level_picker(ui, &reading.levels, &mut edited.level);
        }
        for layer in reading.layers.iter().take(MOST_LAYERS) {
            let mut is_solid = layer.is_solid;
            ui.horizontal(|ui| {
                if ui.checkbox(&mut is_solid, &layer.name).changed() {
                    edited.switches.insert(layer.name.clone(), is_solid);
                }
                if layer.is_solid {
                    collision_layer_picker(ui, &layer.name, &mut edited);
                }
            });
        }
        for note in &reading.notes {
            hint(ui, note);
        }
        for warning in &reading.warnings {
            ui.label(RichText::new(warning).small().color(colour(palette::ORANGE)));
        }
    });
    (edited != *options).then_some(edited)
}

fn collision_layer_picker(ui: &mut Ui, name: &str, options: &mut Options) {
    let current = options.collision_layers.get(name).copied().unwrap_or(0);
    let picker = egui::ComboBox::from_id_salt(("collision layer", name)).width(0.0);
    let picker = picker.selected_text(format!("layer {current}")).show_ui(ui, |ui| {
        for layer in Layers(u32::MAX).iter() {
            if ui.selectable_label(layer == current, layer.to_string()).clicked() {
                options.collision_layers.insert(name.to_owned(), layer);
            }
        }
    });
    picker.response.on_hover_text("The collision layer of its walls, which a body may ignore");
}

fn level_picker(ui: &mut Ui, names: &[String], chosen: &mut Option<String>) {
    const ALL: &str = "All levels";
    let current = chosen.as_deref().unwrap_or(ALL);
    egui::ComboBox::from_id_salt("part").truncate().selected_text(current).show_ui(ui, |ui| {
        ui.selectable_value(chosen, None, ALL);
        for name in names {
            ui.selectable_value(chosen, Some(name.clone()), name);
        }
    });
}
