//! Tiled maps, XML and JSON, and worlds of them.

mod cells;
mod grid;
mod library;
mod model;
mod objects;
mod old_json;
#[cfg(feature = "art")]
pub mod picture;
mod shapes;
mod sheet;
mod tiles;
mod tmx;
mod world;

use std::path::{Path, PathBuf};

use collision::{Bounds, DVec2};

use self::grid::Grid;
use self::library::{Library, Placed, Tilesets};
use self::model::Object;
use self::objects::{Role, draw_object};
use self::sheet::{Inherited, Sheet};
use super::beside;
use super::drawing::Drawing;
use super::layers::{self, Evidence, Take};
use crate::sources::{self, Sources};
use crate::{Error, Options};

/// A map with its layers decoded.
struct OpenMap {
    file: PathBuf,
    frame: Bounds,
    background: String,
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
    let maps = open_maps(path, text, sources, drawing)?;
    for choice in choose(&maps, options, drawing)? {
        draw_sheet(&choice, drawing)?;
    }
    Ok(())
}

/// The one map, or those of a world.
fn open_maps(
    path: &Path,
    text: &str,
    sources: &mut Sources,
    drawing: &mut Drawing,
) -> Result<Vec<OpenMap>, Error> {
    if !path.extension().is_some_and(|end| end.eq_ignore_ascii_case("world")) {
        return Ok(vec![open_map(path, text, DVec2::ZERO, sources, drawing)?]);
    }
    sources::ask_for_all(world::maps(path, text, sources, drawing)?, |map| {
        let file = beside(path, &map.file_name);
        let text = sources.text(&file)?;
        open_map(&file, &text, DVec2::new(map.x, map.y), sources, drawing)
            .map_err(|error| error.in_file(&file))
    })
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
    let frame = grid.frame(offset);
    if !map.infinite {
        drawing.note_frame(frame);
    }
    let mut library = Library::new(path, map.tilesets, sources)?;
    let mut sheets = Vec::new();
    sheet::flatten(map.layers, &Inherited::at(offset), &mut library, drawing, &mut sheets)?;
    Ok(OpenMap {
        file: path.to_owned(),
        frame,
        background: map.backgroundcolor,
        grid,
        tilesets: library.tilesets,
        sheets,
    })
}

/// A layer, and how much of it is walls.
struct Choice<'a> {
    map: &'a OpenMap,
    sheet: &'a Sheet,
    take: Take,
    /// Whether its closed shapes are solid.
    is_collision: bool,
}

fn choose<'a>(
    maps: &'a [OpenMap],
    options: &Options,
    drawing: &mut Drawing,
) -> Result<Vec<Choice<'a>>, Error> {
    let sheets = || maps.iter().flat_map(|map| map.sheets.iter().map(move |sheet| (map, sheet)));
    let found: Vec<_> = sheets().map(|(map, sheet)| sheet.describe(&map.tilesets)).collect();
    let takes = layers::choose(&found, options, drawing)?;
    let mut choices = Vec::new();
    for (((map, sheet), found), take) in sheets().zip(&found).zip(takes) {
        let is_collision = found.guess.is_some_and(|guess| guess.evidence >= Evidence::Named);
        choices.push(Choice { map, sheet, take, is_collision });
    }
    Ok(choices)
}

impl Choice<'_> {
    fn objects(&self) -> impl Iterator<Item = (&Object, Option<&Placed>, Role)> {
        let among_walls = self.sheet.names_walls();
        self.sheet.objects.iter().map(move |(object, tile)| {
            let is_wall = match self.take {
                Take::Nothing | Take::Picked => false,
                Take::Marked => sheet::is_marked(object, tile.as_ref(), among_walls),
                Take::All => object.labels().stated() != Some(false),
            };
            let role = if !is_wall || sheet::is_place(object) {
                Role::Thing
            } else if self.is_collision {
                Role::Solid
            } else {
                Role::Outline
            };
            (object, tile.as_ref(), role)
        })
    }
}

fn draw_sheet(choice: &Choice, drawing: &mut Drawing) -> Result<(), Error> {
    let Choice { map, sheet, take, .. } = *choice;
    drawing.any_cell = Some(map.grid.cell.min_element());
    let solid = tiles::solid_ids(sheet, take, &map.tilesets, drawing);
    if take != Take::Nothing {
        drawing.note_tile_size(map.grid.cell);
        tiles::draw(sheet, &solid, map.grid, &map.tilesets, drawing)?;
    }
    for (object, tile, role) in choice.objects() {
        draw_object(object, tile, map.grid, sheet.context.offset, role, drawing)?;
    }
    Ok(())
}
