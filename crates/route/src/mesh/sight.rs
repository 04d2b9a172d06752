//! Which vertices can be seen from a point, by triangular expansion.
//!
//! If a body can go straight from beside one corner to beside another, the two see each other. So these
//! are the only corners that a search need try.

use collision::{DVec2, Segment};
use smallvec::SmallVec;
use spade::{PositionInTriangulation, Triangulation};

use super::{Edge, Mesh, Node, VertexId, segment_of, side};

/// The headings from `right`, anticlockwise to `left`, which is less than half a turn. Each is a unit vector.
#[derive(Clone, Copy)]
pub struct Wedge {
    pub right: DVec2,
    pub left: DVec2,
}

impl Wedge {
    /// Whether no line of sight that goes with one of these headings crosses the edge. A way is within a radius
    /// of both its corners, so such a line is within two of the heading from the eye.
    #[inline]
    fn misses(self, edge: Edge, eye: DVec2, radius: f64) -> bool {
        let Segment { a, b } = segment_of(edge);
        let is_beyond =
            |outward: DVec2| outward.dot(a - eye).min(outward.dot(b - eye)) > 2.001 * radius;
        is_beyond(-self.right.perp())
            || is_beyond(self.left.perp())
            || is_beyond(-self.left.midpoint(self.right))
    }
}

/// A wedge of sight, between two vertices, about to pass through an edge.
#[derive(Clone, Copy)]
struct Cone<'a> {
    /// The eye is on its left.
    portal: Edge<'a>,
    left: Node,
    right: Node,
    /// No body gets further than this between the two vertices.
    range: f64,
}

impl Mesh {
    /// Calls `visit`, at least once, with each vertex in sight of `eye`. Those that are seen only through
    /// a slit too narrow for the body may be left out.
    pub fn visible_from(&self, eye: DVec2, radius: f64, visit: impl FnMut(VertexId, DVec2)) {
        let portals: SmallVec<[Edge; 4]> = match self.locate(eye) {
            PositionInTriangulation::OnVertex(vertex) => {
                return self.visible_from_vertex(vertex, radius, None, visit);
            }
            PositionInTriangulation::OnFace(face) => {
                self.cdt.face(face).adjacent_edges().into_iter().collect()
            }
            PositionInTriangulation::OnEdge(edge) => {
                let edge = self.cdt.directed_edge(edge);
                [edge.next(), edge.prev(), edge.rev().next(), edge.rev().prev()].into()
            }
            _ => return,
        };
        expand(eye, portals, radius, None, visit);
    }

    /// The same from a vertex. Those that no way with a heading in `headings` passes may be left out too.
    pub fn visible_from_vertex(
        &self,
        vertex: VertexId,
        radius: f64,
        headings: Option<Wedge>,
        visit: impl FnMut(VertexId, DVec2),
    ) {
        let vertex = self.cdt.vertex(vertex);
        expand(
            vertex.data().point,
            vertex.out_edges().map(|edge| edge.next()),
            radius,
            headings,
            visit,
        );
    }
}

/// `portals` are the edges round the eye.
fn expand<'a>(
    eye: DVec2,
    portals: impl IntoIterator<Item = Edge<'a>>,
    radius: f64,
    headings: Option<Wedge>,
    mut visit: impl FnMut(VertexId, DVec2),
) {
    let mut cones: SmallVec<[Cone; 32]> = SmallVec::new();
    for portal in portals {
        let [right, left] = portal.vertices().map(|vertex| *vertex.data());
        visit(portal.from().fix(), right.point);
        cones.push(Cone { portal, left, right, range: f64::INFINITY });
    }
    while let Some(mut cone) = cones.pop() {
        while cone.can_pass(eye)
            && !headings.is_some_and(|wedge| wedge.misses(cone.portal, eye, radius))
        {
            let beyond = cone.portal.rev();
            let apex = beyond.next().to();
            let node = *apex.data();
            let inside_right = side(eye, cone.right.point, node.point);
            let inside_left = -side(eye, cone.left.point, node.point);
            if inside_right >= 0.0 && inside_left >= 0.0 {
                visit(apex.fix(), node.point);
            }
            if inside_right <= 0.0 {
                cone.portal = beyond.prev();
            } else if inside_left <= 0.0 {
                cone.portal = beyond.next();
            } else {
                if !beyond.prev().is_constraint_edge() {
                    cones.push(
                        Cone { portal: beyond.prev(), right: node, ..cone }.narrowed(eye, radius),
                    );
                }
                cone = Cone { portal: beyond.next(), left: node, ..cone }.narrowed(eye, radius);
            }
        }
    }
}

impl Cone<'_> {
    /// A way that passes between the two vertices has them a body's width apart across it. Its heading is
    /// within `2 × radius / length` of the line of sight, which gains it less than a radius here once it
    /// is twice as long as the further is far. So a cone under a radius wide ends there.
    #[inline]
    fn narrowed(mut self, eye: DVec2, radius: f64) -> Self {
        let [left, right] = [self.left, self.right].map(|node| node.point - eye);
        let nearer = left.length_squared().min(right.length_squared());
        let area = right.perp_dot(left);
        let is_slit = area * area < radius * radius * nearer && left.dot(right) > area;
        if is_slit && self.left.is_solid && self.right.is_solid {
            let further = left.length_squared().max(right.length_squared()).sqrt();
            self.range = self.range.min(2.0 * further + 4.0 * radius);
        }
        self
    }

    #[inline]
    fn can_pass(&self, eye: DVec2) -> bool {
        let is_in_range =
            || self.range.is_infinite() || segment_of(self.portal).distance_to(eye) <= self.range;
        !self.portal.is_constraint_edge() && !self.portal.rev().is_outer_edge() && is_in_range()
    }
}
