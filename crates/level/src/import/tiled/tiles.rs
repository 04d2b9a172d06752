//! Draws a layer's tiles as solid ground.

use std::collections::HashSet;
use std::collections::hash_map::{Entry, HashMap};

use collision::DVec2;
use kurbo::{Affine, Size};

use super::grid::{Grid, Layout};
use super::library::{Placed, Tilesets};
use super::shapes::{self, ID_BITS};
use super::sheet::Sheet;
use crate::import::drawing::{Drawing, Polyline};
use crate::import::layers::Take;
use crate::import::vector::affine;
use crate::{Error, ErrorKind};

/// What one tile id puts in its cell.
enum Stamp {
    Full,
    /// Measured from the top left corner of the cell's box.
    Shapes(Vec<Polyline>),
}

/// From a tile's own frame to the box round its cell.
pub fn placement_in_cell(tile: &Placed, grid: Grid) -> Affine {
    let cell = grid.cell;
    let drawn = match tile.tileset.tilerendersize.as_str() {
        "grid" => Size::new(cell.x, cell.y),
        _ => shapes::flips(tile.gid, tile.size()).1,
    };
    // A tile stands on the bottom left corner of its cell.
    Affine::translate((0.0, cell.y - drawn.height))
        * shapes::fit(&tile.tileset, tile.gid, tile.size(), drawn)
}

fn stamp(tile: &Placed, grid: Grid, drawing: &mut Drawing) -> Result<Stamp, Error> {
    let placement = placement_in_cell(tile, grid);
    let mut lines = Vec::new();
    for shape in tile.shapes() {
        lines.extend(drawing.flatten(&(placement * shape))?);
    }
    let is_hexagonal = matches!(grid.layout, Layout::Staggered(stagger) if stagger.side != 0.0);
    if is_hexagonal && !lines.is_empty() && tile.gid & shapes::HEXAGONAL_TURNS != 0 {
        drawing.warn(
            "The collision shapes of hexagonal tiles that are turned may be in the wrong place.",
        );
    }
    let corners = grid.outline();
    if lines.is_empty() {
        let offset =
            tile.tileset.tileoffset.map_or(DVec2::ZERO, |offset| DVec2::new(offset.x, offset.y));
        lines.push(Polyline {
            points: corners.iter().map(|&corner| corner + offset).collect(),
            is_closed: true,
        });
    }
    let fills_cell = |line: &Polyline| {
        line.is_closed
            && line.points.len() == 4
            && corners.iter().all(|corner| line.points.contains(corner))
    };
    Ok(if grid.cells().is_some() && lines.iter().all(fills_cell) {
        Stamp::Full
    } else {
        Stamp::Shapes(lines)
    })
}

/// The ids of those of a layer's tiles that are walls.
pub fn solid_ids(
    sheet: &Sheet,
    take: Take,
    tilesets: &Tilesets,
    drawing: &mut Drawing,
) -> HashSet<u32> {
    let open_tile = sheet.open_tile(tilesets).filter(|_| take == Take::All);
    if open_tile.is_some() {
        let name = &sheet.name;
        drawing.note(format!(
            "In {name:?}, the first of its tileset's two tiles is taken to be open."
        ));
    }
    let is_solid = |&id: &u32| {
        let tile = tilesets.tile(id);
        let by_its_layer = match take {
            Take::Nothing | Take::Picked => false,
            Take::Marked => tile.is_marked(),
            Take::All => Some(id) != open_tile && tile.labels().stated != Some(false),
        };
        drawing.tiles.is_solid(&sheet.name, tile.name(), by_its_layer)
    };
    sheet.used.iter().copied().filter(is_solid).collect()
}

pub fn draw(
    sheet: &Sheet,
    solid: &HashSet<u32>,
    grid: Grid,
    tilesets: &Tilesets,
    drawing: &mut Drawing,
) -> Result<(), Error> {
    if !sheet.cells.is_empty() && !grid.cell.cmpgt(DVec2::ZERO).all() {
        return Err(
            ErrorKind::Malformed.because("the map's tilewidth and tileheight must be above zero")
        );
    }
    let offset = sheet.context.offset;
    let mut stamps = HashMap::new();
    for cells in &sheet.cells {
        let mut is_full = Vec::with_capacity(cells.ids.len());
        let columns = cells.size[0].max(1);
        for run in cells.ids.chunks(columns).flat_map(|row| row.chunk_by(u32::eq)) {
            let first = is_full.len();
            let stamp = match stamps.entry(run[0]) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(if solid.contains(&(run[0] & ID_BITS)) {
                    stamp(&tilesets.tile(run[0]), grid, drawing)?
                } else {
                    Stamp::Shapes(Vec::new())
                }),
            };
            is_full.resize(first + run.len(), matches!(stamp, Stamp::Full));
            let Stamp::Shapes(lines) = stamp else { continue };
            let cell =
                cells.corner + DVec2::new((first % columns) as f64, (first / columns) as f64);
            let corner = |step: usize| offset + grid.corner(cell + step as f64 * DVec2::X);
            for line in lines {
                if let Some(strip) = strip(line, grid, corner(0), corner(run.len() - 1)) {
                    drawing.part.ground.add(strip)?;
                } else {
                    (0..run.len()).try_for_each(|step| put(line, corner(step), drawing))?;
                }
            }
        }
        if let Some(to_picture) = grid.cells() {
            let placement = Affine::translate((offset.x, offset.y))
                * to_picture
                * Affine::translate((cells.corner.x, cells.corner.y));
            drawing.part.ground.add_cells(affine(placement), cells.size, is_full);
        }
    }
    Ok(())
}

/// The one rectangle that a row of copies makes, if the shape is a box as wide as its cell. `first` and
/// `last` are the corners of the cells at the row's ends.
fn strip(line: &Polyline, grid: Grid, first: DVec2, last: DVec2) -> Option<[DVec2; 4]> {
    let &[a, b, c, d] = line.points.as_slice() else { return None };
    let (low, high) = (a.min(c), a.max(c));
    let others = [DVec2::new(a.x, c.y), DVec2::new(c.x, a.y)];
    let is_box = line.is_closed && (others == [b, d] || others == [d, b]);
    let copies_meet = grid.layout == Layout::Orthogonal && high.x - low.x >= grid.cell.x;
    let (low, high) = (first + low, last + high);
    (is_box && copies_meet).then(|| [low, low.with_x(high.x), high, high.with_x(low.x)])
}

/// Draws one of a tile's shapes in the cell with this corner.
fn put(line: &Polyline, corner: DVec2, drawing: &mut Drawing) -> Result<(), Error> {
    let points = line.points.iter().map(|&point| corner + point);
    if line.is_closed {
        drawing.part.ground.add(points)
    } else {
        drawing.add_line(Polyline { points: points.collect(), is_closed: false })
    }
}
