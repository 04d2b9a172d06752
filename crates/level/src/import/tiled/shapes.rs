//! The outlines of objects, and where a tile's own shapes go when it is flipped and placed.

use collision::DVec2;
use kurbo::{Affine, BezPath, Ellipse, Point, Rect, RoundedRect, Shape, Size, Vec2};

use super::model::{Object, Tileset, Vertex};

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;
/// On a hexagonal map, the diagonal flag and the next turn a tile by sixths.
pub const HEXAGONAL_TURNS: u32 = 0b11 << 28;
/// A tile id without its four flags.
pub const ID_BITS: u32 = (1 << 28) - 1;

/// From an object's own frame to its layer's: Tiled turns it clockwise about (x, y).
pub fn placement(object: &Object) -> Affine {
    Affine::translate((object.x, object.y)) * rotation(object)
}

pub fn rotation(object: &Object) -> Affine {
    let degrees = object.rotation.unwrap_or_default();
    let (sine, cosine) = degrees.to_radians().sin_cos();
    // Quarter turns are exact, so that edges which should meet do.
    let [sine, cosine] =
        [sine, cosine].map(|value| if degrees % 90.0 == 0.0 { value.round() } else { value });
    Affine::new([cosine, sine, -sine, cosine, 0.0, 0.0])
}

pub fn size(object: &Object) -> Size {
    Size::new(object.width.unwrap_or_default(), object.height.unwrap_or_default())
}

/// An object's outline in its own frame. Points, text and empty boxes have none.
pub fn outline(object: &Object) -> Option<BezPath> {
    let frame = Rect::from_origin_size(Point::ZERO, size(object));
    // Fine enough for any stretch or scale; it only sets how many cubic curves are used.
    let tolerance = (frame.size().max_side() * 1e-7).max(1e-9);
    if let Some(vertices) = object.polygon.as_ref().or(object.polyline.as_ref()) {
        let (first, rest) = vertices.split_first()?;
        let mut path = BezPath::new();
        path.move_to((first.x, first.y));
        for vertex in rest {
            path.line_to((vertex.x, vertex.y));
        }
        if object.polygon.is_some() {
            path.close_path();
        }
        Some(path)
    } else if object.point || object.text.is_some() || frame.size() == Size::ZERO {
        None
    } else if object.ellipse && frame.area() > 0.0 && frame.area().is_finite() {
        let mut path = Ellipse::from_rect(frame).to_path(tolerance);
        // Its last point misses its first by a rounding, which would leave a sliver of wall.
        let first = path.elements().first().and_then(|start| start.end_point());
        if let (Some(kurbo::PathEl::CurveTo(_, _, last)), Some(first)) =
            (path.elements_mut().last_mut(), first)
        {
            *last = first;
        }
        path.close_path();
        Some(path)
    } else if object.capsule && frame.area().is_finite() {
        Some(RoundedRect::from_rect(frame, frame.size().min_side() / 2.0).to_path(tolerance))
    } else {
        Some(frame.to_path(tolerance))
    }
}

/// Flips a tile of this size within its box, the diagonal first. Also returns the box's new size.
pub fn flips(gid: u32, mut size: Size) -> (Affine, Size) {
    let mut flip = Affine::IDENTITY;
    if gid & FLIP_DIAGONAL != 0 {
        flip = Affine::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]);
        size = Size::new(size.height, size.width);
    }
    if gid & FLIP_X != 0 {
        flip = Affine::new([-1.0, 0.0, 0.0, 1.0, size.width, 0.0]) * flip;
    }
    if gid & FLIP_Y != 0 {
        flip = Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, size.height]) * flip;
    }
    (flip, size)
}

/// From a tile's own frame to a box of size `drawn` at the origin, with the tileset's offset.
pub fn fit(tileset: &Tileset, gid: u32, own: Size, drawn: Size) -> Affine {
    let (flip, own) = flips(gid, own);
    let mut stretch = Vec2::new(drawn.width / own.width, drawn.height / own.height);
    if tileset.fillmode == "preserve-aspect-fit" {
        stretch = Vec2::new(stretch.x.min(stretch.y), stretch.x.min(stretch.y));
    }
    let spare =
        Vec2::new(drawn.width - own.width * stretch.x, drawn.height - own.height * stretch.y);
    let Vertex { x, y } = tileset.tileoffset.unwrap_or(Vertex { x: 0.0, y: 0.0 });
    Affine::translate(spare / 2.0)
        * Affine::scale_non_uniform(stretch.x, stretch.y)
        * Affine::translate((x, y))
        * flip
}

/// The point of a tile object's box that its (x, y) names, as a share of its size.
pub fn anchor(tileset: &Tileset, is_isometric: bool) -> DVec2 {
    let name = tileset.objectalignment.as_str();
    if matches!(name, "" | "unspecified") {
        return DVec2::new(if is_isometric { 0.5 } else { 0.0 }, 1.0);
    }
    let share = |low: &str, high: &str| {
        if name.contains(low) {
            0.0
        } else if name.contains(high) {
            1.0
        } else {
            0.5
        }
    };
    DVec2::new(share("left", "right"), share("top", "bottom"))
}
