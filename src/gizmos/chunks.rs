//! Walls are drawn, and tested against each other, a square of the level at a time. A frame then
//! costs only what is in sight, and an edit only what is near it.

use bevy::math::I64Vec2;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use collision::{Bounds, Segment, WallIndex, Walls, walls_meeting};

use super::mark::Mark;
use crate::sim::WallMap;

const WALLS_A_CHUNK: f64 = 400.0;
/// Walls through one point meet in pairs without end, so a chunk stops testing at this many.
const MOST_MARKS: usize = 4000;
/// With more chunks than this in view, no marks could be read.
const MOST_MARKED_CHUNKS: usize = 25;

#[derive(Resource, Default)]
pub struct Chunks {
    /// The width of a square, in units.
    size: f64,
    chunks: HashMap<I64Vec2, Chunk>,
    /// How many walls there were when the size was chosen.
    planned_walls: usize,
    /// Walls added or removed since then.
    edits: usize,
    /// The last revision given to a chunk.
    revisions: u64,
}

/// The walls whose middles are in one square.
struct Chunk {
    /// Holds the whole of those walls.
    bounds: Bounds,
    /// These two are worked out when the chunk is first in view.
    walls: Option<Vec<(usize, Segment)>>,
    marks: Option<Vec<Mark>>,
    revision: u64,
}

fn key(wall: Segment, size: f64) -> I64Vec2 {
    (wall.bounds().centre() / size).floor().as_i64vec2()
}

impl Chunks {
    /// Forgets what the edits have outdated.
    pub fn catch_up(&mut self, map: &mut WallMap) {
        let Some(edits) = map.take_edits() else { return self.rebuild(&map.index) };
        self.edits += edits.len();
        // By now the walls may be far more, or of quite another size.
        if self.edits > self.planned_walls {
            return self.rebuild(&map.index);
        }
        for wall in edits {
            // The chunks beside it may have walls that meet it.
            for chunk in self.chunks.values_mut() {
                if chunk.bounds.overlaps(wall.bounds()) {
                    chunk.marks = None;
                }
            }
            self.renew_chunk_of(wall);
        }
    }

    /// Chooses the size of a chunk afresh, for the walls that there are now.
    fn rebuild(&mut self, index: &WallIndex) {
        let bounds = index.iter().map(|(_, wall)| wall.bounds()).reduce(Bounds::union);
        let extent = bounds.map_or(0.0, |bounds| bounds.size().max_element());
        self.size = extent.max(1.0) * (WALLS_A_CHUNK / index.len().max(1) as f64).sqrt();
        self.planned_walls = index.len();
        self.edits = 0;
        self.chunks.clear();
        for (_, wall) in index.iter() {
            self.renew_chunk_of(wall);
        }
    }

    fn renew_chunk_of(&mut self, wall: Segment) {
        let square = key(wall, self.size);
        let mut bounds = wall.bounds();
        if let Some(old) = self.chunks.get(&square) {
            bounds = bounds.union(old.bounds);
        }
        self.revisions += 1;
        let chunk = Chunk { bounds, revision: self.revisions, walls: None, marks: None };
        self.chunks.insert(square, chunk);
    }

    /// Each chunk in sight, as a number that changes when its walls do, and those walls.
    pub fn walls_in(
        &mut self,
        visible: Bounds,
        index: &WallIndex,
    ) -> impl Iterator<Item = (u64, &[(usize, Segment)])> {
        let size = self.size;
        self.chunks.iter_mut().filter(move |(_, chunk)| chunk.bounds.overlaps(visible)).map(
            move |(&square, chunk)| {
                let walls = chunk.walls.get_or_insert_with(|| members(square, size, index));
                (chunk.revision, walls.as_slice())
            },
        )
    }

    /// The verdicts of wall against wall in sight, unless there are too many walls to read them.
    pub fn marks_in(&mut self, visible: Bounds, index: &WallIndex) -> impl Iterator<Item = &Mark> {
        let is_in_view = move |chunk: &Chunk| chunk.bounds.overlaps(visible);
        let count = self.chunks.values().filter(|chunk| is_in_view(chunk)).count();
        let wanted = if count <= MOST_MARKED_CHUNKS { count } else { 0 };
        let size = self.size;
        let chunks = self.chunks.iter_mut().filter(move |(_, chunk)| is_in_view(chunk));
        chunks.take(wanted).flat_map(move |(&square, chunk)| {
            let walls = chunk.walls.get_or_insert_with(|| members(square, size, index));
            chunk.marks.get_or_insert_with(|| test_walls(walls, index)).iter()
        })
    }
}

/// The walls whose middles are in a square, each with its slot in the index.
fn members(square: I64Vec2, size: f64, index: &WallIndex) -> Vec<(usize, Segment)> {
    let mut walls = Vec::new();
    let centre = (square.as_dvec2() + 0.5) * size;
    index.near(Bounds::around(centre, 0.501 * size), |slot, wall| {
        if key(wall, size) == square {
            walls.push((slot, wall));
        }
    });
    walls.sort_unstable_by_key(|&(slot, _)| slot);
    walls.dedup();
    walls
}

/// Each pair that meets belongs to the wall with the lower slot.
fn test_walls(walls: &[(usize, Segment)], index: &WallIndex) -> Vec<Mark> {
    let marks = walls.iter().flat_map(|&(slot, wall)| {
        let meetings = walls_meeting(index, wall).unwrap_or_default();
        let later = meetings.into_iter().filter(move |met| met.wall > slot);
        later.map(move |met| Mark::of_walls([wall, met.segment], met.intersection))
    });
    marks.take(MOST_MARKS).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joints_are_still_marked_in_a_level_a_hundred_times_as_large() {
        let mut map = WallMap::default();
        let mut chunks = Chunks::default();
        let counts = [1.0, 100.0].map(|scale| {
            let walls = level::maze(9, 9, 1).walls.into_iter();
            let walls: Vec<_> =
                walls.map(|wall| Segment::new(wall.a * scale, wall.b * scale)).collect();
            map.set(Entity::PLACEHOLDER, &walls, default());
            chunks.catch_up(&mut map);
            chunks.marks_in(Bounds::EVERYTHING, &map.index).count()
        });
        assert!(counts[0] > 0 && counts[0] == counts[1], "{counts:?}");
    }

    #[test]
    fn an_edit_outdates_only_the_chunks_beside_it() {
        let mut map = WallMap::default();
        map.set(Entity::PLACEHOLDER, &level::maze(199, 199, 1).walls, default());
        let mut chunks = Chunks::default();
        chunks.catch_up(&mut map);
        let everywhere: Vec<_> = chunks
            .chunks
            .values()
            .map(|chunk| Bounds::around(chunk.bounds.centre(), 1.0))
            .collect();
        for visible in everywhere {
            assert!(chunks.marks_in(visible, &map.index).count() > 0);
        }
        assert_eq!(
            chunks.chunks.values().flat_map(|chunk| chunk.walls.iter().flatten()).count(),
            map.index.len()
        );

        let wall = Segment::new([3000.0, 3000.0], [3200.0, 3190.0]);
        map.set(World::new().spawn_empty().id(), &[wall], default());
        chunks.catch_up(&mut map);
        assert!(chunks.chunks.len() >= 100);
        assert_eq!(chunks.chunks.values().filter(|chunk| chunk.walls.is_none()).count(), 1);
        assert!(
            (1..=4).contains(&chunks.chunks.values().filter(|chunk| chunk.marks.is_none()).count())
        );
        let crossings = chunks
            .marks_in(wall.bounds(), &map.index)
            .filter(|mark| mark.pair.contains(&wall))
            .count();
        assert_eq!(crossings, walls_meeting(&map.index, wall).unwrap().len() - 1);
    }
}
