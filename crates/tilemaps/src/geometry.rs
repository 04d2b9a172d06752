//! Where a tilemap's cells are, in its own coordinates.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;
use wallslide::collision::{DAffine2, DVec2, OutOfRange, SolidShape, TileGrid};

/// On a tilemap: how far the middle of each cell is from the middle of its tile's picture. It is for pictures
/// that are larger than their cells, such as tall walls.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct CellOffset(pub Vec2);

#[derive(QueryData)]
pub struct Geometry {
    size: &'static TilemapSize,
    grid_size: &'static TilemapGridSize,
    tile_size: &'static TilemapTileSize,
    map_type: &'static TilemapType,
    anchor: &'static TilemapAnchor,
    offset: Option<&'static CellOffset>,
}

pub type ChangedGeometry = Or<(
    Changed<TilemapSize>,
    Changed<TilemapGridSize>,
    Changed<TilemapTileSize>,
    Changed<TilemapType>,
    Changed<TilemapAnchor>,
    Changed<CellOffset>,
)>;

impl GeometryItem<'_, '_> {
    pub fn middle_of_picture(&self, position: TilePos) -> DVec2 {
        position
            .center_in_world(self.size, self.grid_size, self.tile_size, self.map_type, self.anchor)
            .as_dvec2()
    }

    fn middle_of_cell(&self, position: TilePos) -> DVec2 {
        self.middle_of_picture(position) + self.offset.copied().unwrap_or_default().0.as_dvec2()
    }

    fn cell_size(&self) -> DVec2 {
        Vec2::from(self.grid_size).as_dvec2()
    }

    /// An open grid on the cells. It is of no use if they have a [`lone_cell`](Self::lone_cell).
    pub fn grid(&self) -> Result<TileGrid, OutOfRange> {
        let size = UVec2::new(self.size.x, self.size.y);
        let first = self.middle_of_cell(TilePos::new(0, 0));
        let half = 0.5 * self.cell_size();
        if *self.map_type == TilemapType::Square {
            return TileGrid::new(size, self.cell_size())?.at(first - half);
        }
        let left_corner = first - half.with_y(0.0);
        TileGrid::new(size, DVec2::ONE)?.placed(DAffine2::from_cols(
            half.with_y(-half.y),
            half,
            left_corner,
        ))
    }

    /// A cell as a solid, if the cells are not those of a grid.
    pub fn lone_cell(&self, position: TilePos) -> Option<SolidShape> {
        use HexCoordSystem::{Row, RowEven, RowOdd};
        // Half of the corners, in halves of the cell's size. The rest are opposite them.
        let corners: &[[f64; 2]] = match self.map_type {
            TilemapType::Square | TilemapType::Isometric(IsoCoordSystem::Diamond) => return None,
            TilemapType::Isometric(IsoCoordSystem::Staggered) => &[[1.0, 0.0], [0.0, 1.0]],
            TilemapType::Hexagon(Row | RowEven | RowOdd) => &[[1.0, -0.5], [1.0, 0.5], [0.0, 1.0]],
            TilemapType::Hexagon(_) => &[[1.0, 0.0], [0.5, 1.0], [-0.5, 1.0]],
        };
        let spokes = corners.iter().map(|&corner| 0.5 * DVec2::from(corner) * self.cell_size());
        let middle = self.middle_of_cell(position);
        let spokes = spokes.clone().chain(spokes.map(|spoke| -spoke));
        SolidShape::new(spokes.map(|spoke| middle + spoke)).ok()
    }
}
