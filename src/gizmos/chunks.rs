//! Walls are drawn, and tested against each other, a square of the level at a time. A frame then
//! costs only what is in sight, and an edit only what is near it.

use bevy::math::I64Vec2;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use collision::motion::ColliderId;
use collision::{Bounds, Segment, WallKind, Walls, walls_meeting};

use super::exposed::exposed_parts;
use super::mark::Mark;
use crate::sim::{ChangeCursor, FixedWalls, WallQuery};

const WALLS_PER_CHUNK: f64 = 400.0;
/// Walls through one point meet in pairs without end, so a chunk stops testing at this many.
const MOST_MARKS: usize = 4000;
/// With more chunks than this in view, no marks could be read.
const MOST_MARKED_CHUNKS: usize = 25;

/// The fixed walls, sorted into squares, for drawing only those in sight.
#[derive(Resource, Default)]
pub struct WallChunks {
    cursor: ChangeCursor,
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
    walls: Option<Vec<(ColliderId, Segment)>>,
    marks: Option<Vec<Mark>>,
    revision: u64,
}

/// The square that a wall with these bounds belongs to.
fn key(wall: Bounds, size: f64) -> I64Vec2 {
    (wall.centre() / size).floor().as_i64vec2()
}

impl WallChunks {
    /// Each chunk that reaches into any of the `areas`, as a number that changes when its walls do, and
    /// those walls.
    pub fn walls_in<'a>(
        &'a mut self,
        areas: &'a [Bounds],
        walls: &'a WallQuery,
    ) -> impl Iterator<Item = (u64, impl Iterator<Item = (Segment, WallKind)> + Clone)> {
        let fixed = &walls.map.fixed;
        self.catch_up(fixed);
        let size = self.size;
        self.chunks.iter_mut().filter(|(_, chunk)| chunk.is_in(areas)).map(
            move |(&square, chunk)| {
                let walls = chunk.walls.get_or_insert_with(|| members(square, size, fixed));
                (chunk.revision, walls.iter().map(|&(slot, wall)| (wall, fixed.wall_kind(slot))))
            },
        )
    }

    /// The verdicts of wall against wall in sight, unless there are too many walls to read them.
    pub(super) fn marks_in(
        &mut self,
        areas: &[Bounds],
        fixed: &FixedWalls,
    ) -> impl Iterator<Item = &Mark> {
        self.catch_up(fixed);
        let count = self.chunks.values().filter(|chunk| chunk.is_in(areas)).count();
        let wanted = if count <= MOST_MARKED_CHUNKS * areas.len() { count } else { 0 };
        let size = self.size;
        let chunks = self.chunks.iter_mut().filter(|(_, chunk)| chunk.is_in(areas));
        chunks.take(wanted).flat_map(move |(&square, chunk)| {
            let walls = chunk.walls.get_or_insert_with(|| members(square, size, fixed));
            chunk.marks.get_or_insert_with(|| test_walls(walls, fixed)).iter()
        })
    }

    /// Forgets what the walls' changes have outdated.
    fn catch_up(&mut self, fixed: &FixedWalls) {
        let Some(changes) = fixed.changes.read(&mut self.cursor) else {
            return self.rebuild(fixed);
        };
        for change in changes {
            self.edits += 1;
            // By now the walls may be far more, or of quite another size.
            if self.edits > self.planned_walls {
                return self.rebuild(fixed);
            }
            // The chunks beside it may have walls that meet it, or that it has buried.
            for chunk in self.chunks.values_mut().filter(|chunk| chunk.is_in(&[change.bounds])) {
                chunk.marks = None;
                if change.is_solid {
                    self.revisions += 1;
                    (chunk.walls, chunk.revision) = (None, self.revisions);
                }
            }
            if change.is_solid {
                fixed.near(change.bounds, |_, wall| {
                    self.edits += 1;
                    self.renew_chunk_of(wall.bounds());
                });
            } else {
                self.renew_chunk_of(change.bounds);
            }
        }
        if self.edits > self.planned_walls {
            self.rebuild(fixed);
        }
    }

    /// Chooses the size of a chunk afresh, for the walls that there are now.
    fn rebuild(&mut self, fixed: &FixedWalls) {
        let mut walls: Vec<_> = fixed.index.iter().map(|(_, wall)| wall.bounds()).collect();
        fixed.tiles.grids.near(Bounds::EVERYTHING, |_, wall| walls.push(wall.bounds()));
        let bounds = walls.iter().copied().reduce(Bounds::union);
        let extent = bounds.map_or(0.0, |bounds| bounds.size().max_element());
        self.size = extent.max(1.0) * (WALLS_PER_CHUNK / walls.len().max(1) as f64).sqrt();
        self.planned_walls = walls.len();
        self.edits = 0;
        self.chunks.clear();
        for wall in walls {
            self.renew_chunk_of(wall);
        }
    }

    fn renew_chunk_of(&mut self, wall: Bounds) {
        let square = key(wall, self.size);
        let mut bounds = wall;
        if let Some(old) = self.chunks.get(&square) {
            bounds = bounds.union(old.bounds);
        }
        self.revisions += 1;
        let chunk = Chunk { bounds, revision: self.revisions, walls: None, marks: None };
        self.chunks.insert(square, chunk);
    }
}

impl Chunk {
    fn is_in(&self, areas: &[Bounds]) -> bool {
        areas.iter().any(|&area| self.bounds.overlaps(area))
    }
}

/// The exposed parts of the walls whose middles are in a square.
fn members(square: I64Vec2, size: f64, fixed: &FixedWalls) -> Vec<(ColliderId, Segment)> {
    let mut walls = Vec::new();
    let centre = (square.as_dvec2() + 0.5) * size;
    fixed.near(Bounds::around(centre, 0.501 * size), |slot, wall| {
        if key(wall.bounds(), size) == square {
            walls.push((slot, wall));
        }
    });
    walls.sort_unstable_by_key(|&(slot, _)| slot);
    walls.dedup();
    let parts = |(id, wall)| exposed_parts(fixed, id, wall).into_iter().map(move |part| (id, part));
    walls.into_iter().flat_map(parts).collect()
}

/// Each pair that meets belongs to the wall with the lower id. A solid has no joints or faults to mark.
fn test_walls(walls: &[(ColliderId, Segment)], fixed: &FixedWalls) -> Vec<Mark> {
    let is_thin = move |id| !fixed.wall_kind(id).is_solid;
    let marks = walls.iter().filter(|&&(id, _)| is_thin(id)).flat_map(|&(slot, wall)| {
        let meetings = walls_meeting(fixed, wall).unwrap_or_default();
        let later = meetings.into_iter().filter(move |met| met.wall > slot && is_thin(met.wall));
        later.map(move |met| Mark::of_walls([wall, met.segment], met.intersection))
    });
    marks.take(MOST_MARKS).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joints_are_still_marked_in_a_level_a_hundred_times_as_large() {
        let mut map = FixedWalls::default();
        let mut chunks = WallChunks::default();
        let counts = [1.0, 100.0].map(|scale| {
            let walls = level::maze(9, 9, 1).walls.into_iter();
            let walls: Vec<_> =
                walls.map(|wall| Segment::new(wall.a * scale, wall.b * scale)).collect();
            map.set(Entity::PLACEHOLDER, walls.iter().copied(), [].into_iter(), default());
            chunks.marks_in(&[Bounds::EVERYTHING], &map).count()
        });
        assert!(counts[0] > 0 && counts[0] == counts[1], "{counts:?}");
    }

    #[test]
    fn an_edit_outdates_only_the_chunks_beside_it() {
        let mut map = FixedWalls::default();
        map.set(
            Entity::PLACEHOLDER,
            level::maze(199, 199, 1).walls.into_iter(),
            [].into_iter(),
            default(),
        );
        let mut chunks = WallChunks::default();
        chunks.catch_up(&map);
        let everywhere: Vec<_> = chunks
            .chunks
            .values()
            .map(|chunk| Bounds::around(chunk.bounds.centre(), 1.0))
            .collect();
        for visible in everywhere {
            assert!(chunks.marks_in(&[visible], &map).count() > 0);
        }
        assert_eq!(
            chunks.chunks.values().flat_map(|chunk| chunk.walls.iter().flatten()).count(),
            map.index.len()
        );

        let wall = Segment::new([3000.0, 3000.0], [3200.0, 3190.0]);
        map.set(World::new().spawn_empty().id(), [wall].into_iter(), [].into_iter(), default());
        chunks.catch_up(&map);
        assert!(chunks.chunks.len() >= 100);
        assert_eq!(chunks.chunks.values().filter(|chunk| chunk.walls.is_none()).count(), 1);
        assert!(
            (1..=4).contains(&chunks.chunks.values().filter(|chunk| chunk.marks.is_none()).count())
        );
        let crossings = chunks
            .marks_in(&[wall.bounds()], &map)
            .filter(|mark| mark.pair.contains(&wall))
            .count();
        assert_eq!(crossings, walls_meeting(&map.index, wall).unwrap().len() - 1);
    }
}
