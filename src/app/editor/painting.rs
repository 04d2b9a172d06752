//! Turns painted cells into an edit: of the grids that are there, of new ones, and of solids that are in the way.

use std::collections::{BTreeMap, HashSet};

use bevy::math::IVec2;
use collision::{Bounds, DVec2, Tile, TileGrid};
use level::{Error, Tiles};

use super::selection;
use super::solid_changes::SolidChanges;
use super::stroke::Stroke;
use crate::app::simulation::{Action, EditedLevel, GridId};

/// The columns and rows of a grid that is made for paint outside the others.
const NEW_GRID_SIDE: i32 = 16;

/// `None` if it would change nothing.
pub fn painting(level: &EditedLevel, stroke: &Stroke, tile: Tile) -> Result<Option<Action>, Error> {
    let rows = stroke.rows();
    let Some(area) = rows.iter().copied().reduce(Bounds::union) else { return Ok(None) };
    let cell_at = |point| stroke.lattice.cell_at(point);
    let mut actions = Vec::new();
    let mut painted = HashSet::new();
    for (&id, tiles) in level.ground.grids.iter() {
        let grid = tiles.placed()?;
        let mut changes = Vec::new();
        let mut covered = Vec::new();
        for own in grid.cells_in(area) {
            let cell = cell_at(grid.centre_of(own));
            if stroke.has(cell) {
                // Where grids overlap, the first takes the paint and the others are cleared.
                changes.push((own, if painted.contains(&cell) { Tile::OPEN } else { tile }));
                covered.push(cell);
            }
        }
        painted.extend(covered);
        actions.extend(setting_cells(id, &grid, changes));
    }
    if tile != Tile::OPEN {
        let outside = stroke.cells().filter(|cell| !painted.contains(cell));
        actions.extend(new_grids(level, stroke, outside, tile)?);
    }
    if tile != Tile::SOLID {
        let cuts: Vec<_> = rows.into_iter().map(Bounds::corners).collect();
        actions.extend(cutting_solids(level, &cuts)?.into_actions(level));
    }
    Ok((!actions.is_empty()).then(|| Action::all(actions)))
}

/// `changes` are in rows. `None` if the tiles are there already.
pub fn setting_cells(
    id: GridId,
    grid: &TileGrid,
    changes: impl IntoIterator<Item = (IVec2, Tile)>,
) -> Option<Action> {
    let mut runs: Vec<(IVec2, String)> = Vec::new();
    for (cell, tile) in changes.into_iter().filter(|&(cell, tile)| grid.get(cell) != tile) {
        match runs.last_mut() {
            Some((first, run)) if *first + IVec2::X * run.len() as i32 == cell => {
                run.push(tile.to_char()?)
            }
            _ => runs.push((cell, tile.to_char()?.into())),
        }
    }
    (!runs.is_empty()).then_some(Action::Cells(id, runs))
}

fn new_grids(
    level: &EditedLevel,
    stroke: &Stroke,
    cells: impl Iterator<Item = IVec2>,
    tile: Tile,
) -> Result<Option<Action>, Error> {
    let side = IVec2::splat(NEW_GRID_SIDE);
    let empty = TileGrid::new(side.as_uvec2(), stroke.lattice.cell)?;
    let mut grids = BTreeMap::new();
    for cell in cells {
        let square = cell.div_euclid(side);
        let top_left = stroke.lattice.corner_of((square + IVec2::Y) * side);
        let tiles =
            grids.entry(square.to_array()).or_insert_with(|| Tiles::new(top_left, empty.clone()));
        tiles.grid.set(cell.rem_euclid(side), tile);
    }
    let added: Vec<_> = level.fresh_ids().map(GridId).zip(grids.into_values().map(Some)).collect();
    Ok((!added.is_empty()).then_some(Action::Grids(added)))
}

/// Takes these quadrilaterals out of every solid that does not move.
pub fn cutting_solids(level: &EditedLevel, cuts: &[[DVec2; 4]]) -> Result<SolidChanges, Error> {
    let mut changes = SolidChanges::default();
    for (key, solid) in selection::all_solids(level) {
        let bounds = solid.bounds();
        let is_near =
            |cut: &[DVec2; 4]| Bounds::of_points(*cut).is_some_and(|cut| cut.overlaps(bounds));
        let near: Vec<_> = cuts.iter().copied().filter(is_near).collect();
        let moves =
            key.group().is_some_and(|group| level.groups[&group].properties.track.is_some());
        if !near.is_empty() && !moves {
            let pieces = level::cut_out(solid, &near)?;
            // A cut that misses would still renumber the corners, and count as an edit.
            if pieces.iter().map(area).sum::<f64>() < area(solid) * (1.0 - 1e-9) {
                changes.replace(key, pieces);
            }
        }
    }
    Ok(changes)
}

fn area(solid: &collision::SolidShape) -> f64 {
    let corner = solid.outline()[0];
    solid.sides().map(|side| 0.5 * (side.a - corner).perp_dot(side.b - corner)).sum()
}
