//! What can be seen from a point, by triangular expansion.

use collision::DVec2;
use smallvec::SmallVec;

use super::{Edge, Mesh, Node, Vertex, edges_round, side};

/// What a look round is for, which decides how far it need go.
pub trait Viewer<'a> {
    /// What it knows of one wedge of sight.
    type Limits: Copy + Default;

    /// How far a vertex may be hidden, and still be seen.
    const GRAZE: f64 = 0.0;

    /// Those limits, for the lines of sight that have this vertex on one side.
    fn pass(&self, limits: Self::Limits, vertex: Node, side: Side) -> Self::Limits;

    /// Whether anything of interest may be beyond an edge, which has the eye on its left.
    fn may_look_through(&mut self, portal: Edge<'a>, limits: &Self::Limits) -> bool;

    /// Called at least once with each vertex in sight.
    fn see(&mut self, vertex: Vertex<'a>);

    /// The same for each wall.
    fn see_wall(&mut self, _wall: Edge<'a>) {}
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Left,
    Right,
}

/// A wedge of sight, between two vertices, about to pass through an edge.
#[derive(Clone, Copy)]
struct Cone<'a, Limits> {
    /// The eye is on its left.
    portal: Edge<'a>,
    left: DVec2,
    right: DVec2,
    limits: Limits,
}

pub fn look_from<'a>(mesh: &'a Mesh, eye: DVec2, viewer: &mut impl Viewer<'a>) {
    expand(eye, edges_round(mesh, eye), viewer);
}

pub fn look_from_vertex<'a>(vertex: Vertex<'a>, viewer: &mut impl Viewer<'a>) {
    expand(vertex.data().point, vertex.out_edges().map(|edge| edge.next()).collect(), viewer);
}

/// `portals` are the edges round the eye.
fn expand<'a, V: Viewer<'a>>(eye: DVec2, portals: SmallVec<[Edge<'a>; 8]>, viewer: &mut V) {
    let mut cones: SmallVec<[Cone<V::Limits>; 16]> = SmallVec::new();
    for portal in portals {
        let [right, left] = portal.vertices().map(|vertex| *vertex.data());
        viewer.see(portal.from());
        if is_open(portal, viewer) {
            let limits = viewer.pass(
                viewer.pass(V::Limits::default(), left, Side::Left),
                right,
                Side::Right,
            );
            cones.push(Cone { portal, left: left.point, right: right.point, limits });
        }
    }
    while let Some(mut cone) = cones.pop() {
        while is_open(cone.portal, viewer) && viewer.may_look_through(cone.portal, &cone.limits) {
            let beyond = cone.portal.rev();
            let apex = beyond.next().to();
            let node = *apex.data();
            let inside_right = side(eye, cone.right, node.point);
            let inside_left = -side(eye, cone.left, node.point);
            if inside_right.min(inside_left) >= -V::GRAZE * (node.point - eye).abs().element_sum() {
                viewer.see(apex);
            }
            if inside_right <= 0.0 {
                cone.portal = beyond.prev();
            } else if inside_left <= 0.0 {
                cone.portal = beyond.next();
            } else {
                if is_open(beyond.prev(), viewer) {
                    let limits = viewer.pass(cone.limits, node, Side::Right);
                    cones.push(Cone { portal: beyond.prev(), right: node.point, limits, ..cone });
                }
                if !is_open(beyond.next(), viewer) {
                    break;
                }
                let limits = viewer.pass(cone.limits, node, Side::Left);
                cone = Cone { portal: beyond.next(), left: node.point, limits, ..cone };
            }
        }
    }
}

#[inline]
fn is_open<'a>(portal: Edge<'a>, viewer: &mut impl Viewer<'a>) -> bool {
    if portal.is_constraint_edge() {
        viewer.see_wall(portal);
        return false;
    }
    !portal.rev().is_outer_edge()
}
