//! Where a level is open: walls that end in the air, and the holes that a body can leave by.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use collision::{DVec2, Segment, gap_admits};
use spade::Triangulation;
use spade::handles::FixedUndirectedEdgeHandle;

use super::Rooms;
use crate::mesh::{Border, Edge, Vertex, is_frame, segment_of, walls_at};

/// The most leaks that are listed.
pub const MAX_LEAKS: usize = 100;

/// Where a body can leave a level.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leak {
    /// The line across the hole. `None` if the body is outside to begin with.
    pub opening: Option<Segment>,
}

/// How the search came to a triangle.
#[derive(Clone, Copy)]
struct Arrival<'a> {
    /// The triangle is on its left.
    edge: Edge<'a>,
    point: DVec2,
    /// A missing wall leaves two open ends, so the hole is the last edge crossed that has the most of those.
    hole: Option<Edge<'a>>,
}

impl Rooms {
    /// The ends of walls that meet no other wall.
    pub fn open_ends(&self) -> impl Iterator<Item = DVec2> {
        self.mesh.cdt.vertices().filter(|&vertex| is_open_end(vertex)).map(|end| end.data().point)
    }

    /// The holes through which a body gets out of the walls' convex hull, roughly the nearest first.
    pub fn leaks(&self, from: DVec2, radius: f64) -> Vec<Leak> {
        let mut leaks = Vec::new();
        let mut plugged = BTreeSet::new();
        // One hole may hide another that opens on the same bay outside, so look again with those known plugged.
        loop {
            let known = leaks.len();
            for hole in self.holes(from, radius, &plugged) {
                let Some(hole) = hole else { return vec![Leak { opening: None }] };
                if leaks.len() < MAX_LEAKS && plugged.insert(hole.as_undirected().fix()) {
                    leaks.push(Leak { opening: Some(segment_of(hole)) });
                }
            }
            if leaks.len() == known || leaks.len() == MAX_LEAKS {
                return leaks;
            }
        }
    }

    /// The hole that a body came by, for each place where it can leave the hull.
    ///
    /// This is Dijkstra's search over triangles. Shortest paths would cost far more, since the outside of a
    /// level may have thousands of corners in sight.
    fn holes(
        &self,
        from: DVec2,
        radius: f64,
        plugged: &BTreeSet<FixedUndirectedEdgeHandle>,
    ) -> Vec<Option<Edge<'_>>> {
        let mut holes = Vec::new();
        let Some(edge) = self.edge_beside(from) else { return holes };
        let mut is_visited = vec![false; self.room_of.len()];
        let mut arrivals = vec![Arrival { edge, point: from, hole: None }];
        // The bits of a distance sort as the number does.
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((distance_bits, index))) = open.pop() {
            let Arrival { edge, point, hole } = arrivals[index];
            if std::mem::replace(&mut is_visited[edge.face().fix().index()], true) {
                continue;
            }
            let sides = [edge, edge.next(), edge.prev()];
            if sides.iter().any(|side| is_frame(side.from())) {
                holes.push(hole);
                continue;
            }
            let is_open = |&side: &Edge| {
                self.admits(side, radius) && !plugged.contains(&side.as_undirected().fix())
            };
            for side in sides.into_iter().filter(is_open) {
                let next = segment_of(side).closest_point(point);
                let distance = f64::from_bits(distance_bits) + point.distance(next);
                let hole = hole.into_iter().chain([side]).max_by_key(|&edge| open_ends_of(edge));
                open.push(Reverse((distance.to_bits(), arrivals.len())));
                arrivals.push(Arrival { edge: side.rev(), point: next, hole });
            }
        }
        holes
    }

    /// Whether a body can cross an edge from its left.
    fn admits(&self, edge: Edge, radius: f64) -> bool {
        let border = Border::of(edge);
        !border.blocks_left && gap_admits(self.width(border.gap), radius)
    }
}

fn is_open_end(vertex: Vertex) -> bool {
    walls_at(vertex).count() == 1
}

fn open_ends_of(edge: Edge) -> usize {
    edge.vertices().into_iter().filter(|&end| is_open_end(end)).count()
}
