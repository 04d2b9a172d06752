//! What a tile's flips do to its walls.

use bevy_ecs_tilemap::prelude::TileFlip;
use wallslide::collision::{DVec2, Tile, TileShape};

/// Each shape that has a direction, with the corner or the side of the cell that it is in.
const DIRECTIONS: [(TileShape, DVec2); 8] = [
    (TileShape::BottomLeft, DVec2::new(-1.0, -1.0)),
    (TileShape::BottomRight, DVec2::new(1.0, -1.0)),
    (TileShape::TopRight, DVec2::new(1.0, 1.0)),
    (TileShape::TopLeft, DVec2::new(-1.0, 1.0)),
    (TileShape::LedgeDown, DVec2::NEG_Y),
    (TileShape::LedgeRight, DVec2::X),
    (TileShape::LedgeUp, DVec2::Y),
    (TileShape::LedgeLeft, DVec2::NEG_X),
];

/// `point` is measured from the tile's middle. The diagonal flip comes first, and keeps the top left corner.
pub fn flipped_point(point: DVec2, flip: TileFlip) -> DVec2 {
    let point = if flip.d { DVec2::new(-point.y, -point.x) } else { point };
    point * DVec2::from([flip.x, flip.y].map(|is_flipped| if is_flipped { -1.0 } else { 1.0 }))
}

pub fn flipped_tile(tile: Tile, flip: TileFlip) -> Tile {
    let own = DIRECTIONS.iter().find(|&&(shape, _)| shape == tile.shape());
    let direction = own.map(|&(_, direction)| flipped_point(direction, flip));
    let flipped = DIRECTIONS.iter().find(|&&(_, other)| Some(other) == direction);
    flipped.map_or(tile, |&(shape, _)| Tile::new(shape).on_layer(tile.layer()))
}
