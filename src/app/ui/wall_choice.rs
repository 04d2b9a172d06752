//! Which layers, tiles and IntGrid values of an imported file are walls.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use bevy_egui::egui::collapsing_header::CollapsingState;
use bevy_egui::egui::{
    self, Button, ColorImage, Context, Image, TextureHandle, TextureOptions, Ui,
};
use collision::Layers;
use level::{Layer, LayerTile, Options};

use super::widgets::{heading, hint, warning};
use crate::app::document::Reading;
use crate::app::tools::map_art::ArtSummary;

/// Drawings can have thousands of named groups. The rest are reached with `--layer`.
const MOST_LAYERS: usize = 300;
/// A layer with more tiles than this shows their pictures alone.
const MOST_NAMED_TILES: usize = 12;
const SWATCH_SIDE: f32 = 26.0;

/// The tiles' pictures, each made when it is first shown.
#[derive(Default)]
pub struct Swatches {
    art: Weak<ArtSummary>,
    /// By the names of the layer and the tile.
    textures: HashMap<(String, String), Option<TextureHandle>>,
}

impl Swatches {
    pub fn take_from(&mut self, art: Option<&Arc<ArtSummary>>) {
        let art = art.map(Arc::downgrade).unwrap_or_default();
        if !art.ptr_eq(&self.art) {
            *self = Self { art, textures: HashMap::new() };
        }
    }

    fn image(&mut self, context: &Context, layer: &str, tile: &str) -> Option<Image<'static>> {
        let texture =
            self.textures.entry((layer.to_owned(), tile.to_owned())).or_insert_with_key(|names| {
                let art = self.art.upgrade()?;
                let raster = art.swatches.get(names)?;
                let size = raster.size.map(|side| side as usize);
                let image = ColorImage::from_rgba_unmultiplied(size, &raster.rgba);
                Some(context.load_texture(tile, image, TextureOptions::NEAREST))
            });
        Some(Image::new((texture.as_ref()?.id(), egui::Vec2::splat(SWATCH_SIDE))))
    }
}

/// Returns the options to read the file with, if the user has changed them.
pub fn show(
    ui: &mut Ui,
    reading: &Reading,
    options: &Options,
    swatches: &mut Swatches,
) -> Option<Options> {
    let mut edited = options.clone();
    heading(ui, "Which are walls?");
    for text in &reading.warnings {
        warning(ui, text);
    }
    hint(ui, "Tick the layers that block the player, or open one to pick among its tiles.");
    for layer in reading.layers.iter().take(MOST_LAYERS) {
        layer_row(ui, layer, &mut edited, swatches);
    }
    property_switches(ui, reading, &mut edited);
    let has_choices = !options.switches.is_empty()
        || !options.tile_switches.is_empty()
        || !options.properties.is_empty();
    if ui.add_enabled(has_choices, Button::new("Undo my choices")).clicked() {
        edited.switches.clear();
        edited.tile_switches.clear();
        edited.properties.clear();
    }
    ui.separator();
    (edited != *options).then_some(edited)
}

/// The properties that were doubtful, those that have been named, and a field for another.
fn property_switches(ui: &mut Ui, reading: &Reading, options: &mut Options) {
    hint(ui, "Or name a property that means solid:");
    for property in
        options.properties.clone().into_iter().chain(reading.doubtful_properties.clone())
    {
        let mut is_named = options.properties.contains(&property);
        if ui.checkbox(&mut is_named, &property).changed() {
            options.properties.retain(|other| *other != property);
            options.properties.extend(is_named.then_some(property));
        }
    }
    let id = ui.make_persistent_id("property");
    let mut typed: String = ui.data_mut(|data| data.get_temp(id)).unwrap_or_default();
    let field = ui.add(egui::TextEdit::singleline(&mut typed).hint_text("NAME, or NAME=VALUE"));
    if field.lost_focus() && !typed.trim().is_empty() {
        options.properties.push(std::mem::take(&mut typed).trim().to_owned());
    }
    ui.data_mut(|data| data.insert_temp(id, typed));
}

fn layer_row(ui: &mut Ui, layer: &Layer, options: &mut Options, swatches: &mut Swatches) {
    if layer.tiles.is_empty() {
        ui.horizontal(|ui| {
            ui.add_space(ui.spacing().indent);
            layer_switch(ui, layer, options);
        });
        return;
    }
    let id = ui.make_persistent_id(("tiles", &layer.name));
    CollapsingState::load_with_default_open(ui.ctx(), id, false)
        .show_header(ui, |ui| layer_switch(ui, layer, options))
        .body(|ui| tile_switches(ui, layer, options, swatches));
}

fn layer_switch(ui: &mut Ui, layer: &Layer, options: &mut Options) {
    let mut is_solid = layer.is_solid;
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        if layer.is_solid {
            collision_layer_picker(ui, &layer.name, options);
        }
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            if ui.checkbox(&mut is_solid, &layer.name).changed() {
                options.switches.insert(layer.name.clone(), is_solid);
                options.tile_switches.remove(&layer.name);
            }
        });
    });
}

fn tile_switches(ui: &mut Ui, layer: &Layer, options: &mut Options, swatches: &mut Swatches) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
        ui.spacing_mut().button_padding = egui::vec2(3.0, 3.0);
        for tile in &layer.tiles {
            let image = swatches.image(ui.ctx(), &layer.name, &tile.name);
            let button = match image {
                Some(image) if layer.tiles.len() > MOST_NAMED_TILES => Button::new(image),
                Some(image) => Button::new((image, tile.name.as_str())),
                None => Button::new(&tile.name),
            };
            if ui.add(button.selected(tile.is_solid)).on_hover_text(&tile.name).clicked() {
                flip_tile(options, layer, tile);
            }
        }
    });
}

fn flip_tile(options: &mut Options, layer: &Layer, tile: &LayerTile) {
    let switches = options.tile_switches.entry(layer.name.clone()).or_default();
    // A layer that is switched off would overrule the tile, so its tiles are switched off instead.
    if options.switches.get(&layer.name) == Some(&false) {
        options.switches.remove(&layer.name);
        switches.extend(layer.tiles.iter().map(|tile| (tile.name.clone(), false)));
    }
    switches.insert(tile.name.clone(), !tile.is_solid);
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
