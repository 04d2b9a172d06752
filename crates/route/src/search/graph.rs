//! The bends and tangents for one shape, worked out as searches come to them, and kept.
//!
//! Searches run from the goal, so that many bodies can share one. Every direction here is that of the
//! search: the body goes the other way.

use std::ops::Range;

use collision::{Bounds, DVec2, Segment, Shape};
use spade::Triangulation;

use super::bend::{Bend, Circle, OpenSpans, Span, core_corners};
use super::corners::is_round;
use super::ledges::SharpCorners;
use super::lookout::Lookout;
use crate::mesh::{Mesh, VertexId, look_from, look_from_vertex};
use crate::tolerance::{END_SLOPS, slop_at};
use crate::walls::{EditLog, Revision, WallStore};

/// An edit can change the bends round the corners that are within this many radii of it.
const EDIT_REACH: f64 = 2.1;

/// What a search runs on.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub walls: &'a WallStore,
    pub mesh: &'a Mesh,
    pub edits: &'a EditLog,
    /// Whether the mesh differs from one that is made afresh for this shape.
    pub is_altered: bool,
}

pub struct Graph {
    pub shape: Shape,
    pub sharp: SharpCorners,
    /// The bends round each vertex, once they are known.
    bends_at: Vec<Option<Range<u32>>>,
    /// These only grow, so what an edit outdates stays until the whole graph is dropped.
    pub bends: Vec<Stop>,
    pub tangents: Vec<Tangent>,
}

/// A bend, and the tangents that leave it.
pub struct Stop {
    pub bend: Bend,
    vertex: VertexId,
    departures: Option<Departures>,
}

struct Departures {
    /// In order round the bend.
    tangents: Range<u32>,
    /// No edit outside this changes them.
    area: Bounds,
    checked: Revision,
}

/// A straight line from one bend to another, or between a bend and an end of the way.
#[derive(Clone, Copy)]
pub struct Tangent {
    pub line: Segment,
    pub length: f64,
    /// The angle on the bend that it leaves.
    pub leaves_at: f64,
    /// The angle on the bend that it joins.
    pub joins_at: f64,
    /// The bend that it joins or, if it leads to the start, the one that it leaves.
    pub bend: u32,
    /// Most are never tested.
    pub is_clear: Option<bool>,
}

impl Tangent {
    fn new(from: Circle, to: Circle, heading: DVec2, bend: u32) -> Self {
        let line = Segment::new(from.point_at(heading), to.point_at(heading));
        Self { line, length: line.length(), leaves_at: 0.0, joins_at: 0.0, bend, is_clear: None }
    }

    /// Whether a body of this shape can take it.
    pub fn test(&mut self, walls: &WallStore, shape: Shape) -> bool {
        let forwards = Segment::new(self.line.b, self.line.a);
        *self.is_clear.get_or_insert_with(|| walls.is_clear(forwards, shape))
    }
}

impl Graph {
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            sharp: SharpCorners::default(),
            bends_at: Vec::new(),
            bends: Vec::new(),
            tangents: Vec::new(),
        }
    }

    pub fn memory_bytes(&self) -> usize {
        bytes_of(&self.bends_at)
            + bytes_of(&self.bends)
            + bytes_of(&self.tangents)
            + self.sharp.count * size_of::<DVec2>()
    }

    /// Forgets the bends that an edit may have changed. Tangents are checked when they are next needed.
    pub fn forget_bends_near(&mut self, mesh: &Mesh, edited: Bounds) {
        let area = edited.grown(EDIT_REACH * self.shape.outer_radius());
        for vertex in mesh.vertices_in(area) {
            if area.contains(Bounds::around(mesh.point(vertex), 0.0))
                && let Some(bends) = self.bends_at.get_mut(vertex.index())
            {
                *bends = None;
            }
        }
    }

    /// Follows the removal of a vertex, which leaves this many. The last one has taken its number.
    pub fn forget_vertex(&mut self, vertex: VertexId, left: usize) {
        self.bends_at.resize(left + 1, None);
        self.bends_at.swap_remove(vertex.index());
        for bend in self.bends_at.get(vertex.index()).cloned().flatten().into_iter().flatten() {
            self.bends[bend as usize].vertex = vertex;
        }
    }

    /// The tangents that leave a bend, in order round it.
    #[inline]
    pub fn departures(&mut self, ground: Ground, bend: u32) -> Range<u32> {
        let now = ground.edits.now();
        if let Some(known) = &mut self.bends[bend as usize].departures
            && (known.checked == now
                || !ground.edits.since(Some(known.checked)).any(|edit| edit.overlaps(known.area)))
        {
            known.checked = now;
            return known.tangents.clone();
        }
        self.find_departures(ground, bend)
    }

    fn find_departures(&mut self, ground: Ground, id: u32) -> Range<u32> {
        let Stop { bend: from, vertex, .. } = self.bends[id as usize];
        let slop = slop_at(from.circle.centre, self.shape);
        let first = self.tangents.len();
        let mut lookout =
            Lookout::new(ground.mesh.point(vertex), from.circle, self.shape, from.headings());
        // A box goes from one of its corners to the next along its side.
        lookout.seen.extend((!self.shape.is_circle()).then_some(vertex));
        look_from_vertex(ground.mesh.cdt.vertex(vertex), &mut lookout);
        for other in self.bends_round(ground, lookout.seen) {
            let to = self.bends[other as usize].bend;
            if let Some(heading) = from.circle.heading_to(to.circle, slop)
                && from.has_heading(heading)
                && to.has_heading(heading)
            {
                self.tangents.push(Tangent {
                    leaves_at: from.angle_at(heading),
                    joins_at: to.angle_at(heading),
                    ..Tangent::new(from.circle, to.circle, heading, other)
                });
            }
        }
        self.tangents[first..].sort_by(|p, q| p.leaves_at.total_cmp(&q.leaves_at));
        let tangents = first as u32..self.tangents.len() as u32;
        let area = lookout.sight.grown(2.0 * EDIT_REACH * self.shape.outer_radius());
        self.bends[id as usize].departures =
            Some(Departures { tangents: tangents.clone(), area, checked: ground.edits.now() });
        tangents
    }

    /// The tangents from the goal to the bends in sight of it.
    pub fn leaving(&mut self, ground: Ground, goal: DVec2) -> Vec<Tangent> {
        let slop = END_SLOPS * slop_at(goal, self.shape);
        let from = Circle::point(goal);
        let bends = self.bends_in_sight(ground, goal);
        let tangent = |id: u32| {
            let to = &self.bends[id as usize].bend;
            let heading = from.heading_to(to.circle, slop).filter(|&way| to.has_heading(way))?;
            let tangent = Tangent::new(from, to.circle, heading, id);
            Some(Tangent { joins_at: to.angle_at(heading), ..tangent })
        };
        bends.into_iter().filter_map(tangent).collect()
    }

    /// The tangents to the start from the bends in sight of it.
    pub fn joining(&mut self, ground: Ground, start: DVec2) -> Vec<Tangent> {
        let slop = END_SLOPS * slop_at(start, self.shape);
        let to = Circle::point(start);
        let bends = self.bends_in_sight(ground, start);
        let tangent = |id: u32| {
            let from = &self.bends[id as usize].bend;
            let heading = from.circle.heading_to(to, slop).filter(|&way| from.has_heading(way))?;
            let tangent = Tangent::new(from.circle, to, heading, id);
            Some(Tangent { leaves_at: from.angle_at(heading), ..tangent })
        };
        bends.into_iter().filter_map(tangent).collect()
    }

    fn bends_in_sight(&mut self, ground: Ground, eye: DVec2) -> Vec<u32> {
        let mut lookout = Lookout::new(eye, Circle::point(eye), self.shape, None);
        look_from(ground.mesh, eye, &mut lookout);
        self.bends_round(ground, lookout.seen)
    }

    fn bends_round(&mut self, ground: Ground, mut vertices: Vec<VertexId>) -> Vec<u32> {
        self.bends_at.resize(ground.mesh.cdt.num_vertices(), None);
        vertices.sort_unstable();
        vertices.dedup();
        let mut bends = Vec::with_capacity(2 * vertices.len());
        for vertex in vertices {
            match &self.bends_at[vertex.index()] {
                Some(known) => bends.extend(known.clone()),
                None => bends.extend(self.find_bends(ground, vertex)),
            }
        }
        bends
    }

    fn find_bends(&mut self, Ground { walls, mesh, .. }: Ground, vertex: VertexId) -> Range<u32> {
        let (corner, shape) = (mesh.point(vertex), self.shape);
        let first = self.bends.len() as u32;
        let mut add = |circle, span| {
            self.bends.push(Stop { bend: Bend::new(circle, span), vertex, departures: None });
        };
        if is_round(walls, corner) {
            for centre in core_corners(shape).map(|offset| corner + offset) {
                let open = OpenSpans::round(corner, centre, shape, walls);
                for turn in [1.0, -1.0] {
                    for span in open.clone().for_turn(-turn, walls).finish() {
                        add(Circle { centre, radius: shape.corner_radius(), turn }, span);
                    }
                }
            }
        }
        if self.sharp.contains(walls, corner, shape) {
            for turn in [1.0, -1.0] {
                add(Circle { centre: corner, radius: 0.0, turn }, Span::WHOLE);
            }
        }
        let found = first..self.bends.len() as u32;
        self.bends_at[vertex.index()] = Some(found.clone());
        found
    }
}

pub fn bytes_of<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}
