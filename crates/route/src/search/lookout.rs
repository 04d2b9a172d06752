//! Finds the corners that a body might go straight to.
//!
//! If a body can go straight from beside one corner to beside another, the two see each other. So those in sight
//! are the only corners that a search need try.

use collision::{DVec2, Segment, Shape};

use super::bend::Wedge;
use super::corners::Corners;
use crate::mesh::{Edge, Node, Vertex, VertexId, Viewer, segment_of};

pub struct Lookout<'a> {
    corners: &'a Corners,
    eye: DVec2,
    inner_radius: f64,
    outer_radius: f64,
    /// The only headings of interest, if there are such.
    headings: Option<Wedge>,
    pub seen: Vec<VertexId>,
}

impl<'a> Lookout<'a> {
    pub fn new(corners: &'a Corners, eye: DVec2, shape: Shape, headings: Option<Wedge>) -> Self {
        let (inner_radius, outer_radius) = (shape.inner_radius(), shape.outer_radius());
        Self { corners, eye, inner_radius, outer_radius, headings, seen: Vec::new() }
    }
}

impl<'a> Viewer<'a> for Lookout<'_> {
    /// A way is within a radius of both its corners, so their line of sight is within two of its heading.
    #[inline]
    fn may_look_through(&mut self, portal: Edge<'a>) -> bool {
        let Some(Wedge { left, right }) = self.headings else { return true };
        let Segment { a, b } = segment_of(portal);
        let is_beyond = |outward: DVec2| {
            outward.dot(a - self.eye).min(outward.dot(b - self.eye)) > 2.001 * self.outer_radius
        };
        !(is_beyond(-right.perp()) || is_beyond(left.perp()) || is_beyond(-left.midpoint(right)))
    }

    /// A way that passes between the two vertices has them a body's width apart across it. Its heading is
    /// within `2 × radius / length` of the line of sight, which gains it less than a radius here once it
    /// is twice as long as the further is far. So a cone under a radius wide ends there.
    #[inline]
    fn range_between(&self, left: Node, right: Node) -> f64 {
        let squares = [left.point.length_squared(), right.point.length_squared()];
        let area = right.point.perp_dot(left.point);
        let is_narrow =
            area * area < self.inner_radius * self.inner_radius * squares[0].min(squares[1]);
        if !(is_narrow && left.point.dot(right.point) > area && left.is_solid && right.is_solid) {
            return f64::INFINITY;
        }
        let further = squares[0].max(squares[1]).sqrt();
        (2.0 * further + 4.0 * self.outer_radius) * (self.outer_radius / self.inner_radius)
    }

    #[inline]
    fn see(&mut self, vertex: Vertex<'a>) {
        let kind = self.corners.kind(vertex.fix());
        if kind.is_round || kind.is_sharp {
            self.seen.push(vertex.fix());
        }
    }
}
