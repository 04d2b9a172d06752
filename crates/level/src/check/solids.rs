//! Which gaps are inside solid ground, such as the merged outline of a tile layer.
//!
//! Walls that join end to end with no loose end are a closed outline. A line that crosses such
//! outlines an odd number of times has gone from the open into the solid, or back.

use std::collections::HashMap;

use collision::{Bounds, DVec2, OutOfRange, Segment, WallIndex, straddle, walls_meeting};

use super::Finding;
use super::union_find::UnionFind;

/// Takes out the gaps that are between closed outlines, and on their other side from `start`.
pub fn drop_buried(
    gaps: &mut Vec<Finding>,
    index: &WallIndex,
    start: DVec2,
) -> Result<(), OutOfRange> {
    if gaps.is_empty() {
        return Ok(());
    }
    let is_closed = closed_walls(index);
    let mut stops: Vec<_> = (0..gaps.len())
        .filter(|&gap| gaps[gap].walls().iter().all(|&wall| is_closed[wall]))
        .map(|gap| (gap, gaps[gap].point()))
        .collect();
    // One tour, band by band, is far shorter than a line from the start to each.
    let area = stops
        .iter()
        .fold(Bounds::around(start, 1.0), |area, stop| area.union(Bounds::around(stop.1, 0.0)));
    let band =
        |point: DVec2| (point.y / area.size().max_element() * (gaps.len() as f64).sqrt()).floor();
    stops.sort_unstable_by(|p, q| band(p.1).total_cmp(&band(q.1)).then(p.1.x.total_cmp(&q.1.x)));
    let mut is_buried = vec![false; gaps.len()];
    let (mut from, mut in_solid) = (start, false);
    for (gap, to) in stops {
        let line = Segment::new(from, to);
        for met in walls_meeting(index, line)? {
            in_solid ^= is_closed[met.wall] && passes_through(line, met.segment);
        }
        (is_buried[gap], from) = (in_solid, to);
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
fn closed_walls(index: &WallIndex) -> Vec<bool> {
    let mut outlines = UnionFind::new(index.len());
    // For each end: the first wall to reach it, and whether an odd number have.
    let mut ends = HashMap::new();
    for (id, wall) in index.iter() {
        for end in [wall.a, wall.b].map(|end| (end + 0.0).to_array().map(f64::to_bits)) {
            let (first, is_loose) = ends.entry(end).or_insert((id, false));
            *is_loose = !*is_loose;
            outlines.union(id, *first);
        }
    }
    let mut is_open = vec![false; index.len()];
    ends.into_values().for_each(|(id, is_loose)| is_open[outlines.find(id)] |= is_loose);
    (0..index.len()).map(|id| !is_open[outlines.find(id)]).collect()
}
