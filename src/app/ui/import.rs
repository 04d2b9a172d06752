//! Which layers of an imported file are walls.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};

use super::files::{self, PendingFileAction};
use super::theme::colour;
use crate::app::document::Document;
use crate::app::view::palette;

/// Drawings can have thousands of named groups. The rest are reached with `--layer`.
const MOST_LAYERS: usize = 300;

pub fn show(ui: &mut Ui, world: &mut World) {
    let document = world.resource::<Document>();
    if !document.loaded.is_imported {
        return;
    }
    let (loaded, mut options) = (&document.loaded, document.options.clone());
    ui.separator();
    egui::CollapsingHeader::new("Layers that are walls").default_open(true).show(ui, |ui| {
        if !loaded.levels.is_empty() {
            const ALL: &str = "All levels";
            egui::ComboBox::from_id_salt("part")
                .truncate()
                .selected_text(options.level.as_deref().unwrap_or(ALL))
                .show_ui(ui, |ui| {
                    ui.selectable_value(&mut options.level, None, ALL);
                    loaded.levels.iter().for_each(|name| {
                        _ = ui.selectable_value(&mut options.level, Some(name.clone()), name)
                    });
                });
        }
        for layer in loaded.layers.iter().take(MOST_LAYERS) {
            let mut is_solid = layer.is_solid;
            if ui.checkbox(&mut is_solid, &layer.name).changed() {
                options.switches.insert(layer.name.clone(), is_solid);
            }
        }
        loaded.notes.iter().for_each(|note| _ = ui.label(RichText::new(note).small().weak()));
        loaded.warnings.iter().for_each(|warning| {
            _ = ui.label(RichText::new(warning).small().color(colour(palette::ORANGE)))
        });
    });
    if options != document.options {
        files::begin(world, PendingFileAction::Reload(options));
    }
}
