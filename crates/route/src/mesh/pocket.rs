//! A flood from a body's start, which shows that it is sealed in without searching all the ground outside.
//!
//! It stops at walls, and at edges too short for the body to pass between their ends. It may get through other
//! gaps that the body cannot, so it proves only that a place is *not* reached.

use collision::{Bounds, DVec2, Shape};
use spade::Triangulation;
use spade::handles::FixedDirectedEdgeHandle;

use super::{Edge, Mesh, edges_round, segment_of};

/// An edge is shut only if it is this share of what the body needs, so that no exact fit is lost.
const CLEARLY_NARROW: f64 = 0.999;

#[derive(Default)]
pub struct Pocket {
    from: Option<(DVec2, Shape)>,
    /// By triangle, the last flood that reached it.
    reached_by: Vec<u32>,
    flood: u32,
    /// Each has a triangle on its left that is reached, and not yet spread from.
    frontier: Vec<FixedDirectedEdgeHandle>,
    bounds: Option<Bounds>,
}

impl Pocket {
    /// For when the mesh has changed.
    pub fn forget(&mut self) {
        self.from = None;
    }

    /// Floods this many more triangles, from where it left off if that was for the same body and start.
    pub fn spread(&mut self, mesh: &Mesh, start: DVec2, shape: Shape, triangles: usize) {
        if self.from.replace((start, shape)) != Some((start, shape)) {
            self.restart(mesh, start);
        }
        for _ in 0..triangles {
            let Some(edge) = self.frontier.pop() else { return };
            let edge = mesh.cdt.directed_edge(edge);
            for side in [edge, edge.next(), edge.prev()] {
                let corner = Bounds::around(side.from().data().point, 0.0);
                self.bounds = Some(self.bounds.map_or(corner, |bounds| bounds.union(corner)));
                if is_open(side, shape) {
                    self.reach(side.rev());
                }
            }
        }
    }

    /// The box round all that the body can get to, if that is known.
    pub fn bounds(&self, start: DVec2, shape: Shape) -> Option<Bounds> {
        self.bounds.filter(|_| self.from == Some((start, shape)) && self.frontier.is_empty())
    }

    /// Whether the body is known not to get to `goal`.
    pub fn excludes(&self, mesh: &Mesh, start: DVec2, shape: Shape, goal: DVec2) -> bool {
        let is_reached = |edge: &Edge| self.reached_by[edge.face().fix().index()] == self.flood;
        self.bounds(start, shape).is_some() && !edges_round(mesh, goal).iter().any(is_reached)
    }

    fn restart(&mut self, mesh: &Mesh, start: DVec2) {
        if self.flood == u32::MAX {
            (self.flood, self.reached_by) = Default::default();
        }
        self.flood += 1;
        self.reached_by.resize(mesh.cdt.num_all_faces(), 0);
        self.frontier.clear();
        self.bounds = None;
        for edge in edges_round(mesh, start) {
            self.reach(edge);
        }
    }

    fn reach(&mut self, edge: Edge) {
        if std::mem::replace(&mut self.reached_by[edge.face().fix().index()], self.flood)
            != self.flood
        {
            self.frontier.push(edge.fix());
        }
    }
}

fn is_open(edge: Edge, shape: Shape) -> bool {
    let line = segment_of(edge);
    let is_narrow = || {
        edge.from().data().is_solid
            && edge.to().data().is_solid
            && shape.scale_to_reach(line.b - line.a) < 2.0 * CLEARLY_NARROW
    };
    !edge.is_constraint_edge() && !edge.rev().is_outer_edge() && !is_narrow()
}
