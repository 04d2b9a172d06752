//! Tiled maps, XML and JSON, and worlds of them.

mod cells;
mod grid;
mod library;
mod model;
mod objects;
mod old_json;
mod shapes;
mod sheet;
mod tiles;
mod tmx;

use std::path::Path;

use collision::DVec2;

use self::grid::Grid;
use self::library::{Library, Tilesets};
use self::model::World;
use self::objects::{Role, draw_object};
use self::sheet::{Inherited, Sheet};
use super::drawing::Drawing;
use super::layers::{self, Evidence, Found, Take};
use super::{beside, json};
use crate::sources::{self, Sources};
use crate::{Error, ErrorKind, Options};

/// A map with its layers decoded.
struct OpenMap {
    grid: Grid,
    tilesets: Tilesets,
    sheets: Vec<Sheet>,
}

pub fn draw(
    path: &Path,
    text: &str,
    options: &Options,
    sources: &mut Sources,
    drawing: &mut Drawing,
) -> Result<(), Error> {
    let map = open_map(path, text, DVec2::ZERO, sources, drawing)?;
    draw_maps(&[map], options, drawing)
}

pub fn draw_world(
    path: &Path,
    text: &str,
    options: &Options,
    sources: &mut Sources,
    drawing: &mut Drawing,
) -> Result<(), Error> {
    let World { maps, patterns } = json::parse(text)?;
    if !patterns.is_empty() {
        if maps.is_empty() {
            return Err(ErrorKind::Unsupported.because(
                "this world finds its maps by a pattern, which is not read; open one of its maps",
            ));
        }
        drawing.warn("The maps that this world finds by a pattern are left out.");
    }
    let maps = sources::ask_for_all(maps, |map| {
        let file = beside(path, &map.file_name);
        let text = sources.text(&file)?;
        open_map(&file, &text, DVec2::new(map.x, map.y), sources, drawing)
            .map_err(|error| error.in_file(&file))
    })?;
    draw_maps(&maps, options, drawing)
}

fn open_map(
    path: &Path,
    text: &str,
    offset: DVec2,
    sources: &mut Sources,
    drawing: &mut Drawing,
) -> Result<OpenMap, Error> {
    let map = library::parse(text, tmx::map)?;
    let grid = Grid::of(&map)?;
    if !map.infinite {
        drawing.note_frame(grid.frame(offset));
    }
    let mut library = Library::new(path, map.tilesets, sources)?;
    let mut sheets = Vec::new();
    sheet::flatten(map.layers, &Inherited::at(offset), &mut library, drawing, &mut sheets)?;
    Ok(OpenMap { grid, tilesets: library.tilesets, sheets })
}

fn draw_maps(maps: &[OpenMap], options: &Options, drawing: &mut Drawing) -> Result<(), Error> {
    let sheets = || maps.iter().flat_map(|map| map.sheets.iter().map(move |sheet| (map, sheet)));
    let found: Vec<_> = sheets().map(|(map, sheet)| sheet.describe(&map.tilesets)).collect();
    let takes = layers::choose(&found, options, drawing)?;
    for (((map, sheet), found), take) in sheets().zip(&found).zip(takes) {
        draw_sheet(map, sheet, found, take, drawing)?;
    }
    Ok(())
}

fn draw_sheet(
    map: &OpenMap,
    sheet: &Sheet,
    found: &Found,
    take: Take,
    drawing: &mut Drawing,
) -> Result<(), Error> {
    drawing.any_cell = Some(map.grid.cell.min_element());
    let solid = tiles::solid_ids(sheet, take, &map.tilesets, drawing);
    if take != Take::Nothing {
        drawing.note_tile_size(map.grid.cell);
        tiles::draw(sheet, &solid, map.grid, &map.tilesets, drawing)?;
    }
    let among_walls = sheet.names_walls();
    let is_collision = found.guess.is_some_and(|guess| guess.evidence >= Evidence::Named);
    for (object, tile) in &sheet.objects {
        let is_wall = match take {
            Take::Nothing | Take::Picked => false,
            Take::Marked => sheet::is_marked(object, tile.as_ref(), among_walls),
            Take::All => object.labels().stated() != Some(false),
        };
        let role = if !is_wall || sheet::is_place(object) {
            Role::Thing
        } else if is_collision {
            Role::Solid
        } else {
            Role::Outline
        };
        draw_object(object, tile.as_ref(), map.grid, sheet.context.offset, role, drawing)?;
    }
    Ok(())
}
