//! Finds which of many boxes overlap another. It is made to be rebuilt on every tick.
//!
//! Boxes are sorted by size into levels. Each level is a hashed grid whose cells are as large as its
//! largest box, and lists a box once, in the cell of its centre.

use crate::Bounds;

/// Added before a coordinate is cut to a whole number, so that cutting always rounds down.
const CELL_BIAS: f64 = (1u64 << 40) as f64;

/// This many boxes are quicker to test in turn than to put in a grid.
const FEW: usize = 16;

/// Numbered boxes.
#[derive(Clone, Debug, Default)]
pub struct BoxGrid {
    boxes: Vec<Option<Bounds>>,
    levels: Vec<Level>,
    /// The boxes that have changed since the levels were built.
    strays: Vec<usize>,
    is_stray: Vec<bool>,
}

impl BoxGrid {
    /// Starts again with these boxes, numbered in order.
    pub fn reset(&mut self, boxes: impl Iterator<Item = Option<Bounds>>) {
        self.boxes.clear();
        self.boxes.extend(boxes);
        self.rebuild();
    }

    /// Changes, adds or removes a box. Call [`rebuild_if_stale`](Self::rebuild_if_stale) after a batch of these.
    pub fn set(&mut self, id: usize, bounds: Option<Bounds>) {
        if id >= self.boxes.len() {
            self.boxes.resize(id + 1, None);
            self.is_stray.resize(id + 1, false);
        }
        self.boxes[id] = bounds;
        if !std::mem::replace(&mut self.is_stray[id], true) {
            self.strays.push(id);
        }
    }

    /// Rebuilds the levels, if so many have changed that searches would be slow.
    pub fn rebuild_if_stale(&mut self) {
        if self.strays.len() > FEW + self.boxes.len().isqrt() {
            self.rebuild();
        }
    }

    /// Visits each box that overlaps `bounds`, once.
    #[inline]
    pub fn near(&self, bounds: Bounds, mut visit: impl FnMut(usize)) {
        for level in &self.levels {
            level.near(bounds, |id| {
                if self.strays.is_empty() || !self.is_stray[id] {
                    visit(id);
                }
            });
        }
        for &id in &self.strays {
            if self.boxes[id].is_some_and(|other| other.overlaps(bounds)) {
                visit(id);
            }
        }
    }

    fn rebuild(&mut self) {
        self.strays.clear();
        self.is_stray.clear();
        self.is_stray.resize(self.boxes.len(), false);
        for level in &mut self.levels {
            level.members.clear();
        }
        // A box far smaller than the rest of the world is no use as a measure.
        let size = |bounds: &Bounds| bounds.size().max_element().max(1e-3);
        let smallest = self.boxes.iter().flatten().map(size).fold(f64::INFINITY, f64::min);
        let mut used = 0;
        for (id, bounds) in self.boxes.iter().enumerate() {
            let Some(bounds) = bounds else { continue };
            // Each level's boxes are up to four times as large as those of the one below.
            let mut class = 0;
            let mut largest = 4.0 * smallest;
            while size(bounds) > largest {
                class += 1;
                largest *= 4.0;
            }
            used = used.max(class + 1);
            if self.levels.len() < used {
                self.levels.resize_with(used, Level::default);
            }
            self.levels[class].members.push(Entry { bounds: *bounds, id: id as u32, row: 0 });
        }
        self.levels.retain(|level| !level.members.is_empty());
        for level in &mut self.levels {
            level.sort();
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    bounds: Bounds,
    id: u32,
    /// Tells apart the rows that share a bucket.
    row: u32,
}

#[derive(Clone, Debug, Default)]
struct Level {
    members: Vec<Entry>,
    /// The members in the order of their buckets.
    sorted: Vec<Entry>,
    /// Where each bucket begins in `sorted`, and where the last ends.
    starts: Vec<u32>,
    cell: f64,
    /// Buckets from one row to the next. Cells that are side by side have buckets that are too.
    stride: u64,
    /// One less than the number of buckets.
    mask: u64,
}

impl Level {
    /// A counting sort.
    fn sort(&mut self) {
        let sizes = self.members.iter().map(|entry| entry.bounds.size().max_element());
        self.cell = sizes.fold(1e-3, f64::max);
        let buckets = (4 * self.members.len()).next_power_of_two();
        self.mask = buckets as u64 - 1;
        self.stride = buckets.isqrt() as u64 | 1;
        self.starts.clear();
        self.starts.resize(buckets + 1, 0);
        self.sorted.resize(self.members.len(), self.members[0]);

        let mut members = std::mem::take(&mut self.members);
        let scale = self.cell.recip();
        // Until an entry is put in its place, `row` holds its bucket.
        for entry in &mut members {
            let [column, row] = cell_of(entry.bounds.centre(), scale);
            entry.row = self.bucket(column, row) as u32;
            self.starts[entry.row as usize] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for entry in &members {
            let start = &mut self.starts[entry.row as usize];
            *start -= 1;
            let [_, row] = cell_of(entry.bounds.centre(), scale);
            self.sorted[*start as usize] = Entry { row: row as u32, ..*entry };
        }
        self.members = members;
    }

    #[inline]
    fn bucket(&self, column: u64, row: u64) -> usize {
        (row.wrapping_mul(self.stride).wrapping_add(column) & self.mask) as usize
    }

    #[inline(always)]
    fn near(&self, bounds: Bounds, mut visit: impl FnMut(usize)) {
        // A little over half a cell, for the rounding of a centre.
        let centres = bounds.grown(0.501 * self.cell);
        let scale = self.cell.recip();
        let [left, bottom] = cell_of(centres.min, scale);
        let [right, top] = cell_of(centres.max, scale);
        let columns = right.saturating_sub(left) + 1;
        let rows = top.saturating_sub(bottom) + 1;
        if columns.saturating_mul(rows) > self.sorted.len() as u64 {
            let overlapping = self.sorted.iter().filter(|entry| entry.bounds.overlaps(bounds));
            return overlapping.for_each(|entry| visit(entry.id as usize));
        }
        let buckets = self.mask as usize + 1;
        for row in bottom..top + 1 {
            let first = self.bucket(left, row);
            let end = first + columns as usize;
            let wrapped = self.entries(0, end.saturating_sub(buckets));
            for entry in self.entries(first, end.min(buckets)).iter().chain(wrapped) {
                if entry.bounds.overlaps(bounds) & (entry.row == row as u32) {
                    visit(entry.id as usize);
                }
            }
        }
    }

    #[inline]
    fn entries(&self, first_bucket: usize, end_bucket: usize) -> &[Entry] {
        &self.sorted[self.starts[first_bucket] as usize..self.starts[end_bucket] as usize]
    }
}

#[inline]
fn cell_of(point: glam::DVec2, scale: f64) -> [u64; 2] {
    let cell = (point * scale + CELL_BIAS).max(glam::DVec2::ZERO);
    [cell.x as i64 as u64, cell.y as i64 as u64]
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;

    #[test]
    fn it_finds_what_testing_every_box_does_through_any_changes() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for spread in [10.0, 3000.0, 1e7] {
            let mut any_box = || {
                let centre = DVec2::new(rng.f64() - 0.5, rng.f64() - 0.5) * spread;
                Bounds::around(centre, 1.0 + 300.0 * rng.f64().powi(12))
            };
            let mut boxes: Vec<_> = (0..600).map(|_| Some(any_box())).collect();
            let mut grid = BoxGrid::default();
            grid.reset(boxes.iter().copied());
            for turn in 0..600 {
                let id = turn * 7 % boxes.len();
                boxes[id] = (turn % 5 != 0).then(&mut any_box);
                grid.set(id, boxes[id]);
                grid.rebuild_if_stale();
                let area = if turn == 9 { Bounds::EVERYTHING } else { any_box() };
                let mut found = Vec::new();
                grid.near(area, |id| found.push(id));
                found.sort_unstable();
                let overlaps = |id: &usize| boxes[*id].is_some_and(|other| other.overlaps(area));
                assert_eq!(found, (0..boxes.len()).filter(overlaps).collect::<Vec<_>>());
            }
        }
    }
}
