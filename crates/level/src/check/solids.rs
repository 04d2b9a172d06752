//! Which gaps are inside solid ground, such as the merged outline of a tile layer.
//!
//! Walls that join end to end with no loose end are a closed outline. A line that crosses such
//! outlines an odd number of times has gone from the open into the solid, or back.

use std::collections::HashMap;

use collision::{Bounds, DVec2, OutOfRange, Segment, nearest_wall, straddle, walls_meeting};

use super::Finding;
use super::tree::WallTree;
use super::union_find::UnionFind;

/// Takes out the gaps that are between closed outlines, and on their other side from `start`.
pub fn drop_buried(
    gaps: &mut Vec<Finding>,
    walls: &[(usize, Segment)],
    tree: &WallTree,
    start: DVec2,
    radius: f64,
) -> Result<(), OutOfRange> {
    // A start that is nearly on a wall does not say which side of it is the open one.
    if gaps.is_empty() || nearest_wall(tree, start, 0.25 * radius)?.is_some() {
        return Ok(());
    }
    let is_closed = closed_walls(walls);
    let points: Vec<DVec2> = gaps.iter().map(Finding::point).collect();
    let mut tour: Vec<usize> = (0..gaps.len())
        .filter(|&gap| gaps[gap].walls().iter().all(|&wall| is_closed[wall]))
        .collect();

    // One tour, band by band, is far shorter than a line from the start to each.
    let mut area = Bounds::around(start, 1.0);
    for &gap in &tour {
        area = area.union(Bounds::around(points[gap], 0.0));
    }
    let bands = (gaps.len() as f64).sqrt();
    let band = |gap: usize| (points[gap].y / area.size().max_element() * bands).floor();
    tour.sort_unstable_by(|&p, &q| {
        band(p).total_cmp(&band(q)).then(points[p].x.total_cmp(&points[q].x))
    });

    let mut is_buried = vec![false; gaps.len()];
    let mut from = start;
    let mut is_in_solid = false;
    for gap in tour {
        let line = Segment::new(from, points[gap]);
        for met in walls_meeting(tree, line)? {
            is_in_solid ^= is_closed[met.wall] && passes_through(line, met.segment);
        }
        is_buried[gap] = is_in_solid;
        from = points[gap];
    }
    let mut is_buried = is_buried.into_iter();
    gaps.retain(|_| is_buried.next() == Some(false));
    Ok(())
}

/// An end exactly on the line counts as being on its right, so a joint is crossed once or not at all.
fn passes_through(line: Segment, wall: Segment) -> bool {
    straddle(line, wall).is_ok_and(|test| (test.over_ab[0] > 0.0) != (test.over_ab[1] > 0.0))
}

/// For each wall, whether it is part of a closed outline.
fn closed_walls(walls: &[(usize, Segment)]) -> Vec<bool> {
    // Walls that do not block have been taken out, so some indices are missing.
    let count = walls.last().map_or(0, |(id, _)| id + 1);
    let mut outlines = UnionFind::new(count);
    // For each end: the first wall to reach it, and whether an odd number have.
    let mut ends = HashMap::new();
    for &(id, wall) in walls {
        for end in [wall.a, wall.b].map(key_of) {
            let (first, is_loose) = ends.entry(end).or_insert((id, false));
            *is_loose = !*is_loose;
            outlines.union(id, *first);
        }
    }
    let mut is_open = vec![false; count];
    for (id, is_loose) in ends.into_values() {
        is_open[outlines.find(id)] |= is_loose;
    }
    (0..count).map(|id| !is_open[outlines.find(id)]).collect()
}

/// Equal for equal points, whatever the signs of their zeros.
fn key_of(point: DVec2) -> [u64; 2] {
    (point + 0.0).to_array().map(f64::to_bits)
}
