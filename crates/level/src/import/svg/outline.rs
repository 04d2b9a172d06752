//! A shape's outline, with the digits that it was written with. usvg keeps only `f32`s.

use kurbo::{Affine, BezPath, PathEl, Point};
use roxmltree::Node;
use svgtypes::{SimplePathSegment, SimplifyingPathParser};
use usvg::tiny_skia_path::PathSegment;

/// The shortest decimal that rounds to this, which is what the file said unless that was very long.
fn widened(value: f32) -> f64 {
    if value.fract() == 0.0 {
        value.into()
    } else {
        value.to_string().parse().unwrap_or(value.into())
    }
}

pub fn transform(t: usvg::Transform) -> Affine {
    Affine::new([t.sx, t.ky, t.kx, t.sy, t.tx, t.ty].map(widened))
}

/// In its own frame. `source` is its element, if that is known.
pub fn outline(path: &usvg::Path, source: Option<Node>) -> BezPath {
    let data = source
        .filter(|source| source.tag_name().name() == "path")
        .and_then(|source| source.attribute("d"));
    let elements: Vec<PathEl> = match data {
        Some(data) => {
            SimplifyingPathParser::from(data).map_while(Result::ok).map(from_text).collect()
        }
        None => path.data().segments().map(from_usvg).collect(),
    };
    // A fill closes what is open.
    let mut outline = Vec::new();
    for part in elements.chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
        outline.extend_from_slice(part);
        let has_area =
            part.len() > 2 || !matches!(part.last(), Some(PathEl::LineTo(_) | PathEl::MoveTo(_)));
        if path.fill().is_some() && has_area && part.last() != Some(&PathEl::ClosePath) {
            outline.push(PathEl::ClosePath);
        }
    }
    BezPath::from_vec(outline)
}

fn from_text(segment: SimplePathSegment) -> PathEl {
    match segment {
        SimplePathSegment::MoveTo { x, y } => PathEl::MoveTo((x, y).into()),
        SimplePathSegment::LineTo { x, y } => PathEl::LineTo((x, y).into()),
        SimplePathSegment::Quadratic { x1, y1, x, y } => {
            PathEl::QuadTo((x1, y1).into(), (x, y).into())
        }
        SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
            PathEl::CurveTo((x1, y1).into(), (x2, y2).into(), (x, y).into())
        }
        SimplePathSegment::ClosePath => PathEl::ClosePath,
    }
}

fn from_usvg(segment: PathSegment) -> PathEl {
    let point = |p: usvg::tiny_skia_path::Point| Point::new(widened(p.x), widened(p.y));
    match segment {
        PathSegment::MoveTo(to) => PathEl::MoveTo(point(to)),
        PathSegment::LineTo(to) => PathEl::LineTo(point(to)),
        PathSegment::QuadTo(via, to) => PathEl::QuadTo(point(via), point(to)),
        PathSegment::CubicTo(first, second, to) => {
            PathEl::CurveTo(point(first), point(second), point(to))
        }
        PathSegment::Close => PathEl::ClosePath,
    }
}
