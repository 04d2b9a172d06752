//! Which walls a segment meets, and which meet each other.

use crate::intersect::intersect_walls;
use crate::{Bounds, Intersection, OutOfRange, Segment, Sweep, Walls};

/// A wall that a segment meets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Meeting<Id = usize> {
    /// The wall's id in the [`Walls`].
    pub wall: Id,
    /// The wall itself.
    pub segment: Segment,
    /// What the two share. Never [`Intersection::Apart`].
    pub intersection: Intersection,
}

/// Two walls that meet.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallPair<Id = usize> {
    /// The walls' ids, the lower first.
    pub walls: [Id; 2],
    /// What the two share. Never [`Intersection::Apart`].
    pub intersection: Intersection,
}

/// Every wall that `segment` crosses, touches or overlaps, in order of their ids.
pub fn walls_meeting<W: Walls + ?Sized>(
    walls: &W,
    segment: Segment,
) -> Result<Vec<Meeting<W::Id>>, OutOfRange> {
    meetings_after(walls, segment.checked()?, None)
}

/// Every pair of walls that cross, touch or overlap, in order of their ids.
///
/// With a [`WallIndex`](crate::WallIndex) the cost follows the number of walls and pairs.
pub fn intersecting_pairs<W: Walls + ?Sized>(
    walls: &W,
) -> Result<Vec<WallPair<W::Id>>, OutOfRange> {
    let mut all = Vec::new();
    walls.near(Bounds::EVERYTHING, |id, wall| all.push((id, wall)));
    all.sort_unstable_by_key(|&(id, _)| id);
    all.dedup_by_key(|&mut (id, _)| id);
    let mut pairs = Vec::new();
    for (id, wall) in all {
        for met in meetings_after(walls, wall.checked()?, Some(id))? {
            pairs.push(WallPair { walls: [id, met.wall], intersection: met.intersection });
        }
    }
    Ok(pairs)
}

/// Only the walls with a higher id than `after`, if that is given.
fn meetings_after<W: Walls + ?Sized>(
    walls: &W,
    segment: Segment,
    after: Option<W::Id>,
) -> Result<Vec<Meeting<W::Id>>, OutOfRange> {
    let sweep = Sweep::padded(segment.a, segment.b - segment.a, 0.0);
    let mut met = Vec::new();
    let mut fault = None;
    walls.along(sweep, |id, wall| {
        if Some(id) > after {
            match wall.checked().map(|wall| intersect_walls(segment, wall)) {
                Ok(Intersection::Apart) => {}
                Ok(intersection) => met.push(Meeting { wall: id, segment: wall, intersection }),
                Err(error) => fault = Some(error),
            }
        }
        sweep.length
    });
    met.sort_unstable_by_key(|meeting| meeting.wall);
    met.dedup_by_key(|meeting| meeting.wall);
    fault.map_or(Ok(met), Err)
}
