//! The bends and tangents for one shape, worked out as searches come to them, and kept.
//!
//! Searches run from the goal, so that many bodies can share one. Every direction here is that of the
//! search: the body goes the other way.

use std::ops::Range;
use std::sync::Arc;

use collision::{DVec2, Segment, Shape};
use spade::Triangulation;

use super::bend::{Bend, Circle, OpenSpans, Span, core_corners};
use super::corners::Corners;
use super::lookout::Lookout;
use crate::clearance::Clearance;
use crate::mesh::{VertexId, look_from_vertex};
use crate::tolerance::{END_SLOPS, slop_at};

pub struct Graph {
    pub shape: Shape,
    pub clearance: Arc<Clearance>,
    corners: Arc<Corners>,
    /// The bends round each vertex, once they are known.
    bends_at: Vec<Option<Range<u32>>>,
    pub bends: Vec<Stop>,
    pub tangents: Vec<Tangent>,
}

/// A bend, and the tangents that leave it.
pub struct Stop {
    pub bend: Bend,
    vertex: VertexId,
    /// In order round the bend, once they are known.
    departures: Option<Range<u32>>,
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
    pub fn test(&mut self, clearance: &Clearance, shape: Shape) -> bool {
        let forwards = Segment::new(self.line.b, self.line.a);
        *self.is_clear.get_or_insert_with(|| clearance.is_clear(forwards, shape))
    }
}

impl Graph {
    pub fn new(shape: Shape, clearance: Arc<Clearance>, corners: Arc<Corners>) -> Self {
        let bends_at = vec![None; corners.count()];
        Self { shape, clearance, corners, bends_at, bends: Vec::new(), tangents: Vec::new() }
    }

    /// The tangents that leave a bend, in order round it.
    #[inline]
    pub fn departures(&mut self, bend: u32) -> Range<u32> {
        match &self.bends[bend as usize].departures {
            Some(known) => known.clone(),
            None => self.find_departures(bend),
        }
    }

    fn find_departures(&mut self, id: u32) -> Range<u32> {
        let Stop { bend: from, vertex, .. } = self.bends[id as usize];
        let slop = slop_at(from.circle.centre, self.shape);
        let first = self.tangents.len();
        let mesh = &self.corners.mesh;
        let mut lookout =
            Lookout::new(&self.corners, mesh.point(vertex), self.shape, from.headings());
        // A box goes from one of its corners to the next along its side.
        lookout.seen.extend((!self.shape.is_circle()).then_some(vertex));
        look_from_vertex(mesh.cdt.vertex(vertex), &mut lookout);
        for other in self.bends_round(lookout.seen) {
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
        let found = first as u32..self.tangents.len() as u32;
        self.bends[id as usize].departures = Some(found.clone());
        found
    }

    /// The tangents from the goal to the bends in sight of it.
    pub fn leaving(&mut self, goal: DVec2) -> Vec<Tangent> {
        let slop = END_SLOPS * slop_at(goal, self.shape);
        let from = Circle::point(goal);
        let bends = self.bends_in_sight(goal);
        let tangent = |id: u32| {
            let to = &self.bends[id as usize].bend;
            let heading = from.heading_to(to.circle, slop).filter(|&way| to.has_heading(way))?;
            let tangent = Tangent::new(from, to.circle, heading, id);
            Some(Tangent { joins_at: to.angle_at(heading), ..tangent })
        };
        bends.into_iter().filter_map(tangent).collect()
    }

    /// The tangents to the start from the bends in sight of it.
    pub fn joining(&mut self, start: DVec2) -> Vec<Tangent> {
        let slop = END_SLOPS * slop_at(start, self.shape);
        let to = Circle::point(start);
        let bends = self.bends_in_sight(start);
        let tangent = |id: u32| {
            let from = &self.bends[id as usize].bend;
            let heading = from.circle.heading_to(to, slop).filter(|&way| from.has_heading(way))?;
            let tangent = Tangent::new(from.circle, to, heading, id);
            Some(Tangent { leaves_at: from.angle_at(heading), ..tangent })
        };
        bends.into_iter().filter_map(tangent).collect()
    }

    fn bends_in_sight(&mut self, eye: DVec2) -> Vec<u32> {
        let mut lookout = Lookout::new(&self.corners, eye, self.shape, None);
        self.corners.mesh.look_from(eye, &mut lookout);
        self.bends_round(lookout.seen)
    }

    fn bends_round(&mut self, vertices: Vec<VertexId>) -> Vec<u32> {
        let mut bends = Vec::with_capacity(2 * vertices.len());
        for vertex in vertices {
            match &self.bends_at[vertex.index()] {
                Some(known) => bends.extend(known.clone()),
                None => bends.extend(self.find_bends(vertex)),
            }
        }
        bends
    }

    fn find_bends(&mut self, vertex: VertexId) -> Range<u32> {
        let (corner, shape) = (self.corners.mesh.point(vertex), self.shape);
        let kind = self.corners.kind(vertex);
        let first = self.bends.len() as u32;
        let mut add = |circle, span| {
            self.bends.push(Stop { bend: Bend::new(circle, span), vertex, departures: None });
        };
        for centre in core_corners(shape).filter(|_| kind.is_round).map(|offset| corner + offset) {
            let open = OpenSpans::round(corner, centre, shape, &self.clearance);
            for turn in [1.0, -1.0] {
                for span in open.clone().for_turn(-turn, &self.clearance).finish() {
                    add(Circle { centre, radius: shape.corner_radius(), turn }, span);
                }
            }
        }
        if kind.is_sharp
            && self.clearance.room_at(corner, shape.grown(-slop_at(corner, shape)), 1.0) >= 1.0
        {
            for turn in [1.0, -1.0] {
                add(Circle { centre: corner, radius: 0.0, turn }, Span::WHOLE);
            }
        }
        let found = first..self.bends.len() as u32;
        self.bends_at[vertex.index()] = Some(found.clone());
        found
    }
}
