//! A constrained Delaunay triangulation of the walls, which is the same for every shape.

mod borders;
mod edit;
mod gaps;
mod hints;
mod pocket;
mod sight;

use collision::{DVec2, OutOfRange, Segment};
use smallvec::{SmallVec, smallvec};
use spade::handles::{DirectedEdgeHandle, FixedVertexHandle, VertexHandle};
use spade::{
    CdtEdge, ConstrainedDelaunayTriangulation, HasPosition, Point2, PositionInTriangulation,
    Triangulation,
};

pub use self::borders::MAX_CROSSINGS;
pub use self::gaps::GapEnds;
use self::hints::{Hints, scrambled};
pub use self::pocket::Pocket;
pub use self::sight::{Side, Viewer, look_from, look_from_vertex};
use crate::walls::{point_key, tidy};

/// Four points this far out hold every point that can be asked about. From so far, their edges cut into the
/// walls' convex hull by no more than rounding.
const FRAME: f64 = 1e30;

type Cdt = ConstrainedDelaunayTriangulation<Node, (), Border>;
pub type Edge<'a> = DirectedEdgeHandle<'a, Node, (), CdtEdge<Border>, ()>;
pub type Vertex<'a> = VertexHandle<'a, Node, (), CdtEdge<Border>, ()>;
pub type VertexId = FixedVertexHandle;

pub struct Mesh {
    pub cdt: Cdt,
    hints: Hints,
    /// How many vertices have been added where edges cross.
    crossings: usize,
}

/// What the mesh keeps at a vertex.
#[derive(Clone, Copy)]
pub struct Node {
    pub point: DVec2,
    /// Whether it is on a two-sided wall.
    pub is_solid: bool,
}

impl HasPosition for Node {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        to_spade(self.point)
    }
}

/// What lies along an edge. Sides are as seen going along it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Border {
    pub blocks_left: bool,
    pub blocks_right: bool,
    /// The number of a gap. Where several overlap, the lowest.
    pub gap: Option<u32>,
}

impl Border {
    pub const WALL: Self = Self { blocks_left: true, blocks_right: true, gap: None };
    pub const ONE_WAY: Self = Self { blocks_left: true, blocks_right: false, gap: None };

    pub fn of(edge: Edge) -> Self {
        edge.as_undirected().data().data().as_seen_along(edge)
    }

    pub fn is_wall(self) -> bool {
        self.blocks_left || self.blocks_right
    }

    pub fn is_two_sided(self) -> bool {
        self.blocks_left && self.blocks_right
    }

    /// An edge's two directions share one border, which is stored as the first of them sees it.
    fn as_seen_along(self, edge: Edge) -> Self {
        if edge.as_undirected().as_directed() == edge {
            self
        } else {
            Self { blocks_left: self.blocks_right, blocks_right: self.blocks_left, ..self }
        }
    }

    fn union(self, other: Self) -> Self {
        Self {
            blocks_left: self.blocks_left || other.blocks_left,
            blocks_right: self.blocks_right || other.blocks_right,
            gap: self.gap.into_iter().chain(other.gap).min(),
        }
    }
}

impl Mesh {
    /// A mesh of two-sided walls, with `marks` as further vertices that block nothing.
    pub fn new(walls: &[Segment], marks: &[DVec2]) -> Result<Self, OutOfRange> {
        let ends = walls.iter().flat_map(|wall| [wall.a, wall.b]);
        let mut nodes: Vec<Node> = ends.map(|point| Node { point, is_solid: true }).collect();
        nodes.extend(marks.iter().map(|&point| Node { point: tidy(point), is_solid: false }));
        nodes.sort_unstable_by_key(|node| (point_key(node.point), !node.is_solid));
        nodes.dedup_by_key(|node| node.point);
        let points: Vec<DVec2> = nodes.iter().map(|node| node.point).collect();

        // The library's bulk loading is not used, since it takes the square of the number of points in a row.
        let mut cdt = Cdt::with_capacity(nodes.len() + 4, 3 * nodes.len() + 5, 2 * nodes.len() + 3);
        for corner in [[-FRAME, -FRAME], [FRAME, -FRAME], [FRAME, FRAME], [-FRAME, FRAME]] {
            insert(
                &mut cdt,
                Node { point: corner.into(), is_solid: false },
                VertexId::from_index(0),
            );
        }
        let mut vertices = vec![VertexId::from_index(0); nodes.len()];
        let hints = Hints::inserting(&points, |place, near| {
            vertices[place] = insert(&mut cdt, nodes[place], near);
            vertices[place]
        });
        let vertex_at =
            |point| vertices[points.partition_point(|&p| point_key(p) < point_key(point))];
        let mut ends: Vec<_> =
            walls.iter().map(|wall| (vertex_at(wall.a), vertex_at(wall.b))).zip(0..).collect();
        // In this order, a wall that is split by the next few is not a long one among many slivers.
        ends.sort_unstable_by_key(|&(_, place)| scrambled(place));

        let mut mesh = Self { cdt, hints, crossings: 0 };
        for ((from, to), _) in ends {
            mesh.add_border(from, to, Border::WALL)?;
        }
        Ok(mesh)
    }

    pub fn point(&self, vertex: VertexId) -> DVec2 {
        self.cdt.vertex(vertex).data().point
    }

    pub fn locate(&self, point: DVec2) -> PositionInTriangulation {
        self.cdt.locate_with_hint(to_spade(point), self.vertex_near(point))
    }

    fn vertex_near(&self, point: DVec2) -> VertexId {
        let is_at = |vertex: VertexId, place| {
            vertex.index() < self.cdt.num_vertices() && self.point(vertex) == place
        };
        self.hints.near(point, is_at)
    }
}

/// The edges round a point, each with the point on its left.
fn edges_round(mesh: &Mesh, point: DVec2) -> SmallVec<[Edge<'_>; 8]> {
    match mesh.locate(point) {
        PositionInTriangulation::OnVertex(vertex) => {
            mesh.cdt.vertex(vertex).out_edges().map(|edge| edge.next()).collect()
        }
        PositionInTriangulation::OnFace(face) => {
            mesh.cdt.face(face).adjacent_edges().into_iter().collect()
        }
        PositionInTriangulation::OnEdge(edge) => {
            let edge = mesh.cdt.directed_edge(edge);
            smallvec![edge.next(), edge.prev(), edge.rev().next(), edge.rev().prev()]
        }
        _ => SmallVec::new(),
    }
}

fn insert(cdt: &mut Cdt, node: Node, near: VertexId) -> VertexId {
    // Only coordinates that are not finite, or not tidy, are refused.
    cdt.insert_with_hint(node, near).unwrap_or(near)
}

pub fn is_frame(vertex: Vertex) -> bool {
    vertex.data().point.x.abs() == FRAME
}

pub fn segment_of(edge: Edge) -> Segment {
    Segment::new(edge.from().data().point, edge.to().data().point)
}

/// The edges that leave a vertex along walls, anticlockwise.
pub fn walls_at(vertex: Vertex<'_>) -> impl Iterator<Item = Edge<'_>> {
    vertex.out_edges().filter(|&edge| Border::of(edge).is_wall())
}

/// Positive if `point` is on the left of the line from `from` through `to`. The sign is exact.
#[inline]
pub fn side(from: DVec2, to: DVec2, point: DVec2) -> f64 {
    let [from, to, point] = [from, to, point].map(|p| robust::Coord { x: p.x, y: p.y });
    robust::orient2d(from, to, point)
}

#[inline]
pub fn to_spade(point: DVec2) -> Point2<f64> {
    let point = tidy(point);
    Point2::new(point.x, point.y)
}
