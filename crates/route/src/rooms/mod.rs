//! The ground, cut into rooms by the walls and the gaps between them. It serves every size of one shape
//! at once. A width here is the shorter side of the body that just fits.

mod floor;
mod gap;
mod opening;

use std::collections::BinaryHeap;

use collision::{Bounds, DVec2, OutOfRange, Segment, Shape};
use spade::{PositionInTriangulation, Triangulation};

pub use self::floor::{Floor, ShutGap};
pub use self::gap::{Gap, Room};
pub use self::opening::{Leak, MAX_LEAKS};
use crate::mesh::{Border, Edge, GapEnds, Mesh, Vertex, is_frame, segment_of, walls_at};
use crate::walls::{Kind, WallStore, point_key};

const NO_ROOM: u32 = u32::MAX;

pub struct Rooms {
    /// The shape, with a shorter side of 2.
    pub unit: Shape,
    mesh: Mesh,
    /// By triangle.
    room_of: Vec<u32>,
    /// Narrowest first.
    gaps: Vec<Segment>,
    /// In order of the rooms that they lead from.
    doors: Vec<Door>,
    /// Where each room's doors begin, and then where the last room's end.
    first_doors: Vec<u32>,
}

/// A way from one room into another: a gap, or the back of a one-way wall.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Door {
    from: u32,
    to: u32,
    gap: Option<u32>,
}

/// The widest body that gets somewhere.
#[derive(Clone, Copy)]
pub struct Passage {
    pub width: f64,
    /// The gap that sets that, if one does.
    pub gap: Option<Segment>,
}

impl Rooms {
    pub fn new(walls: &WallStore, unit: Shape) -> Result<Self, OutOfRange> {
        let (mut two_sided, mut one_way) = (Vec::new(), Vec::new());
        for entry in walls.entries_in(Bounds::EVERYTHING) {
            if entry.kind == Kind::OneWay { &mut one_way } else { &mut two_sided }.push(entry.wall);
        }
        let mut mesh = Mesh::new(&two_sided, &[])?;
        let mut gaps = mesh.find_gaps(unit)?;
        if !one_way.is_empty() {
            for wall in &one_way {
                let from = mesh.add_vertex(wall.a, None)?;
                let to = mesh.add_vertex(wall.b, None)?;
                mesh.add_border(from, to, Border::ONE_WAY)?;
            }
            let more = mesh.find_gaps(unit)?;
            gaps.extend(more.into_iter().filter(|&gap| is_in_front_of_one_way(&mesh, gap)));
        }
        let line = |mesh: &Mesh, gap: &GapEnds| {
            let mut ends = gap.ends.map(|end| mesh.point(end));
            ends.sort_by_key(|&end| point_key(end));
            Segment::new(ends[0], ends[1])
        };
        gaps.sort_by_cached_key(|gap| width_across(line(&mesh, gap), unit).to_bits());
        for (number, gap) in (0..).zip(&gaps) {
            mesh.add_border(
                gap.ends[0],
                gap.ends[1],
                Border { gap: Some(number), ..Border::default() },
            )?;
        }
        let gaps = gaps.iter().map(|gap| line(&mesh, gap)).collect();

        let (room_of, count) = number_rooms(&mesh);
        let mut rooms =
            Self { unit, mesh, room_of, gaps, doors: Vec::new(), first_doors: Vec::new() };
        rooms.find_doors(count);
        Ok(rooms)
    }

    fn find_doors(&mut self, rooms: u32) {
        let door = |edge: Edge| {
            let border = Border::of(edge);
            let door = Door {
                from: self.room_left_of(edge),
                to: self.room_left_of(edge.rev()),
                gap: border.gap,
            };
            (door.from != door.to && !border.blocks_left).then_some(door)
        };
        let mut doors: Vec<Door> = self.borders().filter_map(door).collect();
        doors.sort_unstable();
        doors.dedup();
        let first = |room| doors.partition_point(|door| door.from < room) as u32;
        self.first_doors = (0..=rooms).map(first).collect();
        self.doors = doors;
    }

    /// Every edge that is a wall or a gap, once in each direction.
    fn borders(&self) -> impl Iterator<Item = Edge<'_>> {
        self.mesh.cdt.directed_edges().filter(|edge| edge.is_constraint_edge())
    }

    fn count(&self) -> usize {
        self.first_doors.len() - 1
    }

    fn room_left_of(&self, edge: Edge) -> u32 {
        self.room_of[edge.face().fix().index()]
    }

    pub fn room_at(&self, point: DVec2) -> u32 {
        self.edge_beside(point).map_or_else(|| self.outside(), |edge| self.room_left_of(edge))
    }

    /// An edge with the point's triangle on its left. A point on the back of a one-way wall is not yet through.
    fn edge_beside(&self, point: DVec2) -> Option<Edge<'_>> {
        let edge = match self.mesh.locate(point) {
            PositionInTriangulation::OnFace(face) => {
                return Some(self.mesh.cdt.face(face).adjacent_edge());
            }
            PositionInTriangulation::OnEdge(edge) => Some(self.mesh.cdt.directed_edge(edge)),
            PositionInTriangulation::OnVertex(vertex) => {
                let vertex = self.mesh.cdt.vertex(vertex);
                walls_at(vertex).next().or(vertex.out_edge())
            }
            _ => None,
        };
        edge.map(|edge| if Border::of(edge).blocks_left { edge.rev() } else { edge })
    }

    /// The room that has no end.
    pub fn outside(&self) -> u32 {
        self.mesh.cdt.convex_hull().next().map_or(0, |edge| self.room_left_of(edge.rev()))
    }

    fn doors_from(&self, room: u32) -> &[Door] {
        let room = room as usize;
        &self.doors[self.first_doors[room] as usize..self.first_doors[room + 1] as usize]
    }

    fn width(&self, gap: Option<u32>) -> f64 {
        gap.map_or(f64::INFINITY, |gap| width_across(self.gaps[gap as usize], self.unit))
    }

    /// The widest way from one room to another: Dijkstra's search, by the narrowest gap so far.
    pub fn passage(&self, from: u32, to: u32) -> Passage {
        // Gaps are numbered by width, so the numbers can be compared in their place.
        const OPEN: u32 = u32::MAX;
        let mut is_done = vec![false; self.count()];
        let mut open = BinaryHeap::from([(OPEN, from)]);
        while let Some((narrowest, room)) = open.pop() {
            if room == to {
                let gap = (narrowest != OPEN).then_some(narrowest);
                return Passage {
                    width: self.width(gap),
                    gap: gap.map(|gap| self.gaps[gap as usize]),
                };
            }
            if !std::mem::replace(&mut is_done[room as usize], true) {
                let doors = self.doors_from(room).iter().filter(|door| !is_done[door.to as usize]);
                open.extend(doors.map(|door| (narrowest.min(door.gap.unwrap_or(OPEN)), door.to)));
            }
        }
        Passage { width: 0.0, gap: None }
    }
}

fn width_across(line: Segment, unit: Shape) -> f64 {
    unit.scale_to_reach(line.b - line.a)
}

/// The room of each triangle, and how many there are.
fn number_rooms(mesh: &Mesh) -> (Vec<u32>, u32) {
    let mut room_of = vec![NO_ROOM; mesh.cdt.num_all_faces()];
    let mut count = 0;
    let mut pending = Vec::new();
    for first in mesh.cdt.inner_faces() {
        if room_of[first.fix().index()] != NO_ROOM {
            continue;
        }
        pending.push(first);
        while let Some(face) = pending.pop() {
            if std::mem::replace(&mut room_of[face.fix().index()], count) == NO_ROOM {
                let open =
                    face.adjacent_edges().into_iter().filter(|edge| !edge.is_constraint_edge());
                pending.extend(open.filter_map(|edge| edge.rev().face().as_inner()));
            }
        }
        count += 1;
    }
    (room_of, count)
}

/// Whether a gap has a one-way wall at an end, and each of its ends blocks on its side.
fn is_in_front_of_one_way(mesh: &Mesh, gap: GapEnds) -> bool {
    let [one, other] = gap.ends.map(|end| mesh.cdt.vertex(end));
    let is_wall = walls_at(one).any(|edge| edge.to() == other);
    let is_two_sided = one.data().is_solid && other.data().is_solid;
    !is_wall && !is_two_sided && blocks_towards(one, other) && blocks_towards(other, one)
}

/// A body must go a radius past a one-way wall's end to get round it, so the end also blocks a gap that
/// leans a little behind the wall.
fn blocks_towards(vertex: Vertex, other: Vertex) -> bool {
    const LEAN: f64 = 0.5;
    let way = (other.data().point - vertex.data().point).normalize_or_zero();
    let faces = |edge: Edge| {
        let line = segment_of(edge);
        let left = (line.b - line.a).perp().normalize_or_zero();
        let front = if Border::of(edge).blocks_left { left } else { -left };
        front.dot(way) > -LEAN
    };
    !is_frame(vertex) && (vertex.data().is_solid || walls_at(vertex).any(faces))
}
