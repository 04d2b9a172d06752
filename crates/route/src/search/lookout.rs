//! Finds the corners that a body might go straight to.
//!
//! If a body can go straight from beside one corner to beside another, the two see each other. So those in sight
//! are the only corners that a search need try. The body must also clear each vertex that the line of sight passes,
//! and that ends most wedges of sight long before a wall does.

use collision::{Bounds, DVec2, Segment, Shape};

use super::bend::{Circle, Wedge};
use crate::mesh::{Edge, Node, Side, Vertex, VertexId, Viewer, segment_of};
use crate::tolerance::{BACKTURN, END_SLOPS, slop_at};

/// A vertex within this many radii of the eye may be beside a line or behind it, so it rules nothing out.
const TOO_NEAR: f64 = 2.5;

/// A line that ends within this many radii of a vertex may not get as far as that.
const SHORT_OF: f64 = 4.0;

pub struct Lookout {
    eye: DVec2,
    /// The circle that lines leave.
    origin: Circle,
    /// The body, less more than any slop.
    least: Shape,
    radius: f64,
    /// The only headings of interest, if there are such.
    headings: Option<Wedge>,
    pub seen: Vec<VertexId>,
    /// The box round every triangle that was looked into.
    pub sight: Bounds,
}

#[derive(Clone, Copy, Default)]
pub struct Shadows {
    /// On each side, the heading that just clears all the vertices, and how far off the one that sets it is.
    edges: [Option<(DVec2, f64)>; 2],
    /// How far a line can go, if those leave no heading between them.
    range: Option<f64>,
}

impl Lookout {
    pub fn new(eye: DVec2, origin: Circle, shape: Shape, headings: Option<Wedge>) -> Self {
        let least = shape.grown(-2.0 * END_SLOPS * slop_at(eye, shape));
        let sight = Bounds::around(eye, 0.0);
        Self { eye, origin, least, radius: shape.outer_radius(), headings, seen: Vec::new(), sight }
    }

    /// A way is within a radius of both its corners, so their line of sight is within two of its heading.
    #[inline]
    fn misses_headings(&self, Segment { a, b }: Segment) -> bool {
        let Some(Wedge { left, right }) = self.headings else { return false };
        let is_beyond = |outward: DVec2| {
            outward.dot(a - self.eye).min(outward.dot(b - self.eye)) > 2.001 * self.radius
        };
        is_beyond(-right.perp()) || is_beyond(left.perp()) || is_beyond(-left.midpoint(right))
    }

    #[inline]
    fn include(&mut self, vertex: Vertex) {
        self.sight = self.sight.union(Bounds::around(vertex.data().point, 0.0));
    }
}

impl<'a> Viewer<'a> for Lookout {
    type Limits = Shadows;

    /// A wall stays bent by rounding where another once crossed it, and must not hide its own far end.
    const GRAZE: f64 = 1e-7;

    #[inline]
    fn pass(&self, mut shadows: Shadows, vertex: Node, side: Side) -> Shadows {
        let offset = vertex.point - self.eye;
        let distance = offset.length();
        if !vertex.is_solid || distance < TOO_NEAR * self.radius || shadows.range.is_some() {
            return shadows;
        }
        let turn = if side == Side::Left { 1.0 } else { -1.0 };
        let centre = vertex.point + self.least.core().copysign(offset.perp() * -turn);
        let circle = Circle { centre, radius: self.least.corner_radius(), turn };
        let Some(heading) = self.origin.heading_to(circle, 0.0) else { return shadows };
        let edge = &mut shadows.edges[side as usize];
        if edge.is_none_or(|(known, _)| turn * known.perp_dot(heading) < 0.0) {
            *edge = Some((heading, distance));
        }
        if let [Some((left, to_left)), Some((right, to_right))] = shadows.edges
            && right.perp_dot(left) < -BACKTURN
            && right.dot(left) > 0.0
        {
            shadows.range = Some(to_left.max(to_right) + SHORT_OF * self.radius);
        }
        shadows
    }

    #[inline]
    fn may_look_through(&mut self, portal: Edge<'a>, shadows: &Shadows) -> bool {
        let line = segment_of(portal);
        if self.misses_headings(line)
            || shadows.range.is_some_and(|range| line.distance_to(self.eye) > range)
        {
            return false;
        }
        self.include(portal.rev().next().to());
        true
    }

    #[inline]
    fn see(&mut self, vertex: Vertex<'a>) {
        self.include(vertex);
        self.seen.push(vertex.fix());
    }
}
