//! Tiled's objects and tiles' collision shapes, as walls.

use bevy::prelude::*;
use bevy_ecs_tiled::prelude::*;
use wallslide::Outline;
use wallslide::collision::{Bounds, DVec2, SolidShape};

use crate::flips::flipped_point;
use crate::wall_tile::TileShapes;

/// In the coordinates of its entity.
pub fn of_object(object: &tiled::ObjectData, map: &TiledMapAsset) -> TileShapes {
    let object = TiledObject::from_object_data(object);
    let mut shapes = TileShapes::default();
    add(&mut shapes, &object, map.object_vertices(&object, &GlobalTransform::IDENTITY));
    shapes
}

/// The same for an object that is a tile with collision shapes.
pub fn of_tile_object(object: &tiled::Object) -> Option<TileShapes> {
    let placed = object.get_tile()?;
    let tile = placed.get_tile()?;
    let tiled::ObjectShape::Rect { width, height } = object.shape else { return None };
    let size = Vec2::new(width, height).as_dvec2();
    let flip = TileFlip { x: placed.flip_h, y: placed.flip_v, d: false };
    Some(of_tile(&tile, flip)?.placed(|point| (point / picture_size(&tile) + 0.5) * size))
}

/// About the middle of its picture. `None` if it has no collision shapes.
pub fn of_tile(tile: &tiled::Tile, flip: TileFlip) -> Option<TileShapes> {
    let objects = tile.collision.as_ref()?.object_data();
    let mut shapes = TileShapes::default();
    for data in objects {
        let object = TiledObject::from_object_data(data);
        let turned = Quat::from_rotation_z(-data.rotation.to_radians());
        let place = Transform::from_xyz(data.x, -data.y, 0.0).with_rotation(turned);
        add(
            &mut shapes,
            &object,
            object.vertices(&place.into(), false, &default(), &default(), Vec2::ZERO),
        );
    }
    let middle = picture_size(tile) * DVec2::new(0.5, -0.5);
    (!objects.is_empty()).then(|| shapes.placed(|point| flipped_point(point - middle, flip)))
}

/// Whether they are only the square of a cell, which a grid holds more cheaply.
pub fn fills(shapes: &TileShapes, cell: Vec2) -> bool {
    let half = 0.5 * cell.as_dvec2();
    let corners = Bounds::spanning(-half, half).corners();
    let is_square = |solid: &SolidShape| {
        solid.outline().len() == 4 && corners.iter().all(|corner| solid.outline().contains(corner))
    };
    shapes.lines.is_empty() && matches!(&shapes.solids[..], [only] if is_square(only))
}

fn picture_size(tile: &tiled::Tile) -> DVec2 {
    Vec2::from(tile_size(tile)).as_dvec2()
}

/// A point and a text mark a place, and do not block. A ring that crosses itself blocks as an outline.
fn add(shapes: &mut TileShapes, object: &TiledObject, corners: Vec<geo::Coord<f32>>) {
    let corners = corners.iter().map(|corner| Vec2::new(corner.x, corner.y).as_dvec2());
    match (object, SolidShape::new(corners.clone())) {
        (TiledObject::Point | TiledObject::Text { .. }, _) => {}
        (TiledObject::Polyline { .. }, _) => shapes.lines.extend(Outline::open(corners).segments()),
        (_, Ok(solid)) => shapes.solids.push(solid),
        (_, Err(_)) => shapes.lines.extend(Outline::closed(corners).segments()),
    }
}
