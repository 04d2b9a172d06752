//! Draws a layer's tiles as solid ground.

use std::collections::hash_map::{Entry, HashMap};

use collision::DVec2;
use kurbo::{Affine, Size};

use super::grid::Grid;
use super::library::{Placed, Tilesets};
use super::shapes::{self, ID_BITS};
use super::sheet::Sheet;
use crate::import::drawing::{Drawing, Polyline};
use crate::import::layers::Take;
use crate::{Error, ErrorKind};

/// What one tile id puts in its cell.
enum Stamp {
    Full,
    /// Measured from the top left corner of the cell's box.
    Shapes(Vec<Polyline>),
}

fn stamp(tile: &Placed, grid: Grid, drawing: &Drawing) -> Result<Stamp, Error> {
    let cell = grid.cell;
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
    let corners = grid.outline();
    if lines.is_empty() {
        let offset =
            tile.tileset.tileoffset.map_or(DVec2::ZERO, |offset| DVec2::new(offset.x, offset.y));
        lines.push(Polyline {
            points: corners.map(|corner| corner + offset).into(),
            is_closed: true,
        });
    }
    let fills_cell = |line: &Polyline| {
        line.is_closed
            && line.points.len() == 4
            && corners.iter().all(|corner| line.points.contains(corner))
    };
    Ok(if lines.iter().all(fills_cell) { Stamp::Full } else { Stamp::Shapes(lines) })
}

pub fn draw(
    sheet: &Sheet,
    take: Take,
    grid: Grid,
    tilesets: &Tilesets,
    drawing: &mut Drawing,
) -> Result<(), Error> {
    if !sheet.cells.is_empty() && !grid.cell.cmpgt(DVec2::ZERO).all() {
        return Err(
            ErrorKind::Malformed.because("the map's tilewidth and tileheight must be above zero")
        );
    }
    let open_tile = sheet.open_tile(tilesets).filter(|_| take == Take::All);
    if open_tile.is_some() {
        let note = format!(
            "In {:?}, the first of its tileset's two tiles is taken to be open.",
            sheet.name
        );
        drawing.note(note);
    }
    let is_solid = |tile: &Placed| match take {
        _ if tile.gid & ID_BITS == 0 || Some(tile.gid & ID_BITS) == open_tile => false,
        Take::Marked => tile.is_marked(),
        Take::All | Take::Nothing => tile.labels().stated() != Some(false),
    };

    let offset = sheet.context.offset;
    let mut stamps = HashMap::new();
    for cells in &sheet.cells {
        let mut is_full = Vec::with_capacity(cells.ids.len());
        for run in cells.ids.chunk_by(u32::eq) {
            let places = is_full.len()..is_full.len() + run.len();
            let stamp = match stamps.entry(run[0]) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let tile = tilesets.tile(run[0]);
                    new.insert(if is_solid(&tile) {
                        stamp(&tile, grid, drawing)?
                    } else {
                        Stamp::Shapes(Vec::new())
                    })
                }
            };
            is_full.resize(places.end, matches!(stamp, Stamp::Full));
            let Stamp::Shapes(lines) = stamp else { continue };
            for (line, place) in
                lines.iter().flat_map(|line| places.clone().map(move |place| (line, place)))
            {
                let cell =
                    DVec2::new((place % cells.size[0]) as f64, (place / cells.size[0]) as f64);
                let corner = offset + grid.corner(cells.corner + cell);
                let points = line.points.iter().map(|&point| corner + point);
                if line.is_closed {
                    drawing.ground.add(points)?;
                } else {
                    drawing.add_line(Polyline { points: points.collect(), is_closed: false })?;
                }
            }
        }
        let placement = Affine::translate((offset.x, offset.y))
            * grid.cells()
            * Affine::translate((cells.corner.x, cells.corner.y));
        drawing.ground.add_cells(placement, cells.size, is_full);
    }
    Ok(())
}
