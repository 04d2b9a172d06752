//! Where a map's cells and objects are drawn.

use collision::{Bounds, DVec2};
use kurbo::{Affine, Point};

use super::model::Map;
use crate::import::vector::vector;
use crate::{Error, ErrorKind};

#[derive(Clone, Copy)]
pub struct Grid {
    /// The box round one cell.
    pub cell: DVec2,
    pub layout: Layout,
    /// In cells.
    size: DVec2,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Orthogonal,
    Isometric,
    /// Hexagons, or diamonds, with every other row or column shifted by half a cell.
    Staggered(Stagger),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Stagger {
    /// 1 if rows are shifted, and 0 if columns are.
    axis: usize,
    shifts_even: bool,
    /// The length of a hexagon's two sides that run along that axis. Diamonds have none.
    pub side: f64,
}

impl Grid {
    pub fn of(map: &Map) -> Result<Self, Error> {
        let mut cell = DVec2::new(map.tilewidth, map.tileheight);
        let layout = match map.orientation.as_deref() {
            Some("orthogonal") => Layout::Orthogonal,
            Some("isometric") => Layout::Isometric,
            Some(name @ ("staggered" | "hexagonal")) => {
                // Tiled makes these sizes even.
                cell = (cell / 2.0).floor() * 2.0;
                Layout::Staggered(Stagger {
                    axis: usize::from(map.staggeraxis != "x"),
                    shifts_even: map.staggerindex == "even",
                    side: if name == "hexagonal" { map.hexsidelength } else { 0.0 },
                })
            }
            Some(other) => {
                let cause = format!(
                    "this map is {other}, and only orthogonal, isometric, staggered and hexagonal Tiled maps are read"
                );
                return Err(ErrorKind::Unsupported.because(cause));
            }
            None => {
                return Err(ErrorKind::Unsupported
                    .because("not a Tiled map or an LDtk project: it has no orientation"));
            }
        };
        Ok(Self { cell, layout, size: DVec2::new(map.width, map.height) })
    }

    /// From a column and a row, which may be fractions, to the picture. Staggered cells have no such map.
    pub fn cells(&self) -> Option<Affine> {
        let DVec2 { x, y } = self.cell;
        match self.layout {
            Layout::Orthogonal => Some(Affine::scale_non_uniform(x, y)),
            Layout::Isometric => Some(isometric(self.cell, self.size.y)),
            Layout::Staggered(_) => None,
        }
    }

    /// From an object's coordinates to the picture.
    pub fn objects(&self) -> Affine {
        if self.layout == Layout::Isometric {
            isometric_objects(self.cell, self.size.y)
        } else {
            Affine::IDENTITY
        }
    }

    /// The top left corner of the box round a cell.
    pub fn corner(&self, cell: DVec2) -> DVec2 {
        match self.layout {
            Layout::Orthogonal => cell * self.cell,
            Layout::Isometric => {
                vector(isometric(self.cell, self.size.y) * Point::new(cell.x, cell.y))
                    - 0.5 * self.cell * DVec2::X
            }
            Layout::Staggered(stagger @ Stagger { axis, shifts_even, .. }) => {
                let is_shifted = (cell[axis].rem_euclid(2.0) == 0.0) == shifts_even;
                let mut corner =
                    cell * self.cell + if is_shifted { 0.5 * self.cell } else { DVec2::ZERO };
                corner[axis] = cell[axis] * (self.cell[axis] - stagger.tip(self.cell));
                corner
            }
        }
    }

    /// A cell's own corners, within its box.
    pub fn outline(&self) -> Vec<DVec2> {
        let stagger = match self.layout {
            Layout::Orthogonal => return Bounds::spanning(DVec2::ZERO, self.cell).corners().into(),
            Layout::Isometric => Stagger { axis: 1, shifts_even: false, side: 0.0 },
            Layout::Staggered(stagger) => stagger,
        };
        let (length, width) = (self.cell[stagger.axis], self.cell[1 - stagger.axis]);
        let tip = if stagger.side == 0.0 { 0.5 * length } else { stagger.tip(self.cell) };
        let corners = [
            (0.5, 0.0),
            (1.0, tip),
            (1.0, length - tip),
            (0.5, length),
            (0.0, length - tip),
            (0.0, tip),
        ];
        let place = |(across, along): (f64, f64)| {
            if stagger.axis == 1 {
                DVec2::new(across * width, along)
            } else {
                DVec2::new(along, across * width)
            }
        };
        let mut corners: Vec<_> = corners.map(place).into();
        corners.dedup();
        corners
    }

    /// The picture's box.
    pub fn frame(&self, offset: DVec2) -> Bounds {
        let size = match self.layout {
            Layout::Orthogonal => self.size * self.cell,
            Layout::Isometric => 0.5 * self.size.element_sum() * self.cell,
            Layout::Staggered(stagger) => {
                let (axis, tip) = (stagger.axis, stagger.tip(self.cell));
                let mut size = (self.size + 0.5) * self.cell;
                size[axis] = self.size[axis] * (self.cell[axis] - tip) + tip;
                size
            }
        };
        Bounds::spanning(offset, offset + size)
    }

    /// The corners of the ground that the cells cover. Where their edge is jagged, the teeth are left out.
    pub fn ground(&self, offset: DVec2) -> [DVec2; 4] {
        let corners = Bounds::spanning(DVec2::ZERO, self.size).corners();
        let Some(cells) = self.cells() else {
            let Bounds { min, max } = self.frame(offset);
            return Bounds::spanning(min + 0.5 * self.cell, max - 0.5 * self.cell).corners();
        };
        corners.map(|corner| offset + vector(cells * Point::new(corner.x, corner.y)))
    }
}

impl Stagger {
    /// How far a cell's point reaches into the next row or column.
    fn tip(self, cell: DVec2) -> f64 {
        ((cell[self.axis] - self.side) / 2.0).floor()
    }
}

fn isometric(DVec2 { x, y }: DVec2, rows: f64) -> Affine {
    Affine::new([0.5 * x, 0.5 * y, -0.5 * x, 0.5 * y, 0.5 * x * rows, 0.0])
}

/// On an isometric grid of this many rows, both of an object's coordinates count in the cell's height.
pub fn isometric_objects(cell: DVec2, rows: f64) -> Affine {
    isometric(cell, rows) * Affine::scale(cell.y.recip())
}
