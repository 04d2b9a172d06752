//! Draws an object where Tiled does.

use collision::DVec2;
use kurbo::{Affine, BezPath, Point, Rect, Shape, Size};

use super::grid::Grid;
use super::library::Placed;
use super::model::Object;
use super::shapes;
use crate::Error;
use crate::export::RADIUS_PROPERTY;
use crate::import::drawing::Drawing;
use crate::import::vector::vector;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// No wall.
    Thing,
    /// Walls, as drawn.
    Outline,
    /// Walls, and merged with its neighbours if it is closed.
    Solid,
}

/// From an object's own box to the picture, and the size of that box.
pub fn place(object: &Object, tile: Option<&Placed>, grid: Grid, offset: DVec2) -> (Affine, Size) {
    let origin = offset + vector(grid.objects() * Point::new(object.x, object.y));
    let mut placement = Affine::translate((origin.x, origin.y)) * shapes::rotation(object);
    let mut size = shapes::size(object);
    if let Some(tile) = tile {
        size = if size == Size::ZERO { tile.size() } else { size };
        let corner =
            -shapes::anchor(&tile.tileset, grid.is_isometric) * DVec2::new(size.width, size.height);
        placement *= Affine::translate((corner.x, corner.y));
    } else {
        // A shape lies on the ground, where a tile stands upright.
        placement *= grid.objects().with_translation((0.0, 0.0).into());
    }
    (placement, size)
}

pub fn draw_object(
    object: &Object,
    tile: Option<&Placed>,
    grid: Grid,
    offset: DVec2,
    role: Role,
    drawing: &mut Drawing,
) -> Result<(), Error> {
    let (mut placement, size) = place(object, tile, grid, offset);
    let frame = Rect::from_origin_size(Point::ZERO, size);
    if role == Role::Thing {
        let labels = object.labels();
        drawing.things.offer(
            labels.name,
            labels.class,
            vector(placement * frame.center()),
            DVec2::new(size.width, size.height),
            stated_radius(object),
        );
        return Ok(());
    }
    if object.text.is_some() {
        drawing.warn("Text objects are not read.");
    }
    let paths: Vec<BezPath> = match tile {
        Some(tile) if tile.shapes().next().is_some() => {
            placement *= shapes::fit(&tile.tileset, tile.gid, tile.size(), size);
            tile.shapes().collect()
        }
        Some(_) => vec![frame.to_path(1.0)],
        None => shapes::outline(object).into_iter().collect(),
    };
    let add = if role == Role::Solid { Drawing::add_solid_path } else { Drawing::add_path };
    paths.into_iter().try_for_each(|path| add(drawing, &(placement * path)))
}

/// XML gives a number as text.
fn stated_radius(object: &Object) -> Option<f64> {
    let property = object.properties.iter().find(|property| property.name == RADIUS_PROPERTY)?;
    property.value.to_string().trim_matches('"').parse().ok()
}
