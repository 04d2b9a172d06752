//! The points at which a way may turn.

use collision::{DVec2, OutOfRange, Segment};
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
    /// A way can go round it, a radius out.
    pub is_round: bool,
    /// A way can turn on the spot there.
    pub is_sharp: bool,
}

impl Corners {
    /// Only with one-way walls does the radius matter.
    pub fn new(list: &WallList, radius: f64) -> Result<Self, OutOfRange> {
        let ends = list.one_way.iter().flat_map(|wall| [wall.a, wall.b]);
        let sharp = list.one_way.iter().flat_map(|&wall| sharp_corners(wall, radius));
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
fn sharp_corners(wall: Segment, radius: f64) -> [DVec2; 4] {
    let along = (wall.b - wall.a).normalize_or_zero();
    let behind = -along.perp() * (ONE_WAY_OFFSET * radius);
    let (a, b) = (wall.a + behind, wall.b + behind);
    // Exactly a radius from the end, so that a body gets round through an exact fit.
    let outward = along * (radius * (1.0 - ONE_WAY_OFFSET * ONE_WAY_OFFSET).sqrt());
    let inward = along * (ONE_WAY_OFFSET * radius);
    [a - outward, b + outward, a + inward, b - inward]
}
