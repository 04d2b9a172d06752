//! LDtk projects.

mod model;
mod rooms;

use std::collections::HashSet;
use std::path::Path;

use collision::DVec2;

use self::model::{Entity, Layer, LayerDefinition, Project, Room, Value, World};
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

fn parse_project(text: &str) -> Result<(Vec<LayerDefinition>, Vec<World>), Error> {
    let Project { defs, world_layout, levels, mut worlds } = json::parse(text)?;
    if worlds.is_empty() {
        worlds.push(World { identifier: String::new(), world_layout, levels });
    }
    Ok((defs.layers, worlds))
}

fn draw_rooms(
    path: &Path,
    definitions: &[LayerDefinition],
    mut rooms: Vec<Room>,
    options: &Options,
    sources: &mut Sources,
    drawing: &mut Drawing,
) -> Result<(), Error> {
    let describe = |layer: &LayerDefinition| Found {
        name: layer.identifier.clone(),
        groups: Vec::new(),
        guess: guess(layer),
    };
    let found: Vec<_> = definitions.iter().map(describe).collect();
    let takes = layers::choose(&found, options, drawing)?;
    let layers = sources::ask_for_all(&mut rooms, |room| take_layers(room, path, sources))?;
    for (room, layers) in rooms.iter().zip(layers) {
        for layer in layers {
            check_size(&layer, room)?;
            let mut choices = definitions.iter().zip(takes.iter().copied());
            let chosen = choices.find(|(definition, _)| definition.identifier == layer.name);
            let origin = DVec2::new(room.world_x + layer.offset_x, room.world_y + layer.offset_y);
            draw_layer(&layer, origin, chosen, drawing)?;
        }
    }
    Ok(())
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

fn check_size(layer: &Layer, room: &Room) -> Result<(), Error> {
    let length = layer.int_grid_csv.len();
    let cells = layer.columns.saturating_mul(layer.rows);
    if layer.kind != "IntGrid" || length == cells {
        return Ok(());
    }
    let name = &layer.name;
    let room = &room.identifier;
    let cause =
        format!("layer {name:?} of {room:?} has {length} cells, but its size needs {cells}");
    Err(ErrorKind::Malformed.because(cause))
}

fn guess(layer: &LayerDefinition) -> Option<Guess> {
    if layer.int_grid_values.is_empty() {
        None
    } else if words::is_wall(&layer.identifier)
        || layer.int_grid_values.iter().any(|value| words::is_wall(value.name()))
    {
        Some(Guess::new(Evidence::Strong, Take::Marked, "by their names or their values' names"))
    } else {
        (!words::is_passable(&layer.identifier)).then_some(Guess::new(
            Evidence::Fair,
            Take::Marked,
            "as they are IntGrid layers",
        ))
    }
}

/// The values of a guessed layer that are not walls, such as a ladder.
fn passable_values(layer: &LayerDefinition) -> impl Iterator<Item = &Value> {
    let names_walls = layer.int_grid_values.iter().any(|value| words::is_wall(value.name()));
    let is_all_walls = words::is_wall(&layer.identifier) || !names_walls;
    layer.int_grid_values.iter().filter(move |value| {
        let name = value.name();
        let is_floor = names_walls && name.eq_ignore_ascii_case("floor");
        !words::is_wall(name) && (!is_all_walls || words::is_passable(name) || is_floor)
    })
}

fn draw_layer(
    layer: &Layer,
    origin: DVec2,
    chosen: Option<(&LayerDefinition, Take)>,
    drawing: &mut Drawing,
) -> Result<(), Error> {
    let entity_box = |entity: &Entity| {
        let size = DVec2::new(entity.width, entity.height);
        (origin + entity.px - entity.pivot * size, size)
    };
    for entity in &layer.entity_instances {
        let (corner, size) = entity_box(entity);
        drawing.offer_spawn(&entity.name, corner + size / 2.0);
    }
    let Some((definition, take @ (Take::Marked | Take::All))) = chosen else {
        return Ok(());
    };
    let cell = DVec2::splat(layer.cell);
    drawing.note_tile_size(cell);
    if layer.kind == "IntGrid" {
        let mut open = HashSet::from([0]);
        if take == Take::Marked {
            for value in passable_values(definition) {
                open.insert(value.value);
                let note = format!("Skipped the value {:?} of {:?}.", value.name(), layer.name);
                if !drawing.report.notes.contains(&note) {
                    drawing.report.notes.push(note);
                }
            }
        }
        return drawing.ground.add_cells(origin, cell, [layer.columns, layer.rows], |at| {
            !open.contains(&layer.int_grid_csv[at])
        });
    }
    let tiles =
        layer.grid_tiles.iter().chain(&layer.auto_layer_tiles).map(|tile| (origin + tile.px, cell));
    let entities =
        layer.entity_instances.iter().filter(|entity| words::spawn_score(&entity.name) == 0);
    for (corner, size) in tiles.chain(entities.map(entity_box)) {
        let square = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];
        drawing.ground.add(square.map(|unit| corner + unit * size))?;
    }
    Ok(())
}
