//! Merges tiles and polygons into solids, with long sides and none inside.

// Some of this is only for the importers.
#![cfg_attr(not(feature = "importers"), allow(dead_code))]

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashMap};

use collision::{Bounds, DAffine2, DVec2, ShapeError, SolidShape};
use glam::IVec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use crate::{Error, ErrorKind};

/// It bounds the time that merging takes, which is spent before the walls can be counted.
const MOST_CORNERS: usize = 3_000_000;

#[derive(Default)]
pub struct Ground {
    corners: Vec<DVec2>,
    /// Where each piece ends in `corners`.
    ends: Vec<usize>,
    /// The corners of other grounds that count towards the same limit.
    corners_elsewhere: usize,
    /// Those on one grid are laid over each other first, since crossed stripes would be costly to merge.
    grids: BTreeMap<GridKey, Grid>,
}

type GridKey = ([u64; 6], [usize; 2]);

struct Grid {
    /// From a cell's column and row to the drawing.
    placement: DAffine2,
    size: [usize; 2],
    is_full: Vec<bool>,
}

impl Ground {
    pub fn is_empty(&self) -> bool {
        self.corners.is_empty() && self.grids.is_empty()
    }

    /// Takes over the count of corners from the ground that was last added to.
    pub fn count_with(&mut self, last: &Self) {
        self.corners_elsewhere = last.corners_in_all().saturating_sub(self.corners.len());
    }

    fn corners_in_all(&self) -> usize {
        self.corners.len() + self.corners_elsewhere
    }

    /// A box round it all.
    pub fn bounds(&self) -> Option<Bounds> {
        let of_grids = self.grids.values().flat_map(|grid| {
            let [columns, rows] = grid.size.map(|count| count as f64);
            [(0.0, 0.0), (columns, 0.0), (columns, rows), (0.0, rows)]
                .map(|corner| grid.placement.transform_point2(corner.into()))
        });
        Bounds::of_points(self.corners.iter().copied().chain(of_grids))
    }

    /// Adds a filled polygon.
    pub fn add(&mut self, corners: impl IntoIterator<Item = DVec2>) -> Result<(), Error> {
        self.add_ring(corners, false)
    }

    fn add_ring(
        &mut self,
        corners: impl IntoIterator<Item = DVec2>,
        is_hole: bool,
    ) -> Result<(), Error> {
        let start = self.corners.len();
        self.corners.extend(corners);
        let piece = &mut self.corners[start..];
        // All wind one way, so that where they overlap they add up and do not cancel.
        let twice_area: f64 =
            piece.windows(2).map(|pair| (pair[0] - piece[0]).perp_dot(pair[1] - piece[0])).sum();
        if (twice_area < 0.0) != is_hole {
            piece.reverse();
        }
        self.ends.push(self.corners.len());
        if self.corners_in_all() > MOST_CORNERS {
            let cause = "the solid shapes have more than the limit of 3,000,000 corners before they are merged";
            return Err(ErrorKind::TooLarge.because(cause));
        }
        Ok(())
    }

    /// Adds the cells of a grid that are full, row by row. `placement` is from a cell's column and row.
    pub fn add_cells(&mut self, placement: DAffine2, size: [usize; 2], is_full: Vec<bool>) {
        match self.grids.entry((placement.to_cols_array().map(f64::to_bits), size)) {
            Entry::Vacant(new) => {
                new.insert(Grid { placement, size, is_full });
            }
            Entry::Occupied(known) => {
                for (cell, is_full) in known.into_mut().is_full.iter_mut().zip(is_full) {
                    *cell |= is_full;
                }
            }
        }
    }

    /// Adds a grid's full cells as few rectangles.
    fn add_rectangles(
        &mut self,
        Grid { placement, size: [columns, rows], is_full }: Grid,
    ) -> Result<(), Error> {
        if columns == 0 || rows == 0 {
            return Ok(());
        }
        // Each run of full cells that is still growing downward, and the row where it began.
        let mut growing: BTreeMap<(usize, usize), usize> = BTreeMap::new();
        for row in 0..=rows {
            let mut runs = BTreeMap::new();
            let mut left = None;
            for column in 0..=columns {
                if row < rows && column < columns && is_full[row * columns + column] {
                    left.get_or_insert(column);
                } else if let Some(from) = left.take() {
                    let top = growing.remove(&(from, column)).unwrap_or(row);
                    runs.insert((from, column), top);
                }
            }
            // A run that this row did not continue is a finished rectangle.
            for ((left, right), top) in std::mem::replace(&mut growing, runs) {
                let corners = [(left, top), (right, top), (right, row), (left, row)];
                self.add(
                    corners
                        .map(|(x, y)| placement.transform_point2(DVec2::new(x as f64, y as f64))),
                )?;
            }
        }
        Ok(())
    }

    /// All the pieces together. They must be within the limits once multiplied by `scale`.
    pub fn merged(self, scale: f64) -> Result<Vec<SolidShape>, Error> {
        self.merged_by(FillRule::NonZero, scale)
    }

    fn merged_by(mut self, rule: FillRule, scale: f64) -> Result<Vec<SolidShape>, Error> {
        for grid in std::mem::take(&mut self.grids).into_values() {
            self.add_rectangles(grid)?;
        }
        if !self.corners.iter().all(|corner| corner.abs().max_element() < 1e15) {
            return Err(ErrorKind::OutOfRange
                .because("a tile's position is not a number, or is far past the limit"));
        }
        let Some(bounds) = self.bounds() else { return Ok(Vec::new()) };
        // The union works in whole numbers. A power of two keeps whole coordinates exact.
        let origin = bounds.centre().round();
        let most_steps = f64::from(1 << 28) / (bounds.size().max_element() + 1.0);
        let steps = most_steps.log2().floor().min(12.0).exp2();
        let mut overlay = Overlay::new(self.corners.len());
        let whole = |corner: DVec2| ((corner - origin) * steps).round().as_ivec2();
        let from_whole = |corner: IVec2| origin + corner.as_dvec2() / steps;
        let mut start = 0;
        for &end in &self.ends {
            let corners = self.corners[start..end].iter().map(|&corner| whole(corner));
            overlay.add_path_iter(
                corners.map(|corner| IntPoint::new(corner.x, corner.y)),
                ShapeType::Subject,
            );
            start = end;
        }
        // A corner that was drawn gets back the digits that it was drawn with.
        let moved = self.corners.iter().filter(|&&corner| from_whole(whole(corner)) != corner);
        let drawn: HashMap<_, _> = moved.map(|&corner| (whole(corner), corner)).collect();
        let rounded = |corner: &IntPoint| from_whole(IVec2::new(corner.x, corner.y));
        let exact = |corner: &IntPoint| {
            drawn.get(&IVec2::new(corner.x, corner.y)).copied().unwrap_or(rounded(corner))
        };
        let solid = |rings: &Vec<Vec<IntPoint>>| {
            let with = |corner: &dyn Fn(&IntPoint) -> DVec2| {
                solid_before_scaling(
                    rings.iter().map(|ring| ring.iter().map(corner).collect()).collect(),
                    scale,
                )
            };
            // Those digits can make two sides cross that only touched.
            Ok(with(&exact).or_else(|_| with(&rounded))?)
        };
        overlay.overlay(OverlayRule::Subject, rule).iter().map(solid).collect()
    }
}

/// The solid with this outline and these holes, which need be within the limits only once multiplied by `scale`.
pub fn solid_before_scaling(
    mut rings: Vec<Vec<DVec2>>,
    scale: f64,
) -> Result<SolidShape, ShapeError> {
    // A power of two changes no digits.
    let shrink = scale.min(1.0).log2().floor().exp2();
    for corner in rings.iter_mut().flatten() {
        *corner *= shrink;
    }
    let mut rings = rings.into_iter();
    let solid = SolidShape::with_holes(rings.next().unwrap_or_default(), rings.collect())?;
    Ok(solid.placed(|corner| corner / shrink))
}

/// What is left of a solid once these quadrilaterals are taken out of it.
pub fn cut_out(solid: &SolidShape, cuts: &[[DVec2; 4]]) -> Result<Vec<SolidShape>, Error> {
    let mut ground = Ground::default();
    ground.add(solid.outline().iter().copied())?;
    for hole in solid.holes().iter().map(Vec::as_slice).chain(cuts.iter().map(|cut| &cut[..])) {
        ground.add_ring(hole.iter().copied(), true)?;
    }
    ground.merged_by(FillRule::Positive, 1.0)
}
