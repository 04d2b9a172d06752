//! Openings that are narrower than the body.
//!
//! An opening is narrowest on a line from some wall's end to the closest point of another wall.
//! Such a line is a *throat* if the circle that has it as a diameter holds no wall. That rules out
//! the inside of a corner or a curve, where the walls in between are in the circle. Throats along
//! one corridor are then joined, and those that the body cannot get near, such as the inside of a
//! thick wall, are dropped.

use std::collections::HashMap;
use std::f64::consts::SQRT_2;

use collision::{
    Bounds, DVec2, OutOfRange, Outcome, Segment, WallIndex, Walls, gap_admits, nearest_wall, slide,
};

use super::Finding;
use super::union_find::UnionFind;

/// Walls closer than this many radii are joined: the slide cannot feel such a crack.
const JOINED: f64 = 1e-6;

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

pub fn tight_gaps(
    index: &WallIndex,
    start: DVec2,
    radius: f64,
) -> Result<Vec<Finding>, OutOfRange> {
    let (throats, mut openings) = find_throats(index, radius);
    let has_room = |point| {
        slide(index, point, radius, DVec2::ZERO).map(|moved| moved.outcome != Outcome::Wedged)
    };
    // A body with no room even at the start can get near nothing, and then every gap is of interest.
    let mut matters = vec![!has_room(start)?; throats.len()];
    let mut narrowest: Vec<usize> = (0..throats.len()).collect();
    for (this, throat) in throats.iter().enumerate() {
        let opening = openings.find(this);
        if !matters[opening] {
            matters[opening] = has_room(throat.across.bounds().centre())?;
        }
        if throat.across.length() < throats[narrowest[opening]].across.length() {
            narrowest[opening] = this;
        }
    }
    let mut gaps = Vec::new();
    for opening in 0..throats.len() {
        if openings.find(opening) == opening && matters[opening] {
            let Throat { walls, across } = throats[narrowest[opening]];
            gaps.push(Finding::TightGap { walls, across });
        }
    }
    Ok(gaps)
}

/// Every throat that is narrower than the body, and which of them are of one opening.
fn find_throats(index: &WallIndex, radius: f64) -> (Vec<Throat>, UnionFind) {
    let mut throats = Vec::new();
    let mut openings = UnionFind::new(0);
    let mut first_of_pair = HashMap::new();
    let mut neighbours = Vec::new();
    for (id, wall) in index.iter() {
        for end in [wall.a, wall.b] {
            let Some(joined) = walls_joined_at(index, id, end, radius) else { continue };
            find_neighbours(index, end, &joined, radius, &mut neighbours);
            for neighbour in &neighbours {
                if !is_throat(index, end, neighbour.point, radius, &neighbours) {
                    continue;
                }
                let this = openings.add();
                let across = Segment::new(end, neighbour.point);
                throats.push(Throat { across, walls: [id, neighbour.wall] });
                // Two straight walls have one opening between them at most.
                for &near in &joined {
                    let pair = (near.min(neighbour.wall), near.max(neighbour.wall));
                    openings.union(*first_of_pair.entry(pair).or_insert(this), this);
                }
            }
        }
    }
    (throats, openings)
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
