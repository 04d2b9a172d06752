//! Adds walls and gaps that may cross or overlap what is there.
//!
//! Where two cross, both are bent through one vertex. That moves them by no more than rounding, and a
//! chain of edges stays a chain, so a sealed room stays sealed.

use collision::limits::Limit;
use collision::{DVec2, OutOfRange, Segment};
use spade::handles::FixedDirectedEdgeHandle;
use spade::{PositionInTriangulation, Triangulation};

use super::{Border, Mesh, Node, VertexId, insert, side, to_spade};
use crate::tolerance::rounding_at;
use crate::walls::tidy;

/// The most places at which walls may cross each other.
pub const MAX_CROSSINGS: usize = 250_000;

/// A border that is still to be added, between two vertices.
pub(super) struct Pending {
    pub from: VertexId,
    pub to: VertexId,
    pub border: Border,
}

impl Pending {
    fn through(&self, middle: VertexId) -> [Self; 2] {
        [Self { from: middle, ..*self }, Self { to: middle, ..*self }]
    }
}

impl Mesh {
    pub fn add_border(
        &mut self,
        from: VertexId,
        to: VertexId,
        border: Border,
    ) -> Result<(), OutOfRange> {
        let mut pending = Vec::new();
        self.add_or_split(Pending { from, to, border }, &mut pending)?;
        self.add_all(pending)
    }

    /// The vertex at a point, which is added if there is none. It is looked for from `near`, if that is given.
    pub fn add_vertex(
        &mut self,
        point: DVec2,
        near: Option<VertexId>,
    ) -> Result<VertexId, OutOfRange> {
        let near = near.unwrap_or_else(|| self.vertex_near(point));
        let mut pending = Vec::new();
        let vertex = self.split_at(point, near, &mut pending);
        self.add_all(pending)?;
        Ok(vertex)
    }

    fn add_all(&mut self, mut pending: Vec<Pending>) -> Result<(), OutOfRange> {
        while let Some(next) = pending.pop() {
            self.add_or_split(next, &mut pending)?;
        }
        Ok(())
    }

    fn add_or_split(&mut self, new: Pending, pending: &mut Vec<Pending>) -> Result<(), OutOfRange> {
        if new.from == new.to {
            return Ok(());
        }
        let conflict = self.cdt.get_conflicting_edges_between_vertices(new.from, new.to).next();
        let Some(conflict) = conflict.map(|edge| edge.fix()) else {
            for edge in self.cdt.try_add_constraint(new.from, new.to) {
                self.mark(edge, new.border);
            }
            return Ok(());
        };
        self.crossings += 1;
        Limit::new(0.0, MAX_CROSSINGS as f64)
            .check("the number of places where walls cross", self.crossings as f64)?;

        let old = self.take(conflict);
        let middle = match self.end_on_the_other(&new, &old) {
            Some(end) => end,
            None => self.split_at(crossing(self.line(&new), self.line(&old)), new.from, pending),
        };
        pending.extend(new.through(middle));
        pending.extend(old.through(middle));
        Ok(())
    }

    /// An end of either that is on the other but for rounding. Crossings are bent through such an end,
    /// since a new vertex that near it would only make more crossings.
    fn end_on_the_other(&self, one: &Pending, other: &Pending) -> Option<VertexId> {
        let ends = [(one.from, other), (one.to, other), (other.from, one), (other.to, one)];
        let is_on = |&(end, border): &(VertexId, &Pending)| {
            let line = self.line(border);
            let point = self.point(end);
            let rounding = rounding_at(line.a.abs().max(line.b.abs()));
            // Of two ends that all but meet, the older is chosen, so that neither is bent to and fro.
            let is_older = |tip: VertexId| self.point(tip).distance(point) > rounding || end < tip;
            is_older(border.from) && is_older(border.to) && line.distance_to(point) <= rounding
        };
        ends.into_iter().find(is_on).map(|(end, _)| end)
    }

    /// Finds or makes a vertex. A border that it lands on is taken out, and its halves left pending.
    fn split_at(&mut self, point: DVec2, near: VertexId, pending: &mut Vec<Pending>) -> VertexId {
        let point = tidy(point);
        let under = match self.cdt.locate_with_hint(to_spade(point), near) {
            PositionInTriangulation::OnVertex(vertex) => return vertex,
            PositionInTriangulation::OnEdge(edge)
                if self.cdt.is_constraint_edge(edge.as_undirected()) =>
            {
                Some(self.take(edge))
            }
            _ => None,
        };
        let vertex = insert(&mut self.cdt, Node { point, is_solid: false }, near);
        pending.extend(under.iter().flat_map(|border| border.through(vertex)));
        vertex
    }

    pub(super) fn border_on(&self, id: FixedDirectedEdgeHandle) -> Pending {
        let edge = self.cdt.directed_edge(id);
        Pending { from: edge.from().fix(), to: edge.to().fix(), border: Border::of(edge) }
    }

    /// Removes an edge's border.
    pub(super) fn take(&mut self, id: FixedDirectedEdgeHandle) -> Pending {
        let taken = self.border_on(id);
        *self.cdt.undirected_edge_data_mut(id.as_undirected()).data_mut() = Border::default();
        self.cdt.remove_constraint_edge(id.as_undirected());
        taken
    }

    fn mark(&mut self, id: FixedDirectedEdgeHandle, border: Border) {
        let edge = self.cdt.directed_edge(id);
        let ends = edge.vertices().map(|vertex| vertex.fix());
        let merged = Border::of(edge).union(border);
        let stored = merged.as_seen_along(edge);
        *self.cdt.undirected_edge_data_mut(id.as_undirected()).data_mut() = stored;
        for end in ends {
            self.cdt.vertex_data_mut(end).is_solid |= border.is_two_sided();
        }
    }

    fn line(&self, border: &Pending) -> Segment {
        Segment::new(self.point(border.from), self.point(border.to))
    }
}

/// Where two segments that cross do so.
fn crossing(one: Segment, other: Segment) -> DVec2 {
    let [first, last] = [one.a, one.b].map(|end| height(other, end));
    let point = one.a + (one.b - one.a) * (first / (first + last));
    // So a crossing with an upright or a level wall is exactly on it.
    point.clamp(other.bounds().min, other.bounds().max)
}

/// A multiple of a point's distance from a line. It keeps its digits when the point is nearly on it.
fn height(line: Segment, point: DVec2) -> f64 {
    side(line.a, line.b, point).abs()
}
