//! The map that a level came from: its picture, and what was made of it.

use bevy_egui::egui::{self, Slider, Ui};
use level::Options;

use super::widgets::{hint, warning};
use crate::app::document::Document;
use crate::app::tools::map_art::{ArtLook, MapArt};

/// Returns the options to read the file with, if the user has changed them.
pub fn show(ui: &mut Ui, document: &Document, map: &MapArt, look: &mut ArtLook) -> Option<Options> {
    document.art()?;
    let Document { reading, options, .. } = document;
    let mut edited = options.clone();
    if !reading.levels.is_empty() {
        level_picker(ui, &reading.levels, &mut edited.level);
    }
    picture_switches(ui, look);
    // These say why the picture looks wrong.
    for note in &map.notes {
        warning(ui, note);
    }
    let notes = &reading.notes;
    if !notes.is_empty() {
        let header =
            egui::CollapsingHeader::new(format!("Notes ({})", notes.len())).id_salt("notes");
        header.show_unindented(ui, |ui| {
            for note in notes {
                hint(ui, note);
            }
        });
    }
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
