//! Walls are drawn, and tested against each other, a square of the level at a time. A frame then
//! costs only what is in sight, and an edit only what is near it.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use collision::{Bounds, DVec2, Segment, Verdict, WallIndex, Walls, walls_meeting};

use super::verdicts::Mark;
use super::{GizmoLayers, Sight, palette, shapes};
use crate::sim::{Wall, WallMap};

const WALLS_A_CHUNK: f64 = 400.0;
/// Walls through one point meet in pairs without end, so a chunk stops testing at this many.
const MOST_MARKS: usize = 4000;

pub fn plugin(app: &mut App) {
    app.init_resource::<Chunks>()
        .add_observer(note_edit::<Insert>)
        .add_observer(note_edit::<Discard>);
}

#[derive(Resource, Default)]
pub struct Chunks {
    size: f64,
    chunks: HashMap<(i64, i64), Chunk>,
    /// Walls added or removed since the last frame.
    edits: Vec<Segment>,
    planned_walls: usize,
}

/// The walls whose middles are in one square.
struct Chunk {
    /// Holds the whole of those walls.
    bounds: Bounds,
    walls: Option<Vec<(usize, Segment)>>,
    marks: Option<Vec<Mark>>,
    shown: Option<Entity>,
}

fn note_edit<E: EntityEvent>(edited: On<E, Wall>, walls: Query<&Wall>, mut chunks: ResMut<Chunks>) {
    chunks.edits.extend(walls.get(edited.event_target()).ok().and_then(|wall| wall.checked().ok()));
}

fn key(wall: Segment, size: f64) -> (i64, i64) {
    (wall.bounds().centre() / size).floor().as_i64vec2().into()
}

impl Chunks {
    /// Forgets what the edits have outdated, and returns the drawings that are no longer right.
    fn catch_up(&mut self, index: &WallIndex) -> Vec<Entity> {
        let mut outdated = Vec::new();
        let mut edits = std::mem::take(&mut self.edits);
        if edits.len() > 1000 || index.len() > 2 * self.planned_walls {
            outdated.extend(self.chunks.drain().filter_map(|(_, chunk)| chunk.shown));
            edits = index.iter().map(|(_, wall)| wall).collect();
            let extent = edits
                .iter()
                .map(|wall| wall.bounds())
                .reduce(Bounds::union)
                .map_or(0.0, |all| all.size().max_element());
            self.size = extent.max(1.0) * (WALLS_A_CHUNK / edits.len().max(1) as f64).sqrt();
            self.planned_walls = edits.len();
        } else {
            for chunk in self
                .chunks
                .values_mut()
                .filter(|chunk| edits.iter().any(|wall| wall.bounds().overlaps(chunk.bounds)))
            {
                chunk.marks = None;
            }
        }
        for wall in edits {
            let fresh = Chunk { bounds: wall.bounds(), walls: None, marks: None, shown: None };
            let chunk = self.chunks.entry(key(wall, self.size)).or_insert(fresh);
            outdated.extend(chunk.shown);
            *chunk = Chunk {
                bounds: chunk.bounds.union(wall.bounds()),
                walls: None,
                marks: None,
                shown: None,
            };
        }
        outdated
    }

    /// The verdicts of wall against wall in sight, unless there are too many walls to read them.
    pub fn marks_in(&mut self, sight: Bounds, index: &WallIndex) -> impl Iterator<Item = &Mark> {
        const MOST_CHUNKS: usize = 25;
        let in_sight = self.chunks.values().filter(|chunk| chunk.bounds.overlaps(sight)).count();
        let size = self.size;
        let chunks = self
            .chunks
            .iter_mut()
            .filter(move |(_, chunk)| in_sight <= MOST_CHUNKS && chunk.bounds.overlaps(sight));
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

pub fn show_walls(
    mut commands: Commands,
    (map, sight, layers): (Res<WallMap>, Res<Sight>, Res<GizmoLayers>),
    mut chunks: ResMut<Chunks>,
    mut assets: ResMut<Assets<GizmoAsset>>,
    mut drawings: Query<&mut Gizmo>,
) {
    let mut gone = chunks.catch_up(&map.index);
    let size = chunks.size;
    let is_in_sight = |chunk: &Chunk| layers.walls && chunk.bounds.overlaps(sight.bounds);
    // Thinner as more crowds in, so that a whole large level is still a picture.
    let width = (10.0
        / (chunks.chunks.values().filter(|chunk| is_in_sight(chunk)).count() as f32).sqrt())
    .clamp(1.0, 3.0);
    for (&square, chunk) in &mut chunks.chunks {
        match chunk.shown {
            _ if !is_in_sight(chunk) => gone.extend(chunk.shown.take()),
            Some(entity) => {
                if let Ok(mut drawing) = drawings.get_mut(entity) {
                    drawing.line_config.width = width;
                }
            }
            None => {
                let mut lines = GizmoAsset::new();
                for (_, wall) in
                    chunk.walls.get_or_insert_with(|| members(square, size, &map.index))
                {
                    lines.line_2d(wall.a.as_vec2(), wall.b.as_vec2(), palette::WALL);
                }
                let drawing = Gizmo {
                    handle: assets.add(lines),
                    line_config: GizmoLineConfig { width, ..default() },
                    ..default()
                };
                chunk.shown = Some(commands.spawn(drawing).id());
            }
        }
    }
    gone.into_iter().for_each(|entity| commands.entity(entity).try_despawn());
}

impl Chunks {
    /// Rings for the posts in sight, which as lines would have no length to show.
    pub fn posts_in(&self, sight: &Sight) -> impl Iterator<Item = Segment> {
        const MOST_POSTS: usize = 2000;
        let shown = self.chunks.values().filter(|chunk| chunk.shown.is_some()).take(100);
        let posts = shown
            .flat_map(|chunk| chunk.walls.iter().flatten())
            .filter(|(_, wall)| wall.a == wall.b);
        posts
            .take(MOST_POSTS)
            .flat_map(|(_, post)| shapes::marker(Verdict::Touching, post.a, 2.5 * sight.pixel))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
        everywhere.iter().for_each(|&sight| assert!(chunks.marks_in(sight, &index).count() > 0));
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
