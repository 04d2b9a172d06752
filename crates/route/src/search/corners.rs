//! The points at which a way may turn.

use collision::{DVec2, OutOfRange, Segment, Shape};
use spade::{PositionInTriangulation, Triangulation};

use crate::clearance::WallList;
use crate::mesh::{Mesh, VertexId, is_convex};
use crate::tolerance::ONE_WAY_OFFSET;

/// The mesh that sight is worked out in, and what a way can do at each of its vertices.
pub struct Corners {
    pub mesh: Mesh,
    kinds: Vec<CornerKind>,
}

#[derive(Clone, Copy, Default)]
pub struct CornerKind {
    /// A way can go round it.
    pub is_round: bool,
    /// A way can turn on the spot there.
    pub is_sharp: bool,
}

impl Corners {
    /// Only with one-way walls does the shape matter.
    pub fn new(list: &WallList, shape: Shape) -> Result<Self, OutOfRange> {
        let ends = list.one_way.iter().flat_map(|wall| [wall.a, wall.b]);
        let sharp = list.one_way.iter().flat_map(|&wall| sharp_corners(wall, shape));
        let marks: Vec<DVec2> = ends.chain(sharp).collect();
        let mesh = Mesh::new(&list.two_sided, &marks)?;

        let kind = |vertex| CornerKind { is_round: is_convex(vertex), is_sharp: false };
        let mut kinds: Vec<_> = mesh.cdt.vertices().map(kind).collect();
        for (place, &mark) in marks.iter().enumerate() {
            if let PositionInTriangulation::OnVertex(vertex) = mesh.locate(mark) {
                let is_end = place < 2 * list.one_way.len();
                kinds[vertex.index()].is_round |= is_end;
                kinds[vertex.index()].is_sharp |= !is_end;
            }
        }
        Ok(Self { mesh, kinds })
    }

    #[inline]
    pub fn kind(&self, vertex: VertexId) -> CornerKind {
        self.kinds[vertex.index()]
    }

    pub fn count(&self) -> usize {
        self.kinds.len()
    }
}

/// A one-way wall blocks only a half of the ground that a two-sided one would, and that half has sharp
/// corners. A way round the wall turns at them. A way through it, at a slant, may have to turn at an end.
fn sharp_corners(wall: Segment, shape: Shape) -> [DVec2; 4] {
    let along = (wall.b - wall.a).normalize_or_zero();
    let behind = -along.perp() * ONE_WAY_OFFSET;
    // The body just touches the end there, so that it gets round through an exact fit.
    let outward = |along: DVec2| (along + behind) / shape.scale_to_reach(along + behind);
    let inward = |along: DVec2| (behind - along * ONE_WAY_OFFSET) * shape.inner_radius();
    [
        wall.a + outward(-along),
        wall.b + outward(along),
        wall.a + inward(-along),
        wall.b + inward(along),
    ]
}
