//! The map that a level came from: its picture, and what was made of it.

use bevy_egui::egui::{self, Button, Slider, Ui};
use level::Options;

use super::widgets::{heading, hint, warning};
use crate::app::document::{Document, Reading};
use crate::app::tools::map_art::{ArtLook, MapArt};

/// The rest are listed with the choice of walls, so that they do not push the tuning out of sight.
const MOST_WARNINGS: usize = 2;

/// Returns the options to read the file with, if the user has changed them.
pub fn show(
    ui: &mut Ui,
    document: &Document,
    map: &MapArt,
    look: &mut ArtLook,
    is_choosing_walls: &mut bool,
) -> Option<Options> {
    document.art()?;
    let Document { reading, options, .. } = document;
    let mut edited = options.clone();
    heading(ui, "Map");
    if !reading.levels.is_empty() {
        level_picker(ui, &reading.levels, &mut edited.level);
    }
    if reading.is_imported {
        wall_summary(ui, reading, is_choosing_walls);
    }
    picture_switches(ui, look);
    if !*is_choosing_walls {
        for text in reading.warnings.iter().take(MOST_WARNINGS) {
            warning(ui, text);
        }
    }
    // The first is in sight, since it is why the picture looks wrong.
    if let Some(note) = map.notes.first() {
        hint(ui, note);
    }
    let notes: Vec<_> = map.notes.iter().skip(1).chain(&reading.notes).collect();
    if !notes.is_empty() {
        let header =
            egui::CollapsingHeader::new(format!("Notes ({})", notes.len())).id_salt("notes");
        header.show_unindented(ui, |ui| {
            for note in notes {
                hint(ui, note);
            }
        });
    }
    ui.separator();
    (edited != *options).then_some(edited)
}

fn level_picker(ui: &mut Ui, names: &[String], chosen: &mut Option<String>) {
    const ALL: &str = "All levels";
    let current = chosen.as_deref().unwrap_or(ALL);
    let picker = egui::ComboBox::from_id_salt("part").width(ui.available_width()).truncate();
    picker.selected_text(current).show_ui(ui, |ui| {
        ui.selectable_value(chosen, None, ALL);
        for name in names {
            ui.selectable_value(chosen, Some(name.clone()), name);
        }
    });
}

fn wall_summary(ui: &mut Ui, reading: &Reading, is_choosing: &mut bool) {
    let solid = reading.layers.iter().filter(|layer| layer.is_solid);
    let names: Vec<_> = solid.map(|layer| layer.name.as_str()).take(20).collect();
    let text = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
    let button = Button::new(format!("Walls: {text}"))
        .right_text("Choose…")
        .selected(*is_choosing)
        .min_size(egui::vec2(ui.available_width(), 0.0))
        .truncate();
    *is_choosing ^= ui.add(button).clicked();
}

fn picture_switches(ui: &mut Ui, look: &mut ArtLook) {
    ui.horizontal(|ui| {
        ui.checkbox(&mut look.is_shown, "Picture");
        ui.add_enabled_ui(look.is_shown, |ui| {
            ui.weak("fade");
            ui.spacing_mut().slider_width = ui.available_width();
            ui.add(Slider::new(&mut look.fade, 0.0..=1.0).show_value(false));
        });
    });
    ui.checkbox(&mut look.has_marks, "Objects and names");
}
