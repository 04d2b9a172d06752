//! Openings that are narrower than the body.
//!
//! An opening is narrowest on a line from some wall's end to the closest point of another wall.
//! Such a line is a *throat* if the circle that has it as a diameter holds no wall. That rules out
//! the inside of a corner or a curve, where the walls in between are in the circle. Throats along
//! one corridor are then joined, and those that the body cannot get near, such as the inside of a
//! thick wall, are dropped, unless a smaller body gets to them. So a corridor keeps its marks as the body grows.

use std::cell::LazyCell;
use std::f64::consts::SQRT_2;

use collision::limits::RADIUS;
use collision::{
    Bounds, DVec2, OutOfRange, Outcome, Segment, WallIndex, Walls, gap_admits, nearest_wall, slide,
};

use route::Router;

use super::Finding;
use super::union_find::UnionFind;

/// Walls closer than this many radii are joined: the slide cannot feel such a crack.
const JOINED: f64 = 1e-6;

/// Two throats of a corridor are two gaps if it widens between them to this many times the wider.
const WIDENING: f64 = 1.1;

/// A throat that is between these two walls.
struct Span {
    walls: (usize, usize),
    throat: usize,
}

struct Throat {
    across: Segment,
    walls: [usize; 2],
}

/// A wall near an end, and its closest point to that end.
#[derive(PartialEq)]
struct Neighbour {
    wall: usize,
    point: DVec2,
}

pub struct TightGaps {
    /// Those that the body has room near.
    pub near: Vec<Finding>,
    /// Those that only a smaller body gets to.
    pub beyond: Vec<Finding>,
}

pub fn tight_gaps(index: &WallIndex, start: DVec2, radius: f64) -> Result<TightGaps, OutOfRange> {
    let (throats, spans) = find_throats(index, WIDENING * radius);
    let narrowest = narrowest_of_each_opening(&throats, spans);
    let has_room = |point, radius| {
        slide(index, point, radius, DVec2::ZERO).map(|moved| moved.outcome != Outcome::Wedged)
    };
    let floor_for_a_point = LazyCell::new(|| Router::new(index)?.floor(start, RADIUS.min));
    let is_tight = |throat: &Throat| !gap_admits(throat.across.length(), radius);

    // A body with no room even at the start can get near nothing, and then every gap is of interest.
    let mut is_near = vec![!has_room(start, radius)?; throats.len()];
    for (throat, &gap) in throats.iter().zip(&narrowest).filter(|(throat, _)| is_tight(throat)) {
        is_near[gap] = is_near[gap] || has_room(throat.across.bounds().centre(), radius)?;
    }
    let mut is_beyond = vec![false; throats.len()];
    for (throat, &gap) in throats.iter().zip(&narrowest).filter(|(throat, _)| is_tight(throat)) {
        let middle = throat.across.bounds().centre();
        let just_too_large = (0.5005 * throat.across.length()).clamp(RADIUS.min, radius);
        if !is_near[gap] && !is_beyond[gap] && has_room(middle, just_too_large)? {
            is_beyond[gap] = floor_for_a_point.as_ref().is_ok_and(|floor| floor.contains(middle));
        }
    }
    let findings = |is_listed: Vec<bool>| {
        let gaps = (0..throats.len()).filter(|&this| narrowest[this] == this && is_listed[this]);
        let gaps = gaps.map(|gap| &throats[gap]).filter(|throat| is_tight(throat));
        gaps.map(|&Throat { walls, across }| Finding::TightGap { walls, across }).collect()
    };
    Ok(TightGaps { near: findings(is_near), beyond: findings(is_beyond) })
}

/// For each throat, the narrowest of its opening. Two straight walls have one opening between them at most.
fn narrowest_of_each_opening(throats: &[Throat], mut spans: Vec<Span>) -> Vec<usize> {
    let rank = |throat: usize| (throats[throat].across.length().to_bits(), throat);
    spans.sort_unstable_by_key(|span| (span.walls, rank(span.throat)));
    let mut links = Vec::new();
    for alike in spans.chunk_by(|p, q| p.walls == q.walls) {
        links.extend(alike[1..].iter().map(|span| (span.throat, alike[0].throat)));
    }
    links.sort_unstable_by_key(|&(wider, narrower)| (rank(wider), narrower));

    let mut openings = UnionFind::new(throats.len());
    let mut narrowest: Vec<usize> = (0..throats.len()).collect();
    for (wider, narrower) in links {
        let mut pair = [wider, narrower].map(|throat| narrowest[openings.find(throat)]);
        pair.sort_unstable_by_key(|&throat| rank(throat));
        if throats[wider].across.length() <= WIDENING * throats[pair[1]].across.length() {
            openings.union(wider, narrower);
            narrowest[openings.find(wider)] = pair[0];
        }
    }
    (0..throats.len()).map(|throat| narrowest[openings.find(throat)]).collect()
}

/// Every throat that is narrower than the body, and the pairs of walls that each is between.
fn find_throats(index: &WallIndex, radius: f64) -> (Vec<Throat>, Vec<Span>) {
    let mut throats = Vec::new();
    let mut spans = Vec::new();
    let mut neighbours = Vec::new();
    for (id, wall) in index.iter() {
        for end in [wall.a, wall.b] {
            let Some(joined) = walls_joined_at(index, id, end, radius) else { continue };
            find_neighbours(index, end, &joined, radius, &mut neighbours);
            for neighbour in &neighbours {
                if !is_throat(index, end, neighbour.point, radius, &neighbours) {
                    continue;
                }
                for &near in &joined {
                    let walls = (near.min(neighbour.wall), near.max(neighbour.wall));
                    spans.push(Span { walls, throat: throats.len() });
                }
                let across = Segment::new(end, neighbour.point);
                throats.push(Throat { across, walls: [id, neighbour.wall] });
            }
        }
    }
    (throats, spans)
}

/// The walls that meet at an end of wall `id`. `None` if an earlier wall has the same end, and so
/// has dealt with it.
fn walls_joined_at(index: &WallIndex, id: usize, end: DVec2, radius: f64) -> Option<Vec<usize>> {
    let mut joined = Vec::new();
    let mut is_first = true;
    index.near(Bounds::around(end, JOINED * radius), |other, wall| {
        if wall.distance_to(end) <= JOINED * radius {
            is_first &= other >= id || (wall.a != end && wall.b != end);
            joined.push(other);
        }
    });
    is_first.then_some(joined)
}

/// Fills `neighbours` with the walls that could make a throat with `end`, nearest first.
fn find_neighbours(
    index: &WallIndex,
    end: DVec2,
    joined: &[usize],
    radius: f64,
    neighbours: &mut Vec<Neighbour>,
) {
    // A throat leans away from every wall that leaves its end.
    let arms: Vec<DVec2> = joined
        .iter()
        .filter_map(|&id| index.get(id))
        .flat_map(|wall| [wall.a - end, wall.b - end])
        .filter(|arm| arm.length() > JOINED * radius)
        .map(DVec2::normalize)
        .collect();
    let is_open = |way: DVec2| arms.iter().all(|arm| arm.dot(way) <= 1e-9 * way.length());

    // The nearest wall in each octant. Only those that hold an open way need to be searched.
    let mut nearest = [0.0; 8];
    let edges = arms.iter().flat_map(|arm| [arm.perp(), -arm.perp()]);
    for way in edges.chain(OCTANTS.map(DVec2::from)).filter(|&way| is_open(way)) {
        nearest[octant(way)] = f64::INFINITY;
    }

    // Widen the search only until each has a wall: anything √2 times further has that in its circle.
    let mut reach = (2.0 * radius).min(32.0);
    let mut area = Bounds::around(end, reach);
    neighbours.clear();
    loop {
        index.near(area, |wall, segment| {
            let point = segment.closest_point(end);
            let distance = point.distance(end);
            if distance > JOINED * radius && distance <= reach {
                let least = &mut nearest[octant(point - end)];
                *least = distance.min(*least);
                neighbours.push(Neighbour { wall, point });
            }
        });
        let wider = (2.0 * reach).min(2.0 * radius);
        let unsettled = OCTANTS
            .map(DVec2::from)
            .into_iter()
            .filter(|&way| nearest[octant(way)] * SQRT_2 > reach)
            .map(|way| Bounds::spanning(end, end + way.signum() * wider))
            .reduce(Bounds::union);
        let Some(unsettled) = unsettled else { break };
        if wider <= reach {
            break;
        }
        area = unsettled;
        reach = wider;
    }

    neighbours.retain(|neighbour| is_open(neighbour.point - end));
    neighbours.sort_unstable_by(|p, q| {
        let by_distance = p.point.distance_squared(end).total_cmp(&q.point.distance_squared(end));
        by_distance.then(p.wall.cmp(&q.wall))
    });
    neighbours.dedup();
}

/// A direction in each octant.
const OCTANTS: [[f64; 2]; 8] = [
    [2.0, 1.0],
    [1.0, 2.0],
    [-1.0, 2.0],
    [-2.0, 1.0],
    [-2.0, -1.0],
    [-1.0, -2.0],
    [1.0, -2.0],
    [2.0, -1.0],
];

fn octant(way: DVec2) -> usize {
    usize::from(way.x < 0.0)
        + 2 * usize::from(way.y < 0.0)
        + 4 * usize::from(way.x.abs() < way.y.abs())
}

fn is_throat(
    index: &WallIndex,
    end: DVec2,
    point: DVec2,
    radius: f64,
    neighbours: &[Neighbour],
) -> bool {
    let middle = end.midpoint(point);
    let width = end.distance(point);
    // The circle's radius, less enough that the two walls themselves are outside it.
    let inside = 0.5 * width * (1.0 - 1e-9) - 1e-14 * middle.length();
    !gap_admits(width, radius)
        && !neighbours.iter().any(|other| other.point.distance(middle) < inside)
        && nearest_wall(index, middle, inside.max(0.0)) == Ok(None)
}
