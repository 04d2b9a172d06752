//! Finds the gaps between walls, and makes edges of them.
//!
//! As a body grows, the places where it fits come apart only at a *gap*: a line from a wall's end to
//! another wall, such that the circle on it as a diameter is empty. So a body can go from one triangle
//! to another exactly when it need cross no wall, and no gap narrower than itself.

use collision::{DVec2, OutOfRange, Segment};
use smallvec::SmallVec;
use spade::Triangulation;
use spade::handles::FixedDirectedEdgeHandle;

use super::{Border, Edge, Mesh, Vertex, VertexId, is_frame, segment_of, walls_at};
use crate::tolerance::rounding_at;

/// A cosine that is a right angle's, but for rounding.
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
    /// Every gap, and some lines between walls that are not quite gaps. A wall is split where one meets it.
    pub fn find_gaps(&mut self) -> Result<Vec<GapEnds>, OutOfRange> {
        let edges = self.cdt.undirected_edges().map(|edge| edge.as_directed());
        let mut gaps: Vec<GapEnds> = edges
            .filter(|&edge| is_gap(edge))
            .map(|edge| GapEnds { ends: edge.vertices().map(|vertex| vertex.fix()) })
            .collect();

        let mut feet = Vec::new();
        for vertex in self.cdt.vertices().filter(|&vertex| !is_frame(vertex)) {
            find_feet(vertex, &mut feet);
        }
        let along =
            |foot: &Foot| segment_of(self.cdt.directed_edge(foot.wall)).a.distance(foot.point);
        feet.sort_by(|p, q| p.wall.cmp(&q.wall).then_with(|| along(p).total_cmp(&along(q))));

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

/// A gap between two vertices is always an edge, with a sharp angle facing it on each side.
fn is_gap(edge: Edge) -> bool {
    let line = segment_of(edge);
    let is_sharp = |edge: Edge| {
        let apex = edge.next().to().data().point;
        cosine(line.a - apex, line.b - apex) > SQUARE
    };
    !Border::of(edge).is_two_sided()
        && !edge.vertices().into_iter().any(is_frame)
        && is_sharp(edge)
        && is_sharp(edge.rev())
        && leans_away(edge.from(), line.b)
        && leans_away(edge.to(), line.a)
}

/// Whether the line from a vertex to a point is square or wider to each two-sided wall that leaves it.
fn leans_away(vertex: Vertex, point: DVec2) -> bool {
    // A gap that is nearly square to a wall has a foot too near the vertex to tell from it.
    const NEARLY_SQUARE: f64 = 1e-3;
    let centre = vertex.data().point;
    // Across a crack, rounding leaves no direction to go by.
    if NEARLY_SQUARE * centre.distance(point) <= rounding_at(centre) {
        return true;
    }
    arms(vertex).all(|arm| cosine(arm, point - centre) < NEARLY_SQUARE)
}

/// An edge that a gap crosses is a chord of its empty circle, so the vertex's own foot on that edge is
/// between the edge's ends. The search follows only such edges, and only where they lean away from the
/// vertex's walls.
fn find_feet(vertex: Vertex, feet: &mut Vec<Foot>) {
    let centre = vertex.data().point;
    let arms: SmallVec<[DVec2; 4]> = arms(vertex).collect();
    let mut edges: SmallVec<[_; 16]> =
        vertex.out_edges().map(|edge| (edge.next(), f64::INFINITY)).collect();
    while let Some((edge, widest)) = edges.pop() {
        let line = segment_of(edge);
        let point = line.closest_point(centre);
        let distance = point.distance(centre);
        let is_outside = edge.vertices().into_iter().any(is_frame);
        if is_outside || point == line.a || point == line.b || distance > widest {
            continue;
        }
        let crossed = if edge.is_constraint_edge() { Segment::new(point, point) } else { line };
        if !some_leans_away(crossed, centre, &arms) {
            continue;
        }
        if edge.is_constraint_edge() {
            feet.push(Foot {
                from: vertex.fix(),
                wall: edge.as_undirected().as_directed().fix(),
                point,
            });
        } else {
            // The empty circle passes between the edge's ends, so it is no wider than the one through them.
            let diameter = centre.distance(line.a) * centre.distance(line.b) / distance;
            let widest = widest.min(diameter * (1.0 + SQUARE));
            edges.extend([(edge.rev().next(), widest), (edge.rev().prev(), widest)]);
        }
    }
}

/// The unit vectors along the two-sided walls that leave a vertex.
fn arms(vertex: Vertex<'_>) -> impl Iterator<Item = DVec2> {
    let walls = walls_at(vertex).filter(|&wall| Border::of(wall).is_two_sided()).map(segment_of);
    walls.map(|wall| (wall.b - wall.a).normalize_or_zero())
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

fn cosine(one: DVec2, other: DVec2) -> f64 {
    one.normalize_or_zero().dot(other.normalize_or_zero())
}
