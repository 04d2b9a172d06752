//! Tiled maps, XML and JSON.

mod cells;
mod library;
mod model;
mod shapes;
mod sheet;
mod tmx;

use std::collections::hash_map::{Entry, HashMap};
use std::path::Path;

use collision::DVec2;
use kurbo::{Affine, Point, Rect, Shape, Size};

use self::library::{Library, Placed};
use self::model::Object;
use self::sheet::{Inherited, Sheet};
use super::drawing::{Drawing, Polyline, vector};
use super::layers::{self, Take};
use crate::sources::Sources;
use crate::{Error, ErrorKind, Options};

pub fn draw(
    path: &Path,
    text: &str,
    options: &Options,
    sources: &mut Sources,
    drawing: &mut Drawing,
) -> Result<(), Error> {
    let map = library::parse(text, tmx::map)?;
    match map.orientation.as_deref() {
        Some("orthogonal") => {}
        Some(other) => {
            return Err(ErrorKind::Unsupported
                .because(format!("this map is {other}, and only orthogonal Tiled maps are read")));
        }
        None => {
            return Err(ErrorKind::Unsupported
                .because("not a Tiled map or an LDtk project: it has no orientation"));
        }
    }
    let cell = DVec2::new(map.tilewidth, map.tileheight);
    let mut library = Library::new(path, map.tilesets, sources)?;
    let mut sheets = Vec::new();
    sheet::flatten(map.layers, &Inherited::default(), &mut library, drawing, &mut sheets)?;
    let found: Vec<_> = sheets.iter().map(|sheet| sheet.describe(&library)).collect();
    for (sheet, take) in sheets.iter().zip(layers::choose(&found, options, drawing)?) {
        if take != Take::Nothing && !sheet.cells.is_empty() {
            draw_tiles(sheet, take, cell, &library, drawing)?;
        }
        let among_walls = sheet.names_walls();
        for (object, tile) in &sheet.objects {
            let is_solid = match take {
                Take::Nothing => false,
                Take::Marked => sheet::is_marked(object, tile.as_ref(), among_walls),
                Take::All => object.labels().stated() != Some(false),
            };
            draw_object(object, tile.as_ref(), sheet.context.offset, is_solid, drawing)?;
        }
    }
    Ok(())
}

fn draw_object(
    object: &Object,
    tile: Option<&Placed>,
    offset: DVec2,
    is_solid: bool,
    drawing: &mut Drawing,
) -> Result<(), Error> {
    let mut placement = Affine::translate((offset.x, offset.y)) * shapes::placement(object);
    let mut size = shapes::size(object);
    if let Some(tile) = tile {
        size = if size == Size::ZERO { tile.size() } else { size };
        let corner = -shapes::anchor(&tile.tileset) * DVec2::new(size.width, size.height);
        placement *= Affine::translate((corner.x, corner.y));
    }
    let frame = Rect::from_origin_size(Point::ZERO, size);
    if sheet::is_spawn(object) {
        for name in [object.labels().name, object.labels().class] {
            drawing.offer_spawn(name, vector(placement * frame.center()));
        }
        return Ok(());
    }
    if !is_solid {
        return Ok(());
    }
    match tile {
        Some(tile) if tile.shapes().next().is_some() => {
            let placement = placement * shapes::fit(&tile.tileset, tile.gid, tile.size(), size);
            tile.shapes().try_for_each(|shape| drawing.add_path(&(placement * shape)))
        }
        Some(_) => drawing.add_path(&(placement * frame.to_path(1.0))),
        None if object.text.is_some() => {
            drawing.warn("Text objects are not read.");
            Ok(())
        }
        None => shapes::outline(object)
            .map_or(Ok(()), |outline| drawing.add_path(&(placement * outline))),
    }
}

/// What one tile id puts in its cell.
enum Stamp {
    Full,
    /// Measured from the cell's top left corner.
    Shapes(Vec<Polyline>),
}

fn stamp(tile: &Placed, take: Take, cell: DVec2, drawing: &Drawing) -> Result<Stamp, Error> {
    if tile.gid & shapes::ID_BITS == 0 || (take == Take::Marked && !tile.is_marked()) {
        return Ok(Stamp::Shapes(Vec::new()));
    }
    let drawn = match tile.tileset.tilerendersize.as_str() {
        "grid" => Size::new(cell.x, cell.y),
        _ => shapes::flips(tile.gid, tile.size()).1,
    };
    // A tile stands on the bottom left corner of its cell.
    let placement = Affine::translate((0.0, cell.y - drawn.height))
        * shapes::fit(&tile.tileset, tile.gid, tile.size(), drawn);
    let mut lines = Vec::new();
    for shape in tile.shapes() {
        lines.extend(drawing.flatten(&(placement * shape))?);
    }
    let corners = [DVec2::ZERO, cell * DVec2::X, cell, cell * DVec2::Y];
    let fills_cell = |line: &Polyline| {
        line.is_closed
            && line.points.len() == 4
            && corners.iter().all(|corner| line.points.contains(corner))
    };
    Ok(if lines.iter().all(fills_cell) { Stamp::Full } else { Stamp::Shapes(lines) })
}

fn draw_tiles(
    sheet: &Sheet,
    take: Take,
    cell: DVec2,
    library: &Library,
    drawing: &mut Drawing,
) -> Result<(), Error> {
    if !cell.cmpgt(DVec2::ZERO).all() {
        return Err(
            ErrorKind::Malformed.because("the map's tilewidth and tileheight must be above zero")
        );
    }
    drawing.note_tile_size(cell);
    let mut stamps = HashMap::new();
    for cells in &sheet.cells {
        let origin = sheet.context.offset + cells.corner * cell;
        let mut is_full = Vec::with_capacity(cells.ids.len());
        for run in cells.ids.chunk_by(u32::eq) {
            let places = is_full.len()..is_full.len() + run.len();
            let stamp = match stamps.entry(run[0]) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    new.insert(stamp(&library.tile(run[0]), take, cell, drawing)?)
                }
            };
            is_full.resize(places.end, matches!(stamp, Stamp::Full));
            let Stamp::Shapes(lines) = stamp else { continue };
            for (line, place) in
                lines.iter().flat_map(|line| places.clone().map(move |place| (line, place)))
            {
                let column = place % cells.size[0];
                let row = place / cells.size[0];
                let corner = origin + DVec2::new(column as f64, row as f64) * cell;
                let points = line.points.iter().map(|&point| corner + point);
                if line.is_closed {
                    drawing.ground.add(points)?;
                } else {
                    drawing.add_line(Polyline { points: points.collect(), is_closed: false })?;
                }
            }
        }
        drawing.ground.add_cells(origin, cell, cells.size, |place| is_full[place])?;
    }
    Ok(())
}
