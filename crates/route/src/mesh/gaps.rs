//! Finds the gaps between walls, and makes edges of them.
//!
//! As a body grows, the places where it fits come apart only at a *gap*: a line from a wall's end to
//! another wall, such that the body which has it as a diameter is empty. So a body can go from one triangle
//! to another exactly when it need cross no wall, and no gap narrower than itself.

use collision::{DVec2, Feature, OutOfRange, Segment, Shape};
use smallvec::SmallVec;
use spade::Triangulation;
use spade::handles::FixedDirectedEdgeHandle;

use super::{
    Border, Edge, Mesh, Node, Side, Vertex, VertexId, Viewer, is_frame, look_from_vertex,
    segment_of, walls_at,
};
use crate::tolerance::rounding_at;

/// A share of a length that is no more than rounding.
const SQUARE: f64 = 1e-9;

/// Two vertices with a gap between them.
#[derive(Clone, Copy)]
pub struct GapEnds {
    pub ends: [VertexId; 2],
}

/// A gap from a vertex to the face of a wall.
struct Foot {
    from: VertexId,
    wall: FixedDirectedEdgeHandle,
    point: DVec2,
}

impl Mesh {
    /// Every gap for bodies of this shape and any size, and some lines between walls that are not quite gaps.
    /// A wall is split where one meets it.
    pub fn find_gaps(&mut self, shape: Shape) -> Result<Vec<GapEnds>, OutOfRange> {
        let mut gaps = Vec::new();
        let mut feet = Vec::new();
        for vertex in self.cdt.vertices().filter(|&vertex| !is_frame(vertex)) {
            let mut finder = GapFinder::new(vertex, shape);
            look_from_vertex(vertex, &mut finder);
            gaps.extend(finder.gaps_to_vertices());
            feet.extend(finder.feet());
        }
        gaps.sort_unstable_by_key(|gap| gap.ends);
        gaps.dedup_by_key(|gap| gap.ends);
        let along =
            |foot: &Foot| segment_of(self.cdt.directed_edge(foot.wall)).a.distance(foot.point);
        feet.sort_by(|p, q| p.wall.cmp(&q.wall).then_with(|| along(p).total_cmp(&along(q))));
        feet.dedup_by_key(|foot| (foot.wall, foot.from));

        // Walls are split one at a time. With all of them out, the mesh would be rebuilt, at a quadratic cost.
        let groups: Vec<&[Foot]> = feet.chunk_by(|p, q| p.wall == q.wall).collect();
        let walls: Vec<_> = groups.iter().map(|feet| self.border_on(feet[0].wall)).collect();
        for (wall, feet) in walls.into_iter().zip(groups) {
            // Rounding may have let an earlier wall split this one, whose pieces then stay under the new ones.
            if let Some(edge) = self.cdt.get_edge_from_neighbors(wall.from, wall.to) {
                self.take(edge.fix());
            }
            let mut last = wall.from;
            for foot in feet {
                let vertex = self.add_vertex(foot.point, Some(foot.from))?;
                self.add_border(last, vertex, wall.border)?;
                gaps.push(GapEnds { ends: [foot.from, vertex] });
                last = vertex;
            }
            self.add_border(last, wall.to, wall.border)?;
        }
        gaps.retain(|gap| gap.ends[0] != gap.ends[1]);
        Ok(gaps)
    }
}

/// Looks round one vertex for the gaps that leave it.
struct GapFinder<'a> {
    vertex: Vertex<'a>,
    centre: DVec2,
    shape: Shape,
    arms: Arms,
    vertices: SmallVec<[Vertex<'a>; 16]>,
    walls: SmallVec<[Edge<'a>; 8]>,
}

impl<'a> GapFinder<'a> {
    fn new(vertex: Vertex<'a>, shape: Shape) -> Self {
        let (centre, arms) = (vertex.data().point, arms(vertex, shape));
        Self { vertex, centre, shape, arms, vertices: SmallVec::new(), walls: SmallVec::new() }
    }

    fn gaps_to_vertices(&self) -> impl Iterator<Item = GapEnds> {
        let is_gap = |other: &&Vertex| {
            let point = other.data().point;
            other.fix() > self.vertex.fix()
                && leans_away(self.centre, &self.arms, point)
                && self.is_empty_as_far_as(point)
                && leans_away(point, &arms(**other, self.shape), self.centre)
                && !walls_at(self.vertex)
                    .any(|wall| wall.to() == **other && Border::of(wall).is_two_sided())
        };
        self.vertices
            .iter()
            .filter(is_gap)
            .map(|other| GapEnds { ends: [self.vertex.fix(), other.fix()] })
    }

    fn feet(&self) -> impl Iterator<Item = Foot> {
        self.walls.iter().filter_map(|wall| {
            let line = segment_of(*wall);
            let touch = self.shape.grow_to(self.centre, squared_up(line));
            let point = if squared_up(line) == line {
                touch.point
            } else {
                line.closest_point(touch.point)
            };
            let is_gap = touch.feature == Feature::Face
                && some_leans_away(Segment::new(point, point), self.centre, &self.arms)
                && self.is_empty_as_far_as(point);
            let wall = wall.as_undirected().as_directed().fix();
            is_gap.then_some(Foot { from: self.vertex.fix(), wall, point })
        })
    }

    /// Whether no vertex is in the body whose diameter is the line to `end`. One that is makes two narrower gaps,
    /// which shut as much. So does one on its outline that makes two shorter ones, as in a square of posts.
    fn is_empty_as_far_as(&self, end: DVec2) -> bool {
        let (middle, length) = (self.centre.midpoint(end), self.centre.distance(end));
        let scale = self.shape.scale_to_reach(end - middle);
        let rounding = SQUARE + rounding_at(middle) / length;
        self.vertices.iter().map(|other| other.data().point).all(|point| {
            let share = self.shape.scale_to_reach(point - middle) / scale;
            let is_shorter = || {
                point.distance(self.centre).max(point.distance(end))
                    < (1.0 - rounding.sqrt()) * length
            };
            !(share < 1.0 - rounding || (share < 1.0 + SQUARE && is_shorter()))
        })
    }
}

#[derive(Clone, Copy, Default)]
struct Wedge {
    /// From the vertex to those on each side, in the body's half sizes.
    edges: [DVec2; 2],
    range: Option<f64>,
}

impl<'a> Viewer<'a> for GapFinder<'a> {
    type Limits = Wedge;

    /// Squeezed until it is as wide as it is high, a body holds the rhombus on any diameter whose tips are 70°. So
    /// a gap that passes within 35° of a vertex, without enclosing it, is at most √3 times as long as that is far.
    fn pass(&self, mut wedge: Wedge, vertex: Node, side: Side) -> Wedge {
        const COSINE_OF_70_DEGREES: f64 = 0.343;
        let half_size = self.shape.half_size();
        wedge.edges[side as usize] = (vertex.point - self.centre) / half_size;
        let lengths = DVec2::from(wedge.edges.map(DVec2::length));
        if wedge.edges[0].dot(wedge.edges[1]) > COSINE_OF_70_DEGREES * lengths.element_product() {
            let range = 3f64.sqrt() * lengths.max_element() * half_size.max_element();
            wedge.range = Some(range.min(wedge.range.unwrap_or(range)));
        }
        wedge
    }

    fn may_look_through(&mut self, portal: Edge<'a>, wedge: &Wedge) -> bool {
        !portal.vertices().into_iter().any(is_frame)
            && wedge.range.is_none_or(|range| segment_of(portal).distance_to(self.centre) <= range)
            && some_leans_away(segment_of(portal), self.centre, &self.arms)
    }

    fn see(&mut self, vertex: Vertex<'a>) {
        if !is_frame(vertex) {
            self.vertices.push(vertex);
        }
    }

    fn see_wall(&mut self, wall: Edge<'a>) {
        self.walls.push(wall);
    }
}

/// For each two-sided wall that leaves a vertex, the unit vector that a gap must be square or wider to. If it were
/// not, there would be a narrower one further along that wall. For a circle, it is the wall's own direction.
type Arms = SmallVec<[DVec2; 4]>;

fn arms(vertex: Vertex, shape: Shape) -> Arms {
    let walls = walls_at(vertex).filter(|&wall| Border::of(wall).is_two_sided()).map(segment_of);
    let rights = walls.map(squared_up).map(|wall| -(wall.b - wall.a).perp().normalize_or_zero());
    rights.map(|right| shape.outline_point(right).perp().normalize_or_zero()).collect()
}

/// A wall, made upright or level if it all but is. Rounding must not choose which corner of a box meets it.
fn squared_up(wall: Segment) -> Segment {
    let size = (wall.b - wall.a).abs();
    let is_flat = size.cmplt(DVec2::splat(SQUARE * size.max_element()));
    Segment::new(wall.a, DVec2::select(is_flat, wall.a, wall.b))
}

/// Whether the line from `centre` to a vertex is square or wider to every arm.
fn leans_away(centre: DVec2, arms: &[DVec2], point: DVec2) -> bool {
    // A gap that is nearly square to a wall has a foot too near the vertex to tell from it.
    const NEARLY_SQUARE: f64 = 1e-3;
    let most = NEARLY_SQUARE * centre.distance(point);
    // Across a crack, rounding leaves no direction to go by.
    most <= rounding_at(centre) || arms.iter().all(|arm| arm.dot(point - centre) < most)
}

/// Whether the way from `centre` to some point of `line` is square or wider to every arm.
fn some_leans_away(line: Segment, centre: DVec2, arms: &[DVec2]) -> bool {
    let ends = [line.a - centre, line.b - centre];
    let slack = SQUARE * ends[0].abs().max(ends[1].abs()).max_element()
        + 4.0 * rounding_at(line.a.abs().max(centre.abs()));
    // The shares of the line between which it does.
    let (mut from, mut to) = (0.0f64, 1.0f64);
    for arm in arms {
        let [first, last] = ends.map(|end| arm.dot(end) - slack);
        match (first > 0.0, last > 0.0) {
            (true, true) => return false,
            (true, false) => from = from.max(first / (first - last)),
            (false, true) => to = to.min(first / (first - last)),
            (false, false) => {}
        }
    }
    from <= to
}
