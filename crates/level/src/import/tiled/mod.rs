//! Tiled maps, XML and JSON, and worlds of them.

mod cells;
mod doubts;
mod grid;
mod library;
mod model;
mod objects;
mod old_json;
#[cfg(feature = "art")]
pub mod picture;
mod project;
mod shapes;
mod sheet;
mod tiles;
mod tmx;
mod world;

use std::path::{Path, PathBuf};

use collision::{Bounds, DVec2};

use self::grid::Grid;
use self::library::{Library, Placed, Tilesets};
use self::model::{Object, Property, value_of};
use self::objects::{Role, draw_object};
use self::sheet::{Inherited, Sheet};
use super::drawing::{Drawing, GroupKey};
use super::layers::{self, Evidence, Take, Taken};
use super::{beside, properties, words};
use crate::export::{GROUP_PROPERTY, LAYER_PROPERTY};
use crate::sources::{self, Sources};
use crate::{Error, MapObject, Options};

/// A map with its layers decoded.
struct OpenMap {
    file: PathBuf,
    frame: Bounds,
    background: String,
    render_order: String,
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
    let maps = open_maps(path, text, options, sources, drawing)?;
    for choice in choose(&maps, options, drawing)? {
        draw_sheet(&choice, drawing)?;
        doubts::warn(&choice, options, drawing);
    }
    Ok(())
}

/// The one map, or those of a world.
fn open_maps(
    path: &Path,
    text: &str,
    options: &Options,
    sources: &mut Sources,
    drawing: &mut Drawing,
) -> Result<Vec<OpenMap>, Error> {
    if !path.extension().is_some_and(|end| end.eq_ignore_ascii_case("world")) {
        return Ok(vec![open_map(path, text, DVec2::ZERO, options, sources, drawing)?]);
    }
    sources::ask_for_all(world::maps(path, text, sources, drawing)?, |map| {
        let file = beside(path, &map.file_name);
        let text = sources.text(&file)?;
        open_map(&file, &text, DVec2::new(map.x, map.y), options, sources, drawing)
            .map_err(|error| error.in_file(&file))
    })
}

fn open_map(
    path: &Path,
    text: &str,
    offset: DVec2,
    options: &Options,
    sources: &mut Sources,
    drawing: &mut Drawing,
) -> Result<OpenMap, Error> {
    let map = library::parse(text, tmx::map)?;
    let grid = Grid::of(&map)?;
    let frame = grid.frame(offset);
    if !map.infinite {
        drawing.note_frame(grid.ground(offset));
    }
    let mut library = Library::new(path, map.tilesets, &options.properties, sources)?;
    let mut sheets = Vec::new();
    sheet::flatten(map.layers, &Inherited::at(offset), &mut library, drawing, &mut sheets)?;
    if let Some(error) = library.project_fault() {
        drawing.warn(format!("The default properties of classes are not read: {error}."));
    }
    Ok(OpenMap {
        file: path.to_owned(),
        frame,
        background: map.backgroundcolor,
        render_order: map.renderorder,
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
    group: Option<GroupKey>,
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
    for (((map, sheet), found), Taken { take, group }) in sheets().zip(&found).zip(takes) {
        let is_collision = found.guess.is_some_and(|guess| guess.evidence >= Evidence::Named);
        let group = group.or_else(|| stated_group(&sheet.name, &sheet.properties));
        choices.push(Choice { map, sheet, take, group, is_collision });
    }
    Ok(choices)
}

/// The group that a layer's properties put it in, as an export's do.
fn stated_group(layer_name: &str, own: &[Property]) -> Option<GroupKey> {
    let layer =
        value_of(own, LAYER_PROPERTY).and_then(|value| properties::text(value).parse().ok());
    let name =
        value_of(own, GROUP_PROPERTY).map_or_else(|| layer_name.to_owned(), properties::text);
    let is_one_way = says_one_way(own);
    (layer.is_some() || is_one_way).then(|| GroupKey {
        name,
        layer: layer.unwrap_or(0),
        is_one_way,
    })
}

fn says_one_way(own: &[Property]) -> bool {
    own.iter().any(|own| {
        words::is_one_way(&own.name) && own.value.to_string().trim_matches('"') == "true"
    })
}

impl Choice<'_> {
    fn objects(&self) -> impl Iterator<Item = (&Object, Option<&Placed>, Role)> {
        let among_walls = self.sheet.names_walls();
        self.sheet.objects.iter().map(move |(object, tile)| {
            let is_wall = match self.take {
                Take::Nothing | Take::Picked => false,
                Take::Marked => sheet::is_marked(object, tile.as_ref(), among_walls),
                Take::All => object.labels().stated != Some(false),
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
    drawing.draw_into(choice.group.clone());
    drawing.any_cell = Some(map.grid.cell.min_element());
    let solid = tiles::solid_ids(sheet, take, &map.tilesets, drawing);
    if take != Take::Nothing {
        drawing.note_tile_size(map.grid.cell);
        tiles::draw(sheet, &solid, map.grid, &map.tilesets, drawing)?;
    }
    for (object, tile, role) in choice.objects() {
        let described = objects::describe(object, tile, map.grid, sheet.context.offset, drawing);
        drawing.objects.push(MapObject {
            layer: sheet.name.clone(),
            is_wall: role != Role::Thing,
            ..described
        });
        let mut group = choice.group.clone();
        if object.polyline.is_some() && says_one_way(&object.properties) {
            group
                .get_or_insert_with(|| GroupKey { name: sheet.name.clone(), ..GroupKey::default() })
                .is_one_way = true;
        }
        drawing.draw_into(group);
        draw_object(object, tile, map.grid, sheet.context.offset, role, drawing)?;
    }
    Ok(())
}
