//! LDtk projects.

mod chosen;
mod entities;
mod model;
#[cfg(feature = "art")]
pub mod picture;
mod rooms;
mod values;

use std::path::Path;

use self::chosen::Chosen;
use self::model::{Definitions, Layer, Project, Room, World};
use self::rooms::{each_alone, pick_rooms};
use super::drawing::Drawing;
use super::{beside, json};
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
        let mut drawing = Drawing::new(options);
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
    let layers = open_layers(path, &mut rooms, sources)?;
    let chosen = Chosen::new(definitions, &layers, options, drawing)?;
    for (room, layers) in rooms.iter().zip(&layers) {
        drawing.note_frame(room.frame().corners());
        for layer in layers {
            chosen.draw(layer, layer.origin(room), drawing)?;
        }
    }
    Ok(())
}

/// Each level's layers.
fn open_layers(
    path: &Path,
    rooms: &mut [Room],
    sources: &mut Sources,
) -> Result<Vec<Vec<Layer>>, Error> {
    let mut layers = sources::ask_for_all(&mut *rooms, |room| take_layers(room, path, sources))?;
    for (room, layers) in rooms.iter().zip(&mut layers) {
        layers.iter_mut().try_for_each(|layer| fill_cells(layer, room, sources))?;
    }
    Ok(layers)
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
