//! Draws an object where Tiled does.

use collision::DVec2;
use kurbo::{Affine, BezPath, Point, Rect, Shape, Size};

use super::grid::{Grid, Layout};
use super::library::Placed;
use super::model::{Object, value_of};
use super::shapes;
use crate::export::{HOLE, OUTLINE, RADIUS_PROPERTY, SHAPE_PROPERTY, SOLID};
use crate::import::drawing::Drawing;
use crate::import::properties;
use crate::import::vector::vector;
use crate::{Error, MapObject, ObjectShape, Property};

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
        let corner = -shapes::anchor(&tile.tileset, grid.layout == Layout::Isometric)
            * DVec2::new(size.width, size.height);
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
            object.name(),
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
        Some(tile) => {
            // The tileset's offset grows with the tile.
            let offset = tile
                .tileset
                .tileoffset
                .map_or(DVec2::ZERO, |offset| DVec2::new(offset.x, offset.y));
            let stretch =
                DVec2::new(size.width / tile.size().width, size.height / tile.size().height);
            let offset = if stretch.is_finite() { offset * stretch } else { offset };
            vec![(frame + kurbo::Vec2::new(offset.x, offset.y)).to_path(1.0)]
        }
        None => shapes::outline(object).into_iter().collect(),
    };
    let stated = value_of(&object.properties, SHAPE_PROPERTY).and_then(|value| value.as_str());
    paths.into_iter().map(|path| placement * path).try_for_each(|path| match (stated, role) {
        (Some(what @ (SOLID | HOLE)), _) => drawing.add_exact_solid(&path, what == HOLE),
        (Some(OUTLINE), _) | (_, Role::Outline) => drawing.add_path(&path),
        _ => drawing.add_solid_path(&path),
    })
}

/// The object as a game is told of it, in the file's coordinates. One that is past the limits has no outline.
pub fn describe(
    object: &Object,
    tile: Option<&Placed>,
    grid: Grid,
    offset: DVec2,
    drawing: &Drawing,
) -> MapObject {
    let (placement, size) = place(object, tile, grid, offset);
    let frame =
        (size != Size::ZERO).then(|| Rect::from_origin_size(Point::ZERO, size).to_path(1.0));
    let path = shapes::outline(object).or(frame);
    let own = path.as_ref().map_or(Rect::ZERO, Shape::bounding_box);
    let position = vector(placement * own.center());
    let outline = path.as_ref().map_or(Some(vec![position]), |path| {
        Some(drawing.flatten(&(placement * path)).ok()?.pop()?.points)
    });
    let mut outline = outline.unwrap_or_default();
    let shape = match object {
        _ if path.is_none() => ObjectShape::Point,
        Object { polygon: Some(_), .. } => ObjectShape::Polygon,
        Object { polyline: Some(_), .. } => ObjectShape::Polyline,
        Object { ellipse: true, .. } => ObjectShape::Ellipse,
        Object { capsule: true, .. } => ObjectShape::Capsule,
        _ => ObjectShape::Rectangle,
    };
    if shape != ObjectShape::Polyline && outline.len() > 1 && outline.first() == outline.last() {
        outline.pop();
    }
    let listed = |property: &super::model::Property| {
        let id =
            (property.kind == "object").then(|| Property::Text(properties::text(&property.value)));
        Some((property.name.clone(), id.or_else(|| properties::listed(&property.value))?))
    };
    MapObject {
        id: object.id.map(|id| id.to_string()).unwrap_or_default(),
        name: object.name().to_owned(),
        class: object.labels().class.to_owned(),
        position,
        size: DVec2::new(own.width(), own.height()),
        rotation: object.rotation.unwrap_or_default().to_radians(),
        shape,
        outline,
        // Last first, so that an object's own value replaces its template's.
        properties: object.properties.iter().rev().filter_map(listed).collect(),
        ..MapObject::default()
    }
}

fn stated_radius(object: &Object) -> Option<f64> {
    properties::text(value_of(&object.properties, RADIUS_PROPERTY)?).parse().ok()
}
