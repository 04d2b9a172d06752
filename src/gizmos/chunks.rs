//! Walls are drawn, and tested against each other, a square of the level at a time. A frame then
//! costs only what is in sight, and an edit only what is near it.

use bevy::ecs::entity_disabling::Disabled;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use collision::{Bounds, DVec2, Segment, WallIndex, Walls, walls_meeting};

use super::mark::Mark;
use crate::sim::Wall;

const WALLS_A_CHUNK: f64 = 400.0;
/// Walls through one point meet in pairs without end, so a chunk stops testing at this many.
const MOST_MARKS: usize = 4000;

pub fn plugin(app: &mut App) {
    app.init_resource::<Chunks>()
        .add_observer(note_edit::<Insert, Wall>)
        .add_observer(note_edit::<Discard, Wall>)
        .add_observer(note_edit::<Add, Disabled>);
}

#[derive(Resource, Default)]
pub struct Chunks {
    size: f64,
    chunks: HashMap<(i64, i64), Chunk>,
    /// Walls added or removed since the last frame.
    edits: Vec<Segment>,
    planned_walls: usize,
    revisions: u64,
}

/// The walls whose middles are in one square.
struct Chunk {
    /// Holds the whole of those walls.
    bounds: Bounds,
    walls: Option<Vec<(usize, Segment)>>,
    marks: Option<Vec<Mark>>,
    revision: u64,
}

fn note_edit<E: EntityEvent, C: Component>(
    edited: On<E, C>,
    walls: Query<&Wall, Allow<Disabled>>,
    mut chunks: ResMut<Chunks>,
) {
    chunks.edits.extend(walls.get(edited.event_target()).ok().and_then(|wall| wall.checked().ok()));
}

fn key(wall: Segment, size: f64) -> (i64, i64) {
    (wall.bounds().centre() / size).floor().as_i64vec2().into()
}

impl Chunks {
    /// Forgets what the edits have outdated.
    pub fn catch_up(&mut self, index: &WallIndex) {
        let mut edits = std::mem::take(&mut self.edits);
        if edits.len() > 1000 || index.len() > 2 * self.planned_walls {
            self.chunks.clear();
            edits = index.iter().map(|(_, wall)| wall).collect();
            let all = edits.iter().map(|wall| wall.bounds()).reduce(Bounds::union);
            let extent = all.map_or(0.0, |all| all.size().max_element());
            self.size = extent.max(1.0) * (WALLS_A_CHUNK / edits.len().max(1) as f64).sqrt();
            self.planned_walls = edits.len();
        } else if !edits.is_empty() {
            let is_edited =
                |chunk: &Chunk| edits.iter().any(|wall| wall.bounds().overlaps(chunk.bounds));
            self.chunks
                .values_mut()
                .filter(|chunk| is_edited(chunk))
                .for_each(|chunk| chunk.marks = None);
        }
        for wall in edits {
            let square = key(wall, self.size);
            let bounds = self
                .chunks
                .get(&square)
                .map_or(wall.bounds(), |old| old.bounds.union(wall.bounds()));
            self.revisions += 1;
            self.chunks.insert(
                square,
                Chunk { bounds, revision: self.revisions, walls: None, marks: None },
            );
        }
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
                (
                    chunk.revision,
                    chunk.walls.get_or_insert_with(|| members(square, size, index)).as_slice(),
                )
            },
        )
    }

    /// The verdicts of wall against wall in sight, unless there are too many walls to read them.
    pub fn marks_in(&mut self, visible: Bounds, index: &WallIndex) -> impl Iterator<Item = &Mark> {
        const MOST_CHUNKS: usize = 25;
        let in_view = self.chunks.values().filter(|chunk| chunk.bounds.overlaps(visible)).count();
        let size = self.size;
        let chunks = self
            .chunks
            .iter_mut()
            .filter(move |(_, chunk)| in_view <= MOST_CHUNKS && chunk.bounds.overlaps(visible));
        chunks.flat_map(move |(&square, chunk)| {
            let walls = chunk.walls.get_or_insert_with(|| members(square, size, index));
            chunk.marks.get_or_insert_with(|| test_walls(walls, index)).iter()
        })
    }
}

fn members(square: (i64, i64), size: f64, index: &WallIndex) -> Vec<(usize, Segment)> {
    let mut walls = Vec::new();
    let centre = (DVec2::new(square.0 as f64, square.1 as f64) + 0.5) * size;
    index.near(Bounds::around(centre, 0.501 * size), |number, wall| {
        walls.extend((key(wall, size) == square).then_some((number, wall)))
    });
    walls.sort_unstable_by_key(|&(number, _)| number);
    walls.dedup();
    walls
}

fn test_walls(walls: &[(usize, Segment)], index: &WallIndex) -> Vec<Mark> {
    let marks = walls.iter().flat_map(|&(number, wall)| {
        let later = walls_meeting(index, wall)
            .unwrap_or_default()
            .into_iter()
            .filter(move |met| met.wall > number);
        later.map(move |met| Mark::new([wall, met.segment], met.intersection))
    });
    marks.take(MOST_MARKS).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn disabling_a_wall_is_an_edit() {
        let mut app = App::new();
        let world = app.add_plugins(plugin).world_mut();
        world.spawn(Wall::new([0.0, 0.0], [9.0, 0.0])).insert(Disabled);
        assert_eq!(world.resource::<Chunks>().edits.len(), 2);
    }

    #[test]
    fn an_edit_outdates_only_the_chunks_beside_it() {
        let mut index = WallIndex::build(level::maze(199, 199, 1).walls).unwrap();
        let mut chunks = Chunks::default();
        chunks.catch_up(&index);
        let everywhere: Vec<_> = chunks
            .chunks
            .values()
            .map(|chunk| Bounds::around(chunk.bounds.centre(), 1.0))
            .collect();
        everywhere
            .iter()
            .for_each(|&visible| assert!(chunks.marks_in(visible, &index).count() > 0));
        assert_eq!(
            chunks.chunks.values().flat_map(|chunk| chunk.walls.iter().flatten()).count(),
            index.len()
        );

        let wall = Segment::new([3000.0, 3000.0], [3200.0, 3190.0]);
        index.insert(wall).unwrap();
        chunks.edits.push(wall);
        chunks.catch_up(&index);
        assert!(chunks.chunks.len() >= 100);
        assert_eq!(chunks.chunks.values().filter(|chunk| chunk.walls.is_none()).count(), 1);
        assert!(
            (1..=4).contains(&chunks.chunks.values().filter(|chunk| chunk.marks.is_none()).count())
        );
        let crossings =
            chunks.marks_in(wall.bounds(), &index).filter(|mark| mark.pair.contains(&wall)).count();
        assert_eq!(crossings, walls_meeting(&index, wall).unwrap().len() - 1);
    }
}
