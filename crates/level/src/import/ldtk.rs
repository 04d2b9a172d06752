//! LDtk projects. The structs hold only the fields that are needed.

use std::collections::HashSet;
use std::path::Path;

use collision::DVec2;
use serde::Deserialize;

use super::drawing::Drawing;
use super::layers::{self, Evidence, Found, Take};
use super::{beside, json, words};
use crate::load::Sources;
use crate::{Error, Options};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Project {
    defs: Definitions,
    world_layout: Option<String>,
    levels: Vec<Room>,
    #[serde(default)]
    worlds: Vec<World>,
}

#[derive(Deserialize)]
struct Definitions {
    layers: Vec<LayerDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LayerDefinition {
    identifier: String,
    #[serde(default)]
    int_grid_values: Vec<Value>,
}

#[derive(Deserialize)]
struct Value {
    #[serde(default)]
    value: i64,
    identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct World {
    identifier: String,
    world_layout: Option<String>,
    levels: Vec<Room>,
}

/// What LDtk calls a level.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Room {
    identifier: String,
    world_x: f64,
    world_y: f64,
    #[serde(default)]
    world_depth: i64,
    px_wid: f64,
    px_hei: f64,
    external_rel_path: Option<String>,
    layer_instances: Option<Vec<Layer>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    columns: usize,
    #[serde(rename = "__cHei")]
    rows: usize,
    #[serde(rename = "__gridSize")]
    cell: f64,
    #[serde(rename = "__pxTotalOffsetX")]
    offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    offset_y: f64,
    int_grid_csv: Vec<i64>,
    grid_tiles: Vec<Tile>,
    auto_layer_tiles: Vec<Tile>,
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
struct Tile {
    px: DVec2,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entity {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__pivot")]
    pivot: DVec2,
    px: DVec2,
    width: f64,
    height: f64,
}

pub fn draw(
    path: &Path,
    text: &str,
    options: &Options,
    sources: &mut Sources,
    drawing: &mut Drawing,
) -> Result<(), Error> {
    let Project { defs, world_layout, levels, mut worlds } = json::parse(text)?;
    if worlds.is_empty() {
        worlds.push(World { identifier: String::new(), world_layout, levels });
    }
    let rooms = pick_rooms(worlds, options.level.as_deref(), drawing)?;
    let found: Vec<_> = defs
        .layers
        .iter()
        .map(|layer| Found {
            name: layer.identifier.clone(),
            groups: Vec::new(),
            guess: guess(layer),
        })
        .collect();
    let takes = layers::choose(&found, options, drawing)?;
    for room in rooms {
        let layers = match (room.layer_instances, room.external_rel_path) {
            (None, Some(reference)) => {
                let file = beside(path, &reference);
                json::parse::<Room>(&sources.text(&file)?)
                    .map_err(|error| error.in_file(&file))?
                    .layer_instances
            }
            (layers, _) => layers,
        };
        for layer in layers.unwrap_or_default() {
            let (length, cells) =
                (layer.int_grid_csv.len(), layer.columns.saturating_mul(layer.rows));
            if layer.kind == "IntGrid" && length != cells {
                let (name, room) = (&layer.name, &room.identifier);
                return Err(Error::new(format!(
                    "layer {name:?} of {room:?} has {length} cells, but its size needs {cells}"
                )));
            }
            let chosen = defs
                .layers
                .iter()
                .zip(&takes)
                .find(|(definition, _)| definition.identifier == layer.name);
            let origin = DVec2::new(room.world_x + layer.offset_x, room.world_y + layer.offset_y);
            draw_layer(
                &layer,
                origin,
                chosen.map(|(definition, take)| (definition, *take)),
                drawing,
            )?;
        }
    }
    Ok(())
}

/// The levels to read, each with its true place in the world.
fn pick_rooms(
    mut worlds: Vec<World>,
    wanted: Option<&str>,
    drawing: &mut Drawing,
) -> Result<Vec<Room>, Error> {
    let rooms = worlds.iter().flat_map(|world| &world.levels).map(|room| room.identifier.clone());
    let names = rooms
        .chain(worlds.iter().map(|world| world.identifier.clone()))
        .filter(|name| !name.is_empty());
    drawing.report.levels = names.collect();
    let names = drawing.report.levels.iter().map(String::as_str);
    let wanted = match wanted.map(|wanted| (wanted, words::matching(wanted, names.clone()))) {
        Some((wanted, matches)) if matches.is_empty() => {
            return Err(Error::new(format!(
                "there is no level {wanted:?}; the levels are {}",
                words::listed(names)
            )));
        }
        Some((_, matches)) => Some(matches[0].to_owned()),
        None => None,
    };
    for world in &mut worlds {
        // Linear layouts store no positions.
        let mut next = DVec2::ZERO;
        for room in &mut world.levels {
            let step = match world.world_layout.as_deref() {
                Some("LinearHorizontal") => DVec2::new(room.px_wid, 0.0),
                Some("LinearVertical") => DVec2::new(0.0, room.px_hei),
                _ => continue,
            };
            [room.world_x, room.world_y] =
                if wanted.as_ref() == Some(&room.identifier) { [0.0; 2] } else { next.to_array() };
            next += step;
        }
        if let Some(place) =
            world.levels.iter().position(|room| wanted.as_ref() == Some(&room.identifier))
        {
            return Ok(vec![world.levels.swap_remove(place)]);
        }
    }
    let world = worlds.swap_remove(
        worlds.iter().position(|world| wanted.as_ref() == Some(&world.identifier)).unwrap_or(0),
    );
    if wanted.is_none() && !worlds.is_empty() {
        drawing.report.notes.push(format!(
            "Read the first world, {:?}, of {}.",
            world.identifier,
            worlds.len() + 1
        ));
    }
    if world.levels.iter().any(|room| room.world_depth != world.levels[0].world_depth) {
        drawing.warn(
            "Levels at different depths are laid over each other; pick one level to see it alone.",
        );
    }
    Ok(world.levels)
}

fn guess(layer: &LayerDefinition) -> Option<(Evidence, Take, &'static str)> {
    if layer.int_grid_values.is_empty() {
        None
    } else if words::is_wall(&layer.identifier)
        || layer.int_grid_values.iter().any(|value| words::is_wall(value.name()))
    {
        Some((Evidence::Strong, Take::Marked, "by their names or their values' names"))
    } else {
        (!words::is_passable(&layer.identifier)).then_some((
            Evidence::Fair,
            Take::Marked,
            "as they are IntGrid layers",
        ))
    }
}

impl Value {
    fn name(&self) -> &str {
        self.identifier.as_deref().unwrap_or_default()
    }
}

/// The values of a guessed layer that are not walls, such as a ladder.
fn passable_values(layer: &LayerDefinition) -> impl Iterator<Item = &Value> {
    let names_walls = layer.int_grid_values.iter().any(|value| words::is_wall(value.name()));
    let is_all_walls = words::is_wall(&layer.identifier) || !names_walls;
    layer.int_grid_values.iter().filter(move |value| match value.name() {
        name if words::is_wall(name) => false,
        name => {
            !is_all_walls
                || words::is_passable(name)
                || (names_walls && name.eq_ignore_ascii_case("floor"))
        }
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
    let Some((definition, take)) = chosen.filter(|(_, take)| *take != Take::Nothing) else {
        return Ok(());
    };
    let cell = DVec2::splat(layer.cell);
    drawing.note_tile_size(cell);
    if layer.kind == "IntGrid" {
        let mut open = HashSet::from([0]);
        for value in passable_values(definition).filter(|_| take == Take::Marked) {
            open.insert(value.value);
            let note = format!("Skipped the value {:?} of {:?}.", value.name(), layer.name);
            if !drawing.report.notes.contains(&note) {
                drawing.report.notes.push(note);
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
    tiles.chain(entities.map(entity_box)).try_for_each(|(corner, size)| {
        drawing
            .ground
            .add([DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|unit| corner + unit * size))
    })
}
