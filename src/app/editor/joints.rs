//! Keeping walls joined: those that rest on a wall follow it, and a joint that is nearly exact is made so.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use collision::{Bounds, DVec2, Intersection, Segment, WallIndex, Walls, intersect};
use wallslide::gizmos::shapes::polyline;

use super::draft::Draft;
use super::geometry::{along, is_on, point_along, tolerance};
use crate::app::simulation::WallId;

/// Moves the ends of the walls that were joined to the changed ones. A door takes none along, and
/// follows none.
pub fn follow(draft: &mut Draft) {
    let level = draft.level;
    let leaders: BTreeSet<_> = draft.changed().map(|(id, _)| id).collect();
    let mut queue: VecDeque<WallId> =
        leaders.iter().copied().filter(|&id| !draft.moves(id)).collect();
    while let Some(id) = queue.pop_front() {
        let Some((old, new)) = level.edited.wall(id).zip(draft.wall(id)) else { continue };
        for (other, saved) in level.walls_near(old.bounds().grown(tolerance(old))) {
            let is_free = other != id && !leaders.contains(&other) && !draft.moves(other);
            let Some(now) = draft.wall(other).filter(|_| is_free) else { continue };
            // An end moves only once, so that this comes to an end.
            let end = |saved, now| if saved == now { carried(now, old, new) } else { now };
            let followed = Segment::new(end(saved.a, now.a), end(saved.b, now.b));
            if followed.a == followed.b && saved.a != saved.b {
                draft.replace(other, &[]);
            } else if followed != now {
                draft.set(other, followed);
                queue.push_back(other);
            }
        }
    }
}

/// Where a point goes when a wall does. Only one that is on the wall moves.
fn carried(point: DVec2, old: Segment, new: Segment) -> DVec2 {
    if point == old.a {
        new.a
    } else if point == old.b {
        new.b
    } else if !is_on(old, point) || is_on(new, point) {
        point
    } else if new.a - old.a == new.b - old.b {
        point + (new.a - old.a)
    } else {
        point_along(new, along(old, point) * new.length() / old.length())
    }
}

/// Makes exact each joint of the changed walls that only rounding keeps from being so.
pub fn weld(draft: &mut Draft) {
    join_ends(draft);
    split_at_junctions(draft);
}

fn join_ends(draft: &mut Draft) {
    for (id, wall) in draft.changed().collect::<Vec<_>>() {
        let joined = |end: DVec2| {
            let area = Bounds::around(end, tolerance(wall));
            let others =
                draft.level.walls_near(area).filter(|&(other, _)| !draft.is_changed(other));
            let mut ends = others.flat_map(|(_, other)| [other.a, other.b]);
            ends.find(|other| other.distance(end) <= tolerance(wall)).unwrap_or(end)
        };
        let welded = Segment::new(joined(wall.a), joined(wall.b));
        draft.set(id, welded);
    }
}

/// Few points lie exactly on a slanted wall. So where an end is meant to, the wall is split to share it.
fn split_at_junctions(draft: &mut Draft) {
    let mut walls = draft.neighbourhood();
    walls.retain(|&(id, _)| !draft.moves(id));
    // A wall past the limits is refused when the edit is made.
    let Ok(index) = WallIndex::build(walls.iter().map(|&(_, wall)| wall)) else { return };
    let mut junctions = BTreeMap::<usize, Junctions>::new();
    for &(stem, wall) in &walls {
        for end in [wall.a, wall.b] {
            index.near(Bounds::around(end, tolerance(wall)), |number, host| {
                let is_inside = host.a.distance(end).min(host.b.distance(end)) > tolerance(host);
                if is_inside && is_on(host, end) {
                    let is_new = draft.is_changed(stem) || draft.is_changed(walls[number].0);
                    let is_exact =
                        intersect(Segment::new(end, end), host) != Ok(Intersection::Apart);
                    let junctions = junctions.entry(number).or_default();
                    junctions.points.push(end);
                    junctions.needs_split |= is_new && !is_exact;
                }
            });
        }
    }
    for (number, junctions) in junctions.into_iter().filter(|(_, junctions)| junctions.needs_split)
    {
        let (id, host) = walls[number];
        // At all of them, since the pieces do not lie exactly where the whole did.
        let mut points = junctions.points;
        points.extend([host.a, host.b]);
        points.sort_by(|&p, &q| along(host, p).total_cmp(&along(host, q)));
        points.dedup();
        draft.replace(id, &polyline(&points).collect::<Vec<_>>());
    }
}

/// The ends that rest on one wall.
#[derive(Default)]
struct Junctions {
    points: Vec<DVec2>,
    needs_split: bool,
}
