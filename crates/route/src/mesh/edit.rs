//! Changes the mesh in place, at a cost that does not grow with it.

use std::collections::BTreeSet;

use collision::limits::COORDINATE;
use collision::{Bounds, DVec2, OutOfRange, Segment, Walls};
use spade::{PositionInTriangulation, Triangulation};

use super::{Border, Edge, Mesh, VertexId, edges_round, is_frame, segment_of};
use crate::tolerance::rounding_at;
use crate::walls::touches;

/// How many roundings a wall may have been bent by, where others cross it.
const MOST_BEND: f64 = 8.0;

impl Mesh {
    pub fn add_wall(&mut self, wall: Segment) -> Result<(), OutOfRange> {
        let from = self.add_vertex(wall.a, None)?;
        let to = self.add_vertex(wall.b, Some(from))?;
        self.cdt.vertex_data_mut(from).is_solid = true;
        self.add_border(from, to, Border::WALL)
    }

    /// Takes a wall out, except where one of the `others` lies on it. With `None`, it was bent too far to follow,
    /// and the mesh must be made again.
    pub fn remove_wall(&mut self, wall: Segment, others: &impl Walls) -> Option<()> {
        let PositionInTriangulation::OnVertex(mut vertex) = self.locate(wall.a) else {
            return None;
        };
        loop {
            let point = self.point(vertex);
            self.cdt.vertex_data_mut(vertex).is_solid = any_has(others, Segment::new(point, point));
            if point == wall.b {
                return Some(());
            }
            let left_to_go = |edge: &Edge| edge.to().data().point.distance(wall.b);
            let goes_on = |edge: &Edge| {
                has(wall, segment_of(*edge)) && left_to_go(edge) < point.distance(wall.b)
            };
            let onward: Vec<_> = self.cdt.vertex(vertex).out_edges().filter(goes_on).collect();
            let [edge] = onward[..] else { return None };
            let (id, is_unused) =
                (edge.fix(), edge.is_constraint_edge() && !any_has(others, segment_of(edge)));
            vertex = edge.to().fix();
            if is_unused {
                self.take(id);
            }
        }
    }

    /// Takes out the vertex at a point if no wall needs it, since each would slow every look across it. The last
    /// vertex then has the number that this returns.
    pub fn remove_unused_vertex(&mut self, point: DVec2) -> Option<VertexId> {
        let PositionInTriangulation::OnVertex(id) = self.locate(point) else { return None };
        let vertex = self.cdt.vertex(id);
        if vertex.data().is_solid || vertex.out_edges().any(|edge| edge.is_constraint_edge()) {
            return None;
        }
        Triangulation::remove(&mut self.cdt, id);
        Some(id)
    }

    /// Every vertex in an area, and some that are near it.
    pub fn vertices_in(&self, area: Bounds) -> Vec<VertexId> {
        let mut pending = edges_round(self, area.centre()).to_vec();
        let mut vertices: Vec<_> =
            pending.iter().flat_map(|edge| [edge.from().fix(), edge.next().to().fix()]).collect();
        let mut entered = BTreeSet::new();
        while let Some(edge) = pending.pop() {
            let beyond = edge.rev();
            // Measured from a corner of the frame, the area would be lost in rounding.
            let line = segment_of(if is_frame(edge.from()) { beyond } else { edge });
            if touches(line, area) && entered.insert(beyond.face().fix()) {
                vertices.push(beyond.next().to().fix());
                pending.extend([beyond.next(), beyond.prev()]);
            }
        }
        vertices
    }
}

fn has(wall: Segment, piece: Segment) -> bool {
    let most = MOST_BEND * rounding_at(wall.a.abs().max(wall.b.abs()));
    wall.distance_to(piece.a) <= most && wall.distance_to(piece.b) <= most
}

fn any_has(walls: &impl Walls, piece: Segment) -> bool {
    let mut is_found = false;
    let margin = MOST_BEND * rounding_at(DVec2::splat(COORDINATE.max));
    walls.near(Bounds::around(piece.a, margin), |_, wall| is_found |= has(wall, piece));
    is_found
}
