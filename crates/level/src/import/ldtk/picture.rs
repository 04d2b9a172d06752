//! An LDtk project's own tiles, its levels' names, and its entities that are not walls.

use std::collections::HashMap;
use std::path::Path;

use collision::DVec2;
use kurbo::Affine;

use super::chosen::Chosen;
use super::model::{BackgroundPlace, Entity, EntityTile, Layer, Room};
use super::rooms::pick_rooms;
use super::{open_layers, parse_project};
use crate::files::extension;
use crate::import::beside;
use crate::import::drawing::Drawing;
use crate::import::picture::{self, Cut, ImageFile, Outline, Picture, WHITE, box_outline};
use crate::import::tile_choice::TileName;
use crate::sources::Sources;
use crate::{Error, Options};

pub fn picture(
    path: &Path,
    text: &str,
    options: &Options,
    sources: &mut Sources,
) -> Result<Picture, Error> {
    let drawing = &mut Drawing::new(options);
    let (definitions, worlds) = parse_project(text)?;
    let mut rooms = pick_rooms(worlds, options.level.as_deref(), drawing)?;
    let layers = open_layers(path, &mut rooms, sources)?;
    let chosen = Chosen::new(&definitions, &layers, options, drawing)?;
    let render_modes = definitions
        .entities
        .iter()
        .map(|entity| (&*entity.identifier, &*entity.tile_render_mode))
        .collect();
    let mut painter = Painter { project: path, chosen, render_modes, picture: Picture::default() };
    for (room, layers) in rooms.iter().zip(&layers) {
        painter.room(room)?;
        // They are listed from the top down.
        for layer in layers.iter().rev() {
            let origin = layer.origin(room);
            painter.cells(layer, origin)?;
            painter.tiles(layer, origin)?;
            layer
                .entity_instances
                .iter()
                .try_for_each(|entity| painter.entity(layer, entity, origin))?;
        }
    }
    Ok(painter.picture)
}

struct Painter<'a> {
    project: &'a Path,
    chosen: Chosen<'a>,
    /// How each kind of entity fits its tile to its box.
    render_modes: HashMap<&'a str, &'a str>,
    picture: Picture,
}

/// `None` if the layer is hidden.
fn opacity(layer: &Layer) -> Option<f64> {
    (layer.visible != Some(false)).then_some(layer.opacity.unwrap_or(1.0))
}

fn placed(corner: DVec2, scale: DVec2) -> Affine {
    Affine::new([scale.x, 0.0, 0.0, scale.y, corner.x, corner.y])
}

impl Painter<'_> {
    fn cut(&mut self, image: &str, corner: DVec2, size: DVec2) -> usize {
        let image = ImageFile { path: beside(self.project, image), clear: None };
        let cut = Cut::Area { corner: corner.as_uvec2().into(), size: size.as_uvec2().into() };
        self.picture.cut(image, cut, WHITE)
    }

    /// `None` if the tileset has no file, as with LDtk's own icons.
    fn cut_from_tileset(&mut self, uid: Option<i64>, corner: DVec2, size: DVec2) -> Option<usize> {
        let image = self.chosen.tileset(uid)?.rel_path.as_deref()?;
        Some(self.cut(image, corner, size))
    }

    fn add_swatch(&mut self, layer: &Layer, name: TileName, sprite: usize) {
        self.picture
            .swatches
            .entry(layer.name.clone())
            .or_default()
            .insert(name.to_string(), sprite);
    }

    /// Its name and its background.
    fn room(&mut self, room: &Room) -> Result<(), Error> {
        let size = room.frame().size();
        let points = box_outline(room.corner(), size);
        self.picture.levels.push(Outline { name: room.identifier.clone(), points });
        if let Some(colour) = picture::colour(&room.background) {
            self.picture.fill(colour, room.corner(), size, 1.0)?;
        }
        let (Some(image), Some(place)) = (&room.bg_rel_path, &room.background_place) else {
            return Ok(());
        };
        if room.background_mode == "Repeat" {
            self.picture.leave_out("the repeats of a background");
        }
        let BackgroundPlace { top_left_px, scale, crop_rect: [x, y, width, height] } = *place;
        let sprite = self.cut(image, DVec2::new(x, y), DVec2::new(width, height));
        self.picture.stamp(sprite, placed(room.corner() + top_left_px, scale), 1.0)
    }

    /// An IntGrid layer shows its values' colours, unless it has tiles to show.
    fn cells(&mut self, layer: &Layer, origin: DVec2) -> Result<(), Error> {
        let Some(definition) = self.chosen.definition(layer) else { return Ok(()) };
        let mut colours = HashMap::new();
        for (number, value) in definition.values() {
            let Some(colour) = picture::colour(&value.color) else { continue };
            let sprite = self.picture.plain(colour);
            self.add_swatch(layer, TileName { set: value.name(), number }, sprite);
            colours.insert(number, colour);
        }
        let Some(opacity) = opacity(layer).filter(|_| !self.has_tiles_to_show(layer)) else {
            return Ok(());
        };
        for (row, values) in layer.int_grid_csv.chunks(layer.columns.max(1)).enumerate() {
            let mut corner = origin + DVec2::new(0.0, row as f64 * layer.cell);
            for run in values.chunk_by(i64::eq) {
                let size = DVec2::new(run.len() as f64, 1.0) * layer.cell;
                if let Some(&colour) = colours.get(&run[0]) {
                    self.picture.fill(colour, corner, size, opacity)?;
                }
                corner.x += size.x;
            }
        }
        Ok(())
    }

    /// LDtk also takes Aseprite files, which are not read.
    fn has_tiles_to_show(&self, layer: &Layer) -> bool {
        let image =
            self.chosen.tileset(layer.tileset).and_then(|tileset| tileset.rel_path.as_deref());
        let is_aseprite = image.is_some_and(|image| extension(Path::new(image)).starts_with("ase"));
        !is_aseprite && layer.tiles().next().is_some()
    }

    fn tiles(&mut self, layer: &Layer, origin: DVec2) -> Result<(), Error> {
        let mut known = HashMap::new();
        for tile in layer.tiles() {
            let Some(source) = tile.src else { continue };
            let (corner, size) = self.chosen.tile_corner_and_size(layer, tile);
            let sprite = *known.entry(source.as_uvec2()).or_insert_with(|| {
                let sprite = self.cut_from_tileset(layer.tileset, source, DVec2::splat(size))?;
                self.add_swatch(layer, self.chosen.tile_name(layer, tile.t), sprite);
                Some(sprite)
            });
            let (Some(sprite), Some(opacity)) = (sprite, opacity(layer)) else { continue };
            let placement = placed(origin + corner + tile.flips() * size, 1.0 - 2.0 * tile.flips());
            self.picture.stamp(sprite, placement, opacity * tile.a.unwrap_or(1.0))?;
        }
        Ok(())
    }

    fn entity(&mut self, layer: &Layer, entity: &Entity, origin: DVec2) -> Result<(), Error> {
        let corner = origin + entity.corner();
        if !self.chosen.is_wall(layer, entity) {
            self.picture.mark(&entity.name, box_outline(corner, entity.size()));
        }
        let (Some(tile), Some(opacity)) = (&entity.tile, opacity(layer)) else { return Ok(()) };
        let EntityTile { tileset_uid, x, y, w, h } = *tile;
        let own = DVec2::new(w, h);
        let Some(sprite) = self.cut_from_tileset(Some(tileset_uid), DVec2::new(x, y), own) else {
            return Ok(());
        };
        let stretch = entity.size() / own;
        let scale = match self.render_modes.get(entity.name.as_str()).copied() {
            None | Some("" | "FitInside") => DVec2::splat(stretch.min_element()),
            Some("Stretch") => stretch,
            Some("FullSizeUncropped") => DVec2::ONE,
            Some(_) => {
                self.picture.leave_out("the cropping, repeating and slicing of entities' tiles");
                DVec2::splat(stretch.min_element())
            }
        };
        let corner = corner + entity.pivot * (entity.size() - own * scale);
        self.picture.stamp(sprite, placed(corner, scale), opacity)
    }
}
