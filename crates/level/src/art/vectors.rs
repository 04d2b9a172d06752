//! Paints an SVG, on white paper.

use collision::{Bounds, DVec2};
use resvg::tiny_skia::Color;
use usvg::{Group, Node, Path, Tree};

use super::canvas::{Canvas, bounds_of, shared_area};
use crate::Error;
use crate::model::too_many;

const MOST_DASHES: usize = 1_000_000;

pub struct Vectors {
    tree: Tree,
    /// Where the page's corner is in the map.
    corner: DVec2,
    pub bounds: Bounds,
}

impl Vectors {
    pub fn new(tree: Tree, corner: DVec2) -> Result<Self, Error> {
        if sum_over(tree.root(), &dashes) > MOST_DASHES as f64 {
            return Err(too_many(MOST_DASHES, "dashes"));
        }
        let page = DVec2::new(tree.size().width().into(), tree.size().height().into());
        // Shapes off the page are walls too.
        let content = tree.root().abs_stroke_bounding_box().map(bounds_of);
        let Bounds { min, max } =
            content.into_iter().fold(Bounds::spanning(DVec2::ZERO, page), Bounds::union);
        Ok(Self { tree, corner, bounds: Bounds::spanning(corner + min, corner + max) })
    }

    /// About how much of `area` is painted, counting each shape anew.
    pub fn covered(&self, area: Bounds) -> f64 {
        let area = Bounds::spanning(area.min - self.corner, area.max - self.corner);
        sum_over(self.tree.root(), &|node| {
            let boxed =
                node.abs_stroke_bounding_box().map_or(0.0, |own| shared_area(bounds_of(own), area));
            match node {
                Node::Group(group) if !group.should_isolate() => 0.0,
                Node::Path(path) if path.fill().is_none() => boxed.min(stroke_area(path)),
                Node::Group(_) | Node::Path(_) | Node::Image(_) | Node::Text(_) => boxed,
            }
        })
    }

    pub fn paint(&self, canvas: &mut Canvas) {
        canvas.pixmap.fill(Color::WHITE);
        let corner = self.corner.as_vec2();
        let placement = canvas.transform().pre_translate(corner.x, corner.y);
        resvg::render(&self.tree, placement, &mut canvas.pixmap.as_mut());
    }
}

fn sum_over(group: &Group, measure: &impl Fn(&Node) -> f64) -> f64 {
    let within = |node: &Node| match node {
        Node::Group(group) => sum_over(group, measure),
        Node::Text(text) => sum_over(text.flattened(), measure),
        Node::Path(_) | Node::Image(_) => 0.0,
    };
    group.children().iter().map(|node| measure(node) + within(node)).sum()
}

/// That of the lines between its control points, which is no less than its own.
fn length(path: &Path) -> f64 {
    path.data().points().windows(2).map(|pair| f64::from(pair[0].distance(pair[1]))).sum()
}

fn stroke_area(path: &Path) -> f64 {
    let width = path.stroke().map_or(0.0, |stroke| f64::from(stroke.width().get()));
    let (across, down) = path.abs_transform().get_scale();
    (length(path) + width) * width * f64::from(across * down)
}

fn dashes(node: &Node) -> f64 {
    let Node::Path(path) = node else { return 0.0 };
    let Some(pattern) = path.stroke().and_then(|stroke| stroke.dasharray()) else { return 0.0 };
    length(path) / f64::from(pattern.iter().sum::<f32>()) * (pattern.len() / 2) as f64
}
