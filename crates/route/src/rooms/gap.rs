//! The gaps between walls, with the rooms that each one parts.

use collision::{Segment, Shape};
use spade::Triangulation;

use super::{Rooms, width_across};
use crate::mesh::{Border, Edge, segment_of};

/// A line from wall to wall, where the ground is locally narrowest. A corridor may have many.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gap {
    /// The line.
    pub across: Segment,
    /// The shorter side of the largest body that gets through. For a circle, that is the length of the line.
    pub width: f64,
    /// The ground on each side, as far as the next gaps.
    pub rooms: [Room; 2],
}

/// Ground that has only walls and gaps round it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Room {
    /// Equal for gaps that border the same room.
    pub id: u32,
    /// An estimate of its width where it is widest.
    pub width: f64,
}

impl Rooms {
    /// Every gap, narrowest first.
    pub fn gaps(&self) -> Vec<Gap> {
        let mut widths = vec![0.0f64; self.count()];
        for face in self.mesh.cdt.inner_faces() {
            let room = self.room_left_of(face.adjacent_edge()) as usize;
            widths[room] = widths[room].max(triangle_width(face.adjacent_edges(), self.unit));
        }
        let room = |id: u32| Room { id, width: widths[id as usize] };
        let mut gaps = vec![None; self.gaps.len()];
        for edge in self.borders().filter(|&edge| !Border::of(edge).is_wall()) {
            if let Some(index) = Border::of(edge).gap.map(|gap| gap as usize) {
                let rooms = [edge, edge.rev()].map(|side| room(self.room_left_of(side)));
                let across = self.gaps[index];
                gaps[index] = Some(Gap { across, width: width_across(across, self.unit), rooms });
            }
        }
        gaps.into_iter().flatten().collect()
    }
}

/// Beside a wall this is the triangle's height over it, so that a long corridor is not taken for a wide one.
fn triangle_width(sides: [Edge; 3], unit: Shape) -> f64 {
    let height = |side: Edge| {
        let Segment { a, b } = segment_of(side);
        let left = (b - a).perp().normalize_or_zero();
        left.dot(side.next().to().data().point - a).abs() / unit.extent(left)
    };
    let longest =
        sides.map(|side| width_across(segment_of(side), unit)).into_iter().fold(0.0, f64::max);
    let walls = sides.into_iter().filter(|&side| Border::of(side).is_wall());
    walls.map(height).fold(longest, f64::min)
}
