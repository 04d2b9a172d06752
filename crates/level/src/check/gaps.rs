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

pub fn tight_gaps(
    index: &WallIndex,
    start: DVec2,
    radius: f64,
) -> Result<Vec<Finding>, OutOfRange> {
    let mut throats: Vec<Throat> = Vec::new();
    let mut openings = UnionFind::new(0);
    let mut by_pair = HashMap::new();
    let mut seen = Vec::new();
    for (id, wall) in index.iter() {
        for end in [wall.a, wall.b] {
            let Some(joined) = look_round(index, id, end, radius, &mut seen) else { continue };
            for &(other, point) in
                seen.iter().filter(|(_, point)| is_throat(index, end, *point, radius, &seen))
            {
                let this = openings.add();
                throats.push(Throat { across: Segment::new(end, point), walls: [id, other] });
                // Two straight walls have one opening between them at most.
                for &near in &joined {
                    let earlier =
                        *by_pair.entry((near.min(other), near.max(other))).or_insert(this);
                    openings.union(earlier, this);
                }
            }
        }
    }
    let has_room = |point| {
        slide(index, point, radius, DVec2::ZERO).map(|moved| moved.outcome != Outcome::Wedged)
    };
    // A body with no room even at the start can get near nothing, and then every gap is of interest.
    let mut matters = vec![!has_room(start)?; throats.len()];
    let mut narrowest: Vec<usize> = (0..throats.len()).collect();
    for this in 0..throats.len() {
        let (opening, across) = (openings.find(this), throats[this].across);
        matters[opening] = matters[opening] || has_room(across.bounds().centre())?;
        if across.length() < throats[narrowest[opening]].across.length() {
            narrowest[opening] = this;
        }
    }
    let firsts = (0..throats.len()).filter(|&this| openings.find(this) == this && matters[this]);
    let gap = |throat: &Throat| Finding::TightGap { walls: throat.walls, across: throat.across };
    Ok(firsts.map(|opening| gap(&throats[narrowest[opening]])).collect())
}

/// Fills `seen` with the closest point of each wall that could make a throat with `end`, nearest
/// first, and returns the walls joined at `end`. `None` if an earlier wall has dealt with this end.
fn look_round(
    index: &WallIndex,
    id: usize,
    end: DVec2,
    radius: f64,
    seen: &mut Vec<(usize, DVec2)>,
) -> Option<Vec<usize>> {
    let mut joined = Vec::new();
    let mut is_first = true;
    index.near(Bounds::around(end, JOINED * radius), |other, wall| {
        if wall.distance_to(end) <= JOINED * radius {
            is_first &= other >= id || (wall.a != end && wall.b != end);
            joined.push(other);
        }
    });
    if !is_first {
        return None;
    }
    let arms: Vec<DVec2> = joined
        .iter()
        .filter_map(|&id| index.get(id))
        .flat_map(|wall| [wall.a - end, wall.b - end])
        .collect();
    let arms: Vec<DVec2> = arms
        .into_iter()
        .filter(|arm| arm.length() > JOINED * radius)
        .map(DVec2::normalize)
        .collect();
    // A throat leans away from every wall at its end.
    let is_open = |way: DVec2| arms.iter().all(|arm| arm.dot(way) <= 1e-9 * way.length());
    // Only the eighths of a turn that hold an open way need to be searched.
    let mut nearest = [0.0; 8];
    let edges = arms.iter().flat_map(|arm| [arm.perp(), -arm.perp()]);
    for way in edges.chain(EIGHTHS.map(DVec2::from)).filter(|&way| is_open(way)) {
        nearest[eighth(way)] = f64::INFINITY;
    }
    // Widen the search only until each has a wall: anything √2 times further has that in its circle.
    let mut reach = (2.0 * radius).min(32.0);
    let mut area = Bounds::around(end, reach);
    seen.clear();
    loop {
        index.near(area, |other, wall| {
            let point = wall.closest_point(end);
            let distance = point.distance(end);
            if distance > JOINED * radius && distance <= reach {
                nearest[eighth(point - end)] = distance.min(nearest[eighth(point - end)]);
                seen.push((other, point));
            }
        });
        let wider = (2.0 * reach).min(2.0 * radius);
        let unsettled = EIGHTHS
            .map(DVec2::from)
            .into_iter()
            .filter(|&way| nearest[eighth(way)] * SQRT_2 > reach);
        match unsettled
            .map(|way| Bounds::spanning(end, end + way.signum() * wider))
            .reduce(Bounds::union)
        {
            Some(quarters) if wider > reach => (area, reach) = (quarters, wider),
            _ => break,
        }
    }
    seen.retain(|&(_, point)| is_open(point - end));
    seen.sort_unstable_by(|p, q| {
        p.1.distance_squared(end).total_cmp(&q.1.distance_squared(end)).then(p.0.cmp(&q.0))
    });
    seen.dedup();
    Some(joined)
}

/// A way into each eighth of a turn.
const EIGHTHS: [[f64; 2]; 8] = [
    [2.0, 1.0],
    [1.0, 2.0],
    [-1.0, 2.0],
    [-2.0, 1.0],
    [-2.0, -1.0],
    [-1.0, -2.0],
    [1.0, -2.0],
    [2.0, -1.0],
];

fn eighth(way: DVec2) -> usize {
    usize::from(way.x < 0.0)
        + 2 * usize::from(way.y < 0.0)
        + 4 * usize::from(way.x.abs() < way.y.abs())
}

fn is_throat(
    index: &WallIndex,
    end: DVec2,
    point: DVec2,
    radius: f64,
    seen: &[(usize, DVec2)],
) -> bool {
    let (middle, width) = (end.midpoint(point), end.distance(point));
    let inside = 0.5 * width * (1.0 - 1e-9) - 1e-14 * middle.length();
    !gap_admits(width, radius)
        && !seen.iter().any(|(_, other)| other.distance(middle) < inside)
        && nearest_wall(index, middle, inside.max(0.0)) == Ok(None)
}
