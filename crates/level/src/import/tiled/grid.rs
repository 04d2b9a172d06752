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
    pub is_isometric: bool,
    /// In cells.
    size: DVec2,
}

impl Grid {
    pub fn of(map: &Map) -> Result<Self, Error> {
        let cause = match map.orientation.as_deref() {
            Some(known @ ("orthogonal" | "isometric")) => {
                let cell = DVec2::new(map.tilewidth, map.tileheight);
                return Ok(Self {
                    cell,
                    is_isometric: known == "isometric",
                    size: DVec2::new(map.width, map.height),
                });
            }
            Some(other) => format!(
                "this map is {other}, and only orthogonal and isometric Tiled maps are read"
            ),
            None => "not a Tiled map or an LDtk project: it has no orientation".to_owned(),
        };
        Err(ErrorKind::Unsupported.because(cause))
    }

    /// From a column and a row, which may be fractions, to the picture.
    pub fn cells(&self) -> Affine {
        let DVec2 { x, y } = self.cell;
        if self.is_isometric {
            Affine::new([0.5 * x, 0.5 * y, -0.5 * x, 0.5 * y, 0.5 * x * self.size.y, 0.0])
        } else {
            Affine::scale_non_uniform(x, y)
        }
    }

    /// From an object's coordinates to the picture. In an isometric map, both count in tile heights.
    pub fn objects(&self) -> Affine {
        if self.is_isometric {
            self.cells() * Affine::scale(self.cell.y.recip())
        } else {
            Affine::IDENTITY
        }
    }

    /// The top left corner of the box round a cell.
    pub fn corner(&self, cell: DVec2) -> DVec2 {
        let top = vector(self.cells() * Point::new(cell.x, cell.y));
        if self.is_isometric { top - 0.5 * self.cell * DVec2::X } else { top }
    }

    /// A cell's own corners, within its box.
    pub fn outline(&self) -> [DVec2; 4] {
        let square = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
        let diamond = [[0.5, 0.0], [1.0, 0.5], [0.5, 1.0], [0.0, 0.5]];
        if self.is_isometric { diamond } else { square }
            .map(|corner| DVec2::from(corner) * self.cell)
    }

    /// The picture's box.
    pub fn frame(&self, offset: DVec2) -> Bounds {
        let cells =
            if self.is_isometric { DVec2::splat(0.5 * self.size.element_sum()) } else { self.size };
        Bounds::spanning(offset, offset + cells * self.cell)
    }
}
