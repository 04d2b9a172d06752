//! LDtk projects.

mod model;
mod rooms;
mod values;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use collision::{Bounds, DVec2};
use kurbo::Affine;

use self::model::{
    Definitions, Entity, Layer, LayerDefinition, Project, Room, Tile, Tileset, World,
};
use self::rooms::{each_alone, pick_rooms};
use super::drawing::Drawing;
use super::layers::{self, Evidence, Found, Guess, Take};
use super::{beside, json, words};
use crate::sources::{self, Sources};
use crate::{Error, ErrorKind, Options};

pub fn draw(
    path: &Path,
    text: &str,
    options: &Options,
    sources: &mut Sources,
    drawing: &mut Drawing,
) -> Result<(), Error> {
    let (definitions, worlds) = parse_project(text)?;
    let rooms = pick_rooms(worlds, options.level.as_deref(), drawing)?;
    draw_rooms(path, &definitions, rooms, options, sources, drawing)
}

/// Draws each level of each world by itself, as if it had been picked, and visits it with its name.
pub fn draw_each(
    path: &Path,
    text: &str,
    options: &Options,
    sources: &mut Sources,
    mut visit: impl FnMut(String, Result<Drawing, Error>),
) -> Result<(), Error> {
    let (definitions, worlds) = parse_project(text)?;
    for room in worlds.into_iter().flat_map(each_alone) {
        let name = room.identifier.clone();
        let mut drawing = Drawing::new(options.scale.unwrap_or(1.0));
        let drawn = draw_rooms(path, &definitions, vec![room], options, sources, &mut drawing);
        match drawn {
            // The limits are for the whole project.
            Err(error) if error.kind == ErrorKind::TooLarge => return Err(error),
            drawn => visit(name, drawn.map(|()| drawing)),
        }
    }
    Ok(())
}

fn parse_project(text: &str) -> Result<(Definitions, Vec<World>), Error> {
    let Project { defs, world_layout, levels, mut worlds } = json::parse(text)?;
    if worlds.is_empty() {
        worlds.push(World { identifier: String::new(), world_layout, levels });
    }
    Ok((defs, worlds))
}

fn draw_rooms(
    path: &Path,
    definitions: &Definitions,
    mut rooms: Vec<Room>,
    options: &Options,
    sources: &mut Sources,
    drawing: &mut Drawing,
) -> Result<(), Error> {
    let mut layers = sources::ask_for_all(&mut rooms, |room| take_layers(room, path, sources))?;
    for (room, layers) in rooms.iter().zip(&mut layers) {
        layers.iter_mut().try_for_each(|layer| fill_cells(layer, room, sources))?;
    }
    let solid_tiles = solid_tiles(&definitions.tilesets);
    let has_solid_tile =
        |layer: &&Layer| tiles(layer).any(|tile| solid_tiles.contains(&(layer.tileset, tile.t)));
    let tagged: HashSet<&str> =
        layers.iter().flatten().filter(has_solid_tile).map(|layer| layer.name.as_str()).collect();
    let describe = |layer: &LayerDefinition| {
        let by_tags = Guess::new(Evidence::Stated, Take::Marked, "where tiles are tagged as solid");
        let by_name = Guess::new(Evidence::Named, Take::All, "by their names");
        let guess = if values::is_int_grid(layer) {
            values::guess(layer)
        } else if tagged.contains(layer.identifier.as_str()) {
            Some(by_tags)
        } else {
            words::is_collision(&layer.identifier).then_some(by_name)
        };
        Found { name: layer.identifier.clone(), groups: Default::default(), guess }
    };
    let found: Vec<_> = definitions.layers.iter().map(describe).collect();
    let takes = layers::choose(&found, options, drawing)?;
    let chosen: HashMap<&str, _> = definitions
        .layers
        .iter()
        .zip(takes)
        .map(|(layer, take)| (layer.identifier.as_str(), (layer, take)))
        .collect();
    let tile_sizes: HashMap<_, _> =
        definitions.tilesets.iter().map(|set| (Some(set.uid), set.tile_grid_size)).collect();

    for (room, layers) in rooms.iter().zip(&layers) {
        let corner = DVec2::new(room.world_x, room.world_y);
        drawing.note_frame(Bounds::spanning(corner, corner + DVec2::new(room.px_wid, room.px_hei)));
        for layer in layers {
            let origin = corner + DVec2::new(layer.offset_x, layer.offset_y);
            let (definition, take) = chosen.get(layer.name.as_str()).copied().unzip();
            draw_entities(layer, origin, take == Some(Take::All), drawing)?;
            let Some(definition) = definition.filter(|_| take != Some(Take::Nothing)) else {
                continue;
            };
            drawing.note_tile_size(DVec2::splat(layer.cell));
            if layer.kind == "IntGrid" {
                draw_cells(
                    layer,
                    origin,
                    (take == Some(Take::Marked)).then_some(definition),
                    drawing,
                );
                continue;
            }
            // A tile that is larger than its cell is placed by the layer's pivot.
            let size = tile_sizes.get(&layer.tileset).copied().flatten().unwrap_or(layer.cell);
            let shift =
                DVec2::new(definition.tile_pivot_x, definition.tile_pivot_y) * (layer.cell - size);
            for tile in tiles(layer).filter(|tile| {
                take == Some(Take::All) || solid_tiles.contains(&(layer.tileset, tile.t))
            }) {
                draw_box(origin + tile.px + shift, DVec2::splat(size), drawing)?;
            }
        }
    }
    Ok(())
}

fn tiles(layer: &Layer) -> impl Iterator<Item = &Tile> {
    layer.grid_tiles.iter().chain(&layer.auto_layer_tiles)
}

/// Each tileset and tile id that has a tag such as "Solid".
fn solid_tiles(tilesets: &[Tileset]) -> HashSet<(Option<i64>, Option<i64>)> {
    let mut solid = HashSet::new();
    for tileset in tilesets {
        let tags = tileset.enum_tags.iter().filter(|tag| words::is_wall(&tag.enum_value_id));
        solid.extend(tags.flat_map(|tag| &tag.tile_ids).map(|&id| (Some(tileset.uid), Some(id))));
    }
    solid
}

/// A level's layers, which may be in a file of their own.
fn take_layers(
    room: &mut Room,
    project: &Path,
    sources: &mut Sources,
) -> Result<Vec<Layer>, Error> {
    if let (None, Some(reference)) = (&room.layer_instances, &room.external_rel_path) {
        let file = beside(project, reference);
        let external = json::parse::<Room>(&sources.text(&file)?);
        room.layer_instances = external.map_err(|error| error.in_file(&file))?.layer_instances;
    }
    Ok(room.layer_instances.take().unwrap_or_default())
}

/// Checks that an IntGrid layer has a value for each cell, and gives an older one that.
fn fill_cells(layer: &mut Layer, room: &Room, sources: &mut Sources) -> Result<(), Error> {
    let cells = layer.columns.saturating_mul(layer.rows);
    if let Some(old) =
        layer.int_grid.take().filter(|_| layer.kind == "IntGrid" && layer.int_grid_csv.is_empty())
    {
        sources.spend(cells.saturating_mul(8))?;
        layer.int_grid_csv = vec![0; cells];
        for cell in old.into_iter().filter(|cell| cell.coord_id < cells) {
            layer.int_grid_csv[cell.coord_id] = cell.v.saturating_add(1);
        }
    }
    let length = layer.int_grid_csv.len();
    if layer.kind != "IntGrid" || length == cells {
        return Ok(());
    }
    let name = &layer.name;
    let room = &room.identifier;
    let cause =
        format!("layer {name:?} of {room:?} has {length} cells, but its size needs {cells}");
    Err(ErrorKind::Malformed.because(cause))
}

/// With the layer's definition, the values that it names as open are left out.
fn draw_cells(
    layer: &Layer,
    origin: DVec2,
    definition: Option<&LayerDefinition>,
    drawing: &mut Drawing,
) {
    let mut open = HashSet::from([0]);
    let is_all_painted = !layer.int_grid_csv.contains(&0);
    for (value, name) in definition
        .into_iter()
        .flat_map(|definition| values::open_values(definition, is_all_painted))
    {
        open.insert(value);
        drawing.note(format!("Skipped the value {name:?} of {:?}.", layer.name));
    }
    let placement = Affine::translate((origin.x, origin.y)) * Affine::scale(layer.cell);
    let is_full = layer.int_grid_csv.iter().map(|value| !open.contains(value)).collect();
    drawing.ground.add_cells(placement, [layer.columns, layer.rows], is_full);
}

fn draw_entities(
    layer: &Layer,
    origin: DVec2,
    are_walls: bool,
    drawing: &mut Drawing,
) -> Result<(), Error> {
    for Entity { name, pivot, px, width, height } in &layer.entity_instances {
        let size = DVec2::new(*width, *height);
        let corner = origin + px - pivot * size;
        if are_walls && words::spawn_score(name) == 0 && !words::is_goal(name) {
            draw_box(corner, size, drawing)?;
        } else {
            drawing.things.offer(name, "", corner + size / 2.0, size);
        }
    }
    Ok(())
}

fn draw_box(corner: DVec2, size: DVec2, drawing: &mut Drawing) -> Result<(), Error> {
    drawing
        .ground
        .add([DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|unit| corner + unit * size))
}
