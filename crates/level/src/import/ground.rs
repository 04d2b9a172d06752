//! Solid ground: tiles merged into one outline, with long walls and none inside.

use std::collections::BTreeMap;

use collision::{Bounds, DVec2, Segment};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use crate::model::too_many_walls;
use crate::{Error, ErrorKind, MAX_WALLS};

/// Pieces meet, so their outline has fewer corners than they do, but seldom by this much.
const MOST_CORNERS: usize = 3 * MAX_WALLS / 2;

#[derive(Default)]
pub struct Ground {
    corners: Vec<DVec2>,
    /// Where each piece ends in `corners`.
    ends: Vec<usize>,
}

impl Ground {
    /// Adds a filled polygon.
    pub fn add(&mut self, corners: impl IntoIterator<Item = DVec2>) -> Result<(), Error> {
        let start = self.corners.len();
        self.corners.extend(corners);
        let piece = &mut self.corners[start..];
        // All wind one way, so that where they overlap they add up and do not cancel.
        let twice_area: f64 =
            piece.windows(2).map(|pair| (pair[0] - piece[0]).perp_dot(pair[1] - piece[0])).sum();
        if twice_area < 0.0 {
            piece.reverse();
        }
        self.ends.push(self.corners.len());
        if self.corners.len() > MOST_CORNERS { Err(too_many_walls()) } else { Ok(()) }
    }

    /// Adds the cells of a grid for which `is_full` says so, as few rectangles.
    pub fn add_cells(
        &mut self,
        origin: DVec2,
        cell: DVec2,
        [columns, rows]: [usize; 2],
        mut is_full: impl FnMut(usize) -> bool,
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
                if row < rows && column < columns && is_full(row * columns + column) {
                    left.get_or_insert(column);
                } else if let Some(from) = left.take() {
                    let top = growing.remove(&(from, column)).unwrap_or(row);
                    runs.insert((from, column), top);
                }
            }
            // A run that this row did not continue is a finished rectangle.
            for ((left, right), top) in std::mem::replace(&mut growing, runs) {
                let corners = [(left, top), (right, top), (right, row), (left, row)];
                self.add(corners.map(|(x, y)| origin + DVec2::new(x as f64, y as f64) * cell))?;
            }
        }
        Ok(())
    }

    /// The outline of all the pieces together. The ground is on each wall's left.
    pub fn outline(&self) -> Result<Vec<Segment>, Error> {
        if !self.corners.iter().all(|corner| corner.abs().max_element() < 1e15) {
            return Err(ErrorKind::OutOfRange
                .because("a tile's position is not a number, or is far past the limit"));
        }
        let Some(bounds) =
            self.corners.iter().map(|&corner| Bounds::around(corner, 0.0)).reduce(Bounds::union)
        else {
            return Ok(Vec::new());
        };
        // The union works in whole numbers. A power of two keeps whole coordinates exact.
        let origin = bounds.centre().round();
        let most_steps = f64::from(1 << 28) / (bounds.size().max_element() + 1.0);
        let steps = most_steps.log2().floor().min(12.0).exp2();
        let mut overlay = Overlay::new(self.corners.len());
        let mut start = 0;
        for &end in &self.ends {
            let whole =
                self.corners[start..end].iter().map(|&corner| ((corner - origin) * steps).round());
            overlay.add_path_iter(
                whole.map(|corner| IntPoint::new(corner.x as i32, corner.y as i32)),
                ShapeType::Subject,
            );
            start = end;
        }
        let mut walls = Vec::new();
        for outline in overlay.overlay(OverlayRule::Subject, FillRule::NonZero).iter().flatten() {
            let corners = outline
                .iter()
                .map(|corner| origin + DVec2::new(corner.x.into(), corner.y.into()) / steps);
            walls.extend(corners.clone().zip(corners.cycle().skip(1)).map(Segment::from));
        }
        Ok(walls)
    }
}
