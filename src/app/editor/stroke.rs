//! Which cells the brush, the rectangle and the fill cover.

use std::collections::BTreeSet;

use bevy::math::IVec2;
use collision::{Bounds, DVec2, Filtered, Segment, Tile, Walls, cast_ray, solid_at};

use super::lattice::Lattice;
use super::walls::LevelQuery;

/// The most cells that are painted at once.
pub const MOST_CELLS: usize = 250_000;

/// What the paint tool does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PaintOptions {
    pub shape: StrokeShape,
    pub tile: Tile,
}

impl Default for PaintOptions {
    fn default() -> Self {
        Self { shape: StrokeShape::Brush, tile: Tile::SOLID }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StrokeShape {
    Brush,
    Rectangle,
    Fill,
}

/// Some cells of a lattice.
pub struct Stroke {
    pub lattice: Lattice,
    /// Each is a row and then a column, so that they come in rows.
    cells: BTreeSet<(i32, i32)>,
}

impl Stroke {
    /// `None` if there are too many. No more than the limit are looked at.
    fn of(lattice: Lattice, cells: impl Iterator<Item = IVec2>) -> Option<Self> {
        let cells: Vec<_> = cells.take(MOST_CELLS + 1).map(|cell| (cell.y, cell.x)).collect();
        (cells.len() <= MOST_CELLS).then(|| Self { lattice, cells: cells.into_iter().collect() })
    }

    /// The cells along a line through these points. Each shares a side with the last, so that a corridor is open.
    pub fn brush(lattice: Lattice, points: &[DVec2]) -> Option<Self> {
        let cells: Vec<_> = points.iter().map(|&point| lattice.cell_at(point)).collect();
        let steps = cells.windows(2).flat_map(|pair| cells_along(pair[0], pair[1]));
        Self::of(lattice, cells.first().copied().into_iter().chain(steps))
    }

    /// The cells whose box has these two points.
    pub fn rectangle(lattice: Lattice, area: Bounds) -> Option<Self> {
        let [first, last] = [area.min, area.max].map(|point| lattice.cell_at(point));
        let row = |y| (first.x..=last.x).map(move |x| IVec2::new(x, y));
        Self::of(lattice, (first.y..=last.y).flat_map(row))
    }

    /// The cells that are like the one at `point` and joined to it, with no thin wall between. `None` if they
    /// run out of the level.
    pub fn fill(level: &LevelQuery, point: DVec2) -> Option<Self> {
        let lattice = level.lattice(point);
        let (walls, limit) = (level.fixed(), level.edited.bounds()?);
        let thin = Filtered::new(&walls, |wall| !walls.wall_kind(wall).is_solid);
        let layer_at = |cell| {
            solid_at(&walls, lattice.centre_of(cell)).map(|solid| walls.wall_kind(solid).layer)
        };
        let first = lattice.cell_at(point);
        let layer = layer_at(first);
        let mut cells = BTreeSet::from([(first.y, first.x)]);
        let mut queue = vec![first];
        while let Some(cell) = queue.pop() {
            let centre = lattice.centre_of(cell);
            if cells.len() > MOST_CELLS || !limit.contains(Bounds::around(centre, 0.0)) {
                return None;
            }
            for step in SIDES {
                let next = cell + step;
                if !cells.contains(&(next.y, next.x))
                    && layer_at(next) == layer
                    && matches!(cast_ray(&thin, centre, step.as_dvec2() * lattice.cell), Ok(None))
                {
                    cells.insert((next.y, next.x));
                    queue.push(next);
                }
            }
        }
        Some(Self { lattice, cells })
    }

    pub fn cells(&self) -> impl Iterator<Item = IVec2> {
        self.cells.iter().map(|&(y, x)| IVec2::new(x, y))
    }

    pub fn has(&self, cell: IVec2) -> bool {
        self.cells.contains(&(cell.y, cell.x))
    }

    /// The area of each unbroken part of a row.
    pub fn rows(&self) -> Vec<Bounds> {
        let firsts = self.cells().filter(|&cell| !self.has(cell - IVec2::X));
        let lasts = self.cells().filter(|&cell| !self.has(cell + IVec2::X));
        firsts.zip(lasts).map(|(first, last)| self.lattice.bounds(first, last)).collect()
    }

    pub fn outline(&self) -> Vec<Segment> {
        let sides_of = |cell: IVec2| {
            let corners = self.lattice.bounds(cell, cell).corners();
            let bare = (0..4).filter(move |&side| !self.has(cell + SIDES[side]));
            bare.map(move |side| Segment::new(corners[side], corners[(side + 1) % 4]))
        };
        self.cells().flat_map(sides_of).collect()
    }
}

/// Anticlockwise from the bottom.
const SIDES: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];

/// After `from`, up to `to`.
fn cells_along(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let line = (to - from).as_dvec2();
    let next = move |&cell: &IVec2| {
        let towards = (to - cell).signum();
        let steps =
            [towards.with_y(0), towards.with_x(0)].into_iter().filter(|&step| step != IVec2::ZERO);
        let aside = |cell: &IVec2| line.perp_dot((cell - from).as_dvec2()).abs();
        steps.map(|step| cell + step).min_by(|p, q| aside(p).total_cmp(&aside(q)))
    };
    std::iter::successors(Some(from), next).skip(1)
}
