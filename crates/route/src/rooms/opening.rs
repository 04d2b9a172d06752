//! Where a level is open: walls that end in the air, and the hole that a way leaves by.

use collision::{DVec2, Segment};
use spade::{Intersection, LineIntersectionIterator, Triangulation};

use super::Rooms;
use crate::mesh::{Edge, Vertex, is_frame, segment_of, to_spade, walls_at};
use crate::way::Way;

/// A line from wall to wall that a way crosses.
#[derive(Clone, Copy)]
pub struct Opening {
    pub across: Segment,
    /// How far along the way it is, or a little more.
    pub distance: f64,
}

impl Rooms {
    /// The ends of walls that meet no other wall.
    pub fn open_ends(&self) -> impl Iterator<Item = DVec2> {
        self.mesh.cdt.vertices().filter(|&vertex| is_open_end(vertex)).map(|end| end.data().point)
    }

    /// Where a way to the outside gets out. A missing wall leaves two open ends, so this is the last line
    /// crossed that has the most of those.
    pub fn opening(&self, way: &Way) -> Option<Opening> {
        let mut best = None;
        let mut most_ends = 0;
        let mut walked = 0.0;
        for pair in way.points().windows(2) {
            let [from, to] = [pair[0], pair[1]];
            for met in LineIntersectionIterator::new(&self.mesh.cdt, to_spade(from), to_spade(to)) {
                let Intersection::EdgeIntersection(edge) = met else { continue };
                let ends = edge.vertices().into_iter().filter(|&end| is_open_end(end)).count();
                if ends >= most_ends && joins_walls(edge) {
                    let across = segment_of(edge);
                    let distance = walked + from.distance(crossing(across, from, to));
                    best = Some(Opening { across, distance });
                    most_ends = ends;
                }
            }
            walked += from.distance(to);
        }
        best
    }
}

fn is_open_end(vertex: Vertex) -> bool {
    walls_at(vertex).count() == 1
}

fn joins_walls(edge: Edge) -> bool {
    !edge.vertices().into_iter().any(is_frame)
}

/// Where the line from `from` to `to` crosses `across`.
fn crossing(across: Segment, from: DVec2, to: DVec2) -> DVec2 {
    let [first, last] = [from, to].map(|end| (across.b - across.a).perp_dot(end - across.a).abs());
    from.lerp(to, first / (first + last).max(f64::MIN_POSITIVE))
}
