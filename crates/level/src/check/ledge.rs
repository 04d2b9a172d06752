//! Which one-way wall is to blame for a path that cannot be walked.

use collision::{
    DVec2, OutOfRange, Segment, Shape, WallIndex, WallKind, Walls, WithKinds, cast_shape,
};
use route::{Floor, Way};

/// A one-way wall that a body meets from the side that blocks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ledge {
    /// Its index in [`Level::all_walls`](crate::Level::all_walls).
    pub wall: usize,
    /// The wall.
    pub line: Segment,
    /// Where the body meets it.
    pub point: DVec2,
}

/// Of the one-way walls that bar a path, the last that the body can get to. It can go round those before that.
pub fn last_ledge_reached(
    walls: &[(Segment, Option<WallKind>)],
    way: &Way,
    shape: Shape,
    floor: &Floor,
) -> Result<Option<Ledge>, OutOfRange> {
    let is_ledge = |&wall: &usize| walls[wall].1.is_some_and(|kind| kind.is_one_way);
    let numbers: Vec<_> = (0..walls.len()).filter(is_ledge).collect();
    let ledges = WallIndex::build(numbers.iter().map(|&wall| walls[wall].0))?;
    for pair in way.points().windows(2).rev() {
        let (from, by) = (pair[0], pair[1] - pair[0]);
        let mut met = Vec::new();
        ledges.near(shape.bounds(from).union(shape.bounds(pair[1])), |index, line| {
            let alone = [line];
            let kinds = [WallKind::new(0, true)];
            if let Ok(Some(hit)) = cast_shape(&WithKinds::new(&alone, &kinds), from, shape, by) {
                met.push((hit.distance, Ledge { wall: numbers[index], line, point: hit.point }));
            }
        });
        met.retain(|&(distance, _)| floor.contains(from + by.normalize_or_zero() * distance));
        if let Some((_, ledge)) =
            met.into_iter().max_by_key(|&(distance, ledge)| (distance.to_bits(), ledge.wall))
        {
            return Ok(Some(ledge));
        }
    }
    Ok(None)
}
