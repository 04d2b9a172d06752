//! Which gaps are inside solid ground, such as the merged outline of a tile layer.
//!
//! Walls that join end to end with no loose end are a closed outline. A line that crosses such
//! outlines an odd number of times has gone from the open into the solid, or back.

use std::collections::{HashMap, HashSet};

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
    let closed = closed_walls(walls);
    let points: Vec<DVec2> = gaps.iter().map(Finding::point).collect();
    let mut tour: Vec<usize> = (0..gaps.len())
        .filter(|&gap| gaps[gap].walls().iter().all(|wall| closed.contains(wall)))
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
            is_in_solid ^= closed.contains(&met.wall) && passes_through(line, met.segment);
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

/// The walls that are part of a closed outline, by their indices in the level.
fn closed_walls(walls: &[(usize, Segment)]) -> HashSet<usize> {
    let segments: Vec<_> = walls.iter().map(|&(_, wall)| wall).collect();
    let (mut outlines, loose) = join_ends(&segments);
    let open: HashSet<_> = loose.into_iter().map(|wall| outlines.find(wall)).collect();
    let closed = (0..walls.len()).filter(|&wall| !open.contains(&outlines.find(wall)));
    closed.map(|wall| walls[wall].0).collect()
}

/// Groups walls that share an end. It also returns a wall at each point where an odd number end.
pub fn join_ends(walls: &[Segment]) -> (UnionFind, Vec<usize>) {
    let mut outlines = UnionFind::new(walls.len());
    let mut ends = HashMap::new();
    for (index, wall) in walls.iter().enumerate() {
        // Adding zero turns -0 into 0.
        for end in [wall.a, wall.b].map(|end| (end + 0.0).to_array().map(f64::to_bits)) {
            let (first, is_loose) = ends.entry(end).or_insert((index, false));
            *is_loose = !*is_loose;
            outlines.union(index, *first);
        }
    }
    (outlines, ends.into_values().filter_map(|(wall, is_loose)| is_loose.then_some(wall)).collect())
}
