//! Openings that are narrower than the body.
//!
//! The gaps along one corridor are one opening. Which they are does not depend on the radius, so a
//! corridor keeps its marks as the body grows.

use collision::limits::RADIUS;
use collision::{DVec2, OutOfRange, Segment, Shape, gap_admits, nearest_wall};
use route::{Gap, Room, Router};

use super::Finding;
use super::tree::WallTree;
use super::union_find::UnionFind;

/// Two gaps of a corridor are two openings if it widens between them to this many times the wider.
const WIDENING: f64 = 1.1;

/// Walls closer than this many radii are joined, since the slide cannot feel such a crack.
const JOINED: f64 = 1e-6;

/// The openings that are too narrow for the body, if it can stand beside any of them.
pub fn tight_gaps(
    router: &mut Router,
    tree: &WallTree,
    start: DVec2,
    shape: Shape,
) -> Result<Vec<Finding>, OutOfRange> {
    let radius = shape.inner_radius();
    // Routes have a limit on crossings, and those are then the findings to see.
    let Ok(mut gaps) = router.gaps(shape) else { return Ok(Vec::new()) };
    gaps.retain(|gap| gap.width > JOINED * radius);
    gaps.retain(|gap| !gap_admits(gap.width, radius));
    let mut openings = openings(&gaps);

    let fit = router.nearest_fit(start, shape)?;
    // A body with no room even at the start can get near nothing, and then every gap is of interest.
    let mut is_near = vec![fit.is_none(); gaps.len()];
    let mut is_beyond = vec![false; gaps.len()];
    let floor_for_a_point =
        router.floor(fit.unwrap_or(start), shape.with_inner_radius(RADIUS.min))?;
    for (index, Gap { across, rooms, .. }) in gaps.iter().enumerate() {
        let opening = openings.find(index);
        let middle = across.bounds().centre();
        is_beyond[opening] |= floor_for_a_point.contains(middle);
        if !is_near[opening] && rooms.iter().any(|room| gap_admits(room.width, radius)) {
            is_near[opening] = router.nearest_fit(middle, shape)?.is_some();
        }
    }

    let mut near = Vec::new();
    let mut beyond = Vec::new();
    for index in (0..gaps.len()).filter(|&index| openings.find(index) == index) {
        if is_near[index] {
            near.extend(finding(tree, gaps[index].across)?);
        } else if is_beyond[index] {
            beyond.extend(finding(tree, gaps[index].across)?);
        }
    }
    // Those that only a smaller body gets to are no fault by themselves.
    if !near.is_empty() {
        near.append(&mut beyond);
    }
    near.sort_by(|p, q| p.walls().cmp(q.walls()));
    Ok(near)
}

fn finding(tree: &WallTree, across: Segment) -> Result<Option<Finding>, OutOfRange> {
    let wall_at = |end| nearest_wall(tree, end, 0.5 * across.length());
    let sides = wall_at(across.a)?.zip(wall_at(across.b)?);
    Ok(sides.map(|(one, other)| Finding::TightGap {
        walls: [one.wall.min(other.wall), one.wall.max(other.wall)],
        across,
    }))
}

/// Groups gaps, which come narrowest first, into openings. So each opening's root is its narrowest gap.
fn openings(gaps: &[Gap]) -> UnionFind {
    let mut doors: Vec<(Room, usize)> = gaps
        .iter()
        .enumerate()
        .flat_map(|(index, gap)| gap.rooms.map(|room| (room, index)))
        .collect();
    doors.sort_by_key(|(room, _)| (room.width.to_bits(), room.id));

    let mut openings = UnionFind::new(gaps.len());
    for doors in doors.chunk_by(|p, q| p.0.id == q.0.id) {
        for pair in doors.windows(2) {
            let [(room, one), (_, other)] = [pair[0], pair[1]];
            let wider = openings.find(one).max(openings.find(other));
            if room.width <= WIDENING * gaps[wider].width {
                openings.union(one, other);
            }
        }
    }
    openings
}
