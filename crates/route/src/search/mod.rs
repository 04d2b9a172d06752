//! The shortest way: A* over tangents, from the goal, which can be taken up again for another start.
//!
//! A shortest way is lines that are tangent to circles round corners, and arcs of those circles. The
//! search's state is the tangent arrived by. Ties are broken by geometry, and the search looks on until
//! none is left, so the way found does not depend on which starts were asked about before.

mod bend;
mod corners;
mod graph;
mod ledges;
mod lookout;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::TAU;

use collision::{DVec2, Segment, Shape};

use self::bend::Bend;
pub use self::bend::{Circle, core_corners};
pub use self::graph::{Graph, Ground};
use self::graph::{Tangent, bytes_of};
use crate::mesh::Pocket;
use crate::tolerance::{BACKTURN, CLEARLY_LONGER, OPEN_GROUND_EXCESS, TIE, rounding_at};
use crate::walls::point_key;
use crate::way::{Arc, Piece, Way};

const NONE: u32 = u32::MAX;

/// On open ground, as in a long hall or an orchard, each corner sees thousands of others, and nearly all tie for the
/// shortest way. Trying them all would cost the square of their number, so a search that has tried this many tangents
/// settles for a way that may be a little longer.
const MOST_EFFORT: usize = 200_000;

/// This many tangents from each bend are not counted, so that a search of a maze never settles.
const USUAL_TANGENTS: usize = 48;

/// How many tangents a search tries between spreads of the flood from its start, and how many triangles each adds.
const FLOOD_STEP: usize = 32;

/// An end of a way.
#[derive(Clone, Copy, PartialEq)]
pub struct Terminus {
    pub point: DVec2,
    /// The shape for lines from it. That is a shade smaller than the body if it rests a shade inside a wall.
    pub shape: Shape,
}

/// What is known of the ways to one goal.
pub struct Search {
    pub goal: Terminus,
    /// The tangents from the goal. They are numbered first, and then the graph's.
    seeds: Vec<Tangent>,
    /// By tangent.
    labels: Vec<Label>,
    /// By bend.
    visits: Vec<Visit>,
    /// The labels that have been written, so that clearing them costs no more than the search did.
    touched: Vec<u32>,
    /// The bits of a cost and estimate, which sort as the number does, a tie-break by geometry, and a tangent.
    open: BinaryHeap<Reverse<(u64, u32, u32)>>,
    /// The start that the estimates are to.
    start: DVec2,
    /// What the estimates are multiplied by.
    weight: f64,
    /// Counted against [`MOST_EFFORT`].
    effort: usize,
}

#[derive(Clone, Copy)]
struct Label {
    /// From the goal to the tangent's far end.
    cost: f64,
    parent: u32,
    /// The tangent that reached the same bend before this one.
    earlier_arrival: u32,
    is_open: bool,
    has_arrived: bool,
}

#[derive(Clone, Copy)]
struct Visit {
    last_arrival: u32,
    /// Which of the tangents to the present start leaves this bend.
    exit: u32,
    /// The cheapest arrival's cost and angle.
    cost: f64,
    angle: f64,
}

const UNREACHED: Label = Label {
    cost: f64::INFINITY,
    parent: NONE,
    earlier_arrival: NONE,
    is_open: false,
    has_arrived: false,
};
const UNVISITED: Visit = Visit { last_arrival: NONE, exit: NONE, cost: f64::INFINITY, angle: 0.0 };

/// Why a search gave up.
pub struct TooMuchEffort;

/// A whole way: to a bend by one tangent, and on to the start by another.
#[derive(Clone, Copy)]
struct Finish {
    cost: f64,
    arrival: u32,
    exit: u32,
}

impl Search {
    /// One that has tried nothing. It must be [`restart`](Self::restart)ed before it is used.
    pub fn new(goal: Terminus) -> Self {
        let (seeds, labels, visits, touched, open) = Default::default();
        Self {
            goal,
            seeds,
            labels,
            visits,
            touched,
            open,
            start: goal.point,
            weight: 1.0,
            effort: 0,
        }
    }

    /// Forgets all that it knows, and keeps its memory.
    pub fn restart(&mut self, graph: &mut Graph, ground: Ground, goal: Terminus) {
        for id in std::mem::take(&mut self.touched) {
            let bend = self.tangent(graph, id).bend;
            self.labels[id as usize] = UNREACHED;
            self.visits[bend as usize] = UNVISITED;
        }
        self.open.clear();
        self.goal = goal;
        self.seeds = graph.leaving(ground, goal.point);
        self.weight = 1.0 - TIE;
        self.effort = 0;
        self.make_room(graph);
        for id in 0..self.seeds.len() {
            let Tangent { length, line, .. } = self.seeds[id];
            self.improve(id as u32, length, NONE, line.b);
        }
    }

    pub fn memory_bytes(&self) -> usize {
        let open = self.open.capacity() * size_of::<(u64, u32, u32)>();
        bytes_of(&self.seeds)
            + bytes_of(&self.labels)
            + bytes_of(&self.visits)
            + bytes_of(&self.touched)
            + open
    }

    /// The shortest way from `start` that turns at a corner.
    ///
    /// Whether it settles for less must not depend on what was asked or edited before, though its effort does a
    /// little. So near the limit it starts again or, on a mesh that has been altered, gives up.
    pub fn way_from(
        &mut self,
        graph: &mut Graph,
        ground: Ground,
        pocket: &mut Pocket,
        start: Terminus,
    ) -> Result<Option<Way>, TooMuchEffort> {
        if self.effort > 0 {
            if let Ok(way) = self.run(graph, ground, pocket, start, MOST_EFFORT / 2) {
                return Ok(way);
            }
            self.restart(graph, ground, self.goal);
        }
        if ground.is_altered {
            return self.run(graph, ground, pocket, start, MOST_EFFORT / 2);
        }
        if let Ok(way) = self.run(graph, ground, pocket, start, MOST_EFFORT) {
            return Ok(way);
        }
        self.restart(graph, ground, self.goal);
        self.weight = 1.0 + OPEN_GROUND_EXCESS;
        let way = self.run(graph, ground, pocket, start, usize::MAX);
        self.restart(graph, ground, self.goal);
        way
    }

    fn run(
        &mut self,
        graph: &mut Graph,
        ground: Ground,
        pocket: &mut Pocket,
        start: Terminus,
        most_effort: usize,
    ) -> Result<Option<Way>, TooMuchEffort> {
        let mut exits = graph.joining(ground, start.point);
        self.make_room(graph);
        self.aim_at(graph, start.point);

        let mut known = Vec::new();
        for (exit, tangent) in exits.iter().enumerate() {
            let visit = &mut self.visits[tangent.bend as usize];
            visit.exit = exit as u32;
            let mut arrival = visit.last_arrival;
            while arrival != NONE {
                known.extend(self.finish(graph, arrival, exit as u32, tangent));
                arrival = self.labels[arrival as usize].earlier_arrival;
            }
        }
        // Cheapest first, so that few exits have to be tested.
        known.sort_unstable_by(|p, q| p.cost.total_cmp(&q.cost));
        let mut best = None;
        for finish in known {
            self.offer(graph, ground, finish, &mut exits, start, &mut best);
        }

        let mut tries = 0;
        while self.effort <= most_effort
            && let Some(arrival) = self.next_to_expand(best)
        {
            if let Some(exit) = self.expand(graph, ground, arrival)
                && let Some(finish) = self.finish(graph, arrival, exit, &exits[exit as usize])
            {
                self.offer(graph, ground, finish, &mut exits, start, &mut best);
            }
            tries += 1;
            if best.is_none() && tries % FLOOD_STEP == 0 {
                pocket.spread(ground.mesh, start.point, graph.shape, FLOOD_STEP);
                if pocket.excludes(ground.mesh, start.point, graph.shape, self.goal.point) {
                    break;
                }
            }
        }
        for tangent in &exits {
            self.visits[tangent.bend as usize].exit = NONE;
        }
        if self.effort > most_effort {
            return Err(TooMuchEffort);
        }
        Ok(best.map(|finish| self.trace(graph, finish.arrival, exits[finish.exit as usize])))
    }

    /// Orders what is still open by its estimates to a new start.
    fn aim_at(&mut self, graph: &Graph, start: DVec2) {
        self.start = start;
        let mut open = std::mem::take(&mut self.open).into_vec();
        open.retain_mut(|Reverse((key, _, id))| {
            let label = &self.labels[*id as usize];
            *key = self.key(label.cost, self.tangent(graph, *id).line.b);
            label.is_open
        });
        self.open = open.into();
    }

    #[inline]
    fn key(&self, cost: f64, at: DVec2) -> u64 {
        (cost + self.weight * at.distance(self.start)).to_bits()
    }

    /// The most promising tangent, unless none can still lead to a way as short as the best.
    fn next_to_expand(&mut self, best: Option<Finish>) -> Option<u32> {
        let most =
            best.map_or(f64::INFINITY, |best| best.cost * (1.0 + TIE) + rounding_at(self.start));
        loop {
            let &Reverse((key, _, id)) = self.open.peek()?;
            if f64::from_bits(key) > most {
                return None;
            }
            self.open.pop();
            if std::mem::take(&mut self.labels[id as usize].is_open) {
                return Some(id);
            }
        }
    }

    /// Goes along a tangent and round its bend. Returns the bend's exit, if it has one.
    fn expand(&mut self, graph: &mut Graph, ground: Ground, id: u32) -> Option<u32> {
        let arrival = *self.tangent(graph, id);
        let cost = self.labels[id as usize].cost;
        if self.is_outdone(graph, ground, &arrival, cost) || !self.test(graph, ground, id) {
            return None;
        }
        let departures = graph.departures(ground, arrival.bend);
        self.make_room(graph);
        let label = &mut self.labels[id as usize];
        let visit = &mut self.visits[arrival.bend as usize];
        if !label.has_arrived {
            label.has_arrived = true;
            self.effort += departures.len().saturating_sub(USUAL_TANGENTS);
            label.earlier_arrival = std::mem::replace(&mut visit.last_arrival, id);
        }
        if cost < visit.cost {
            visit.cost = cost;
            visit.angle = arrival.joins_at;
        }
        let exit = visit.exit;

        let bend = &graph.bends[arrival.bend as usize].bend;
        for place in departures {
            let next = &graph.tangents[place as usize];
            let Some(turn) = turn_between(bend, &arrival, next) else { continue };
            // Rounding up makes every step cost something, so that parents never form a loop.
            let total = (cost + bend.circle.radius * turn + next.length).next_up();
            if next.is_clear != Some(false) && !self.is_outdone(graph, ground, next, total) {
                self.relax(graph, place + self.seeds.len() as u32, total, id);
            }
        }
        (exit != NONE).then_some(exit)
    }

    /// Whether an earlier arrival at the same bend could walk round to this one, and still be ahead.
    #[inline]
    fn is_outdone(&self, graph: &Graph, ground: Ground, tangent: &Tangent, cost: f64) -> bool {
        let visit = &self.visits[tangent.bend as usize];
        let ahead = tangent.joins_at - visit.angle;
        let can_walk = ahead >= 0.0 || ground.walls.one_way.is_empty();
        let walk = graph.shape.corner_radius() * ahead.abs();
        can_walk
            && cost > (1.0 + TIE) * visit.cost + walk + CLEARLY_LONGER * graph.shape.inner_radius()
    }

    #[inline]
    fn relax(&mut self, graph: &Graph, id: u32, cost: f64, parent: u32) {
        let label = self.labels[id as usize];
        if cost < label.cost {
            self.improve(id, cost, parent, self.tangent(graph, id).line.b);
        } else if cost == label.cost
            && rank(self.tangent(graph, parent)) < rank(self.tangent(graph, label.parent))
        {
            self.labels[id as usize].parent = parent;
        }
    }

    #[inline]
    fn improve(&mut self, id: u32, cost: f64, parent: u32, at: DVec2) {
        let label = &mut self.labels[id as usize];
        if label.cost == f64::INFINITY {
            self.touched.push(id);
        }
        *label = Label { cost, parent, is_open: true, ..*label };
        self.open.push(Reverse((
            self.key(cost, at),
            (at.x.to_bits() ^ at.y.to_bits().rotate_left(21)).wrapping_rem(0xffff_fffb) as u32,
            id,
        )));
    }

    fn finish(&self, graph: &Graph, arrival: u32, exit: u32, last: &Tangent) -> Option<Finish> {
        let bend = &graph.bends[last.bend as usize].bend;
        let turn = turn_between(bend, self.tangent(graph, arrival), last)?;
        let cost = self.labels[arrival as usize].cost + bend.circle.radius * turn + last.length;
        Some(Finish { cost, arrival, exit })
    }

    fn offer(
        &self,
        graph: &Graph,
        ground: Ground,
        new: Finish,
        exits: &mut [Tangent],
        start: Terminus,
        best: &mut Option<Finish>,
    ) {
        let ranks = |finish: Finish| {
            [rank(&exits[finish.exit as usize]), rank(self.tangent(graph, finish.arrival))]
        };
        let is_better = best.is_none_or(|best| {
            new.cost < best.cost || (new.cost == best.cost && ranks(new) < ranks(best))
        });
        if is_better && exits[new.exit as usize].test(ground.walls, start.shape) {
            *best = Some(new);
        }
    }

    /// The way as the body goes, which is back along the search.
    fn trace(&self, graph: &Graph, mut id: u32, mut next: Tangent) -> Way {
        let start = next.line.b;
        let backwards =
            |tangent: &Tangent| Piece::Line(Segment::new(tangent.line.b, tangent.line.a));
        let mut pieces = vec![backwards(&next)];
        while id != NONE {
            let arrival = *self.tangent(graph, id);
            let bend = &graph.bends[arrival.bend as usize].bend;
            let turn = -bend.circle.turn * turn_between(bend, &arrival, &next).unwrap_or(0.0);
            let arc =
                Arc { centre: bend.circle.centre, from: next.line.a, to: arrival.line.b, turn };
            pieces.extend([Piece::Arc(arc), backwards(&arrival)]);
            next = arrival;
            id = self.labels[id as usize].parent;
        }
        Way::new(start, pieces)
    }

    #[inline]
    fn tangent<'a>(&'a self, graph: &'a Graph, id: u32) -> &'a Tangent {
        match (id as usize).checked_sub(self.seeds.len()) {
            Some(place) => &graph.tangents[place],
            None => &self.seeds[id as usize],
        }
    }

    fn test(&mut self, graph: &mut Graph, ground: Ground, id: u32) -> bool {
        match (id as usize).checked_sub(self.seeds.len()) {
            Some(place) => graph.tangents[place].test(ground.walls, graph.shape),
            None => self.seeds[id as usize].test(ground.walls, self.goal.shape),
        }
    }

    /// The graph grows as any search explores it.
    #[inline]
    fn make_room(&mut self, graph: &Graph) {
        let tangents = self.seeds.len() + graph.tangents.len();
        self.labels.resize(tangents.max(self.labels.len()), UNREACHED);
        self.visits.resize(graph.bends.len(), UNVISITED);
    }
}

/// The radians round a bend from one tangent to the next, if that is the way that it turns.
#[inline]
fn turn_between(bend: &Bend, arrival: &Tangent, departure: &Tangent) -> Option<f64> {
    let turn = departure.leaves_at - arrival.joins_at;
    if turn >= -BACKTURN {
        Some(turn.max(0.0))
    } else {
        bend.is_whole_circle().then_some(turn + TAU)
    }
}

/// An order that depends on geometry alone, for breaking ties.
fn rank(tangent: &Tangent) -> impl Ord + use<> {
    let angles = [tangent.leaves_at, tangent.joins_at].map(f64::to_bits);
    (point_key(tangent.line.a), point_key(tangent.line.b), angles)
}
