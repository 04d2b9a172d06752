//! What can be seen from a point, by triangular expansion.

use collision::DVec2;
use smallvec::SmallVec;
use spade::{PositionInTriangulation, Triangulation};

use super::{Edge, Mesh, Node, Vertex, segment_of, side};

/// What a look round is for, which decides how far it need go.
pub trait Viewer<'a> {
    /// Whether anything of interest may be beyond an edge, which has the eye on its left.
    fn may_look_through(&mut self, portal: Edge<'a>) -> bool;

    /// How far it need look between two vertices, which are measured from the eye.
    fn range_between(&self, left: Node, right: Node) -> f64;

    /// Called at least once with each vertex in sight.
    fn see(&mut self, vertex: Vertex<'a>);

    /// The same for each wall.
    fn see_wall(&mut self, _wall: Edge<'a>) {}
}

/// A wedge of sight, between two vertices, about to pass through an edge.
#[derive(Clone, Copy)]
struct Cone<'a> {
    /// The eye is on its left.
    portal: Edge<'a>,
    left: Node,
    right: Node,
    range: f64,
}

impl Mesh {
    pub fn look_from<'a>(&'a self, eye: DVec2, viewer: &mut impl Viewer<'a>) {
        let portals: SmallVec<[Edge; 4]> = match self.locate(eye) {
            PositionInTriangulation::OnVertex(vertex) => {
                return look_from_vertex(self.cdt.vertex(vertex), viewer);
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
        expand(eye, portals, viewer);
    }
}

pub fn look_from_vertex<'a>(vertex: Vertex<'a>, viewer: &mut impl Viewer<'a>) {
    expand(vertex.data().point, vertex.out_edges().map(|edge| edge.next()), viewer);
}

/// `portals` are the edges round the eye.
fn expand<'a>(
    eye: DVec2,
    portals: impl IntoIterator<Item = Edge<'a>>,
    viewer: &mut impl Viewer<'a>,
) {
    let mut cones: SmallVec<[Cone; 32]> = SmallVec::new();
    for portal in portals {
        let [right, left] = portal.vertices().map(|vertex| *vertex.data());
        viewer.see(portal.from());
        cones.push(Cone { portal, left, right, range: f64::INFINITY }.narrowed(eye, viewer));
    }
    while let Some(mut cone) = cones.pop() {
        while cone.can_pass(eye, viewer) {
            let beyond = cone.portal.rev();
            let apex = beyond.next().to();
            let node = *apex.data();
            let inside_right = side(eye, cone.right.point, node.point);
            let inside_left = -side(eye, cone.left.point, node.point);
            if inside_right >= 0.0 && inside_left >= 0.0 {
                viewer.see(apex);
            }
            if inside_right <= 0.0 {
                cone.portal = beyond.prev();
            } else if inside_left <= 0.0 {
                cone.portal = beyond.next();
            } else {
                cones.push(
                    Cone { portal: beyond.prev(), right: node, ..cone }.narrowed(eye, viewer),
                );
                cone = Cone { portal: beyond.next(), left: node, ..cone }.narrowed(eye, viewer);
            }
        }
    }
}

impl<'a> Cone<'a> {
    #[inline]
    fn narrowed(mut self, eye: DVec2, viewer: &impl Viewer<'a>) -> Self {
        if !self.portal.is_constraint_edge() {
            let [left, right] =
                [self.left, self.right].map(|node| Node { point: node.point - eye, ..node });
            self.range = self.range.min(viewer.range_between(left, right));
        }
        self
    }

    #[inline]
    fn can_pass(&self, eye: DVec2, viewer: &mut impl Viewer<'a>) -> bool {
        if self.portal.is_constraint_edge() {
            viewer.see_wall(self.portal);
            return false;
        }
        let is_in_range =
            || self.range.is_infinite() || segment_of(self.portal).distance_to(eye) <= self.range;
        !self.portal.rev().is_outer_edge() && is_in_range() && viewer.may_look_through(self.portal)
    }
}
