//! Intersection verdicts: each body's stretched move against the walls, and wall against wall.

use bevy::prelude::*;
use collision::{Bounds, Filtered, Intersection, Segment, Walls, intersect, walls_meeting};

use super::chunks::WallChunks;
use super::layers::GizmoLayers;
use super::mark::{Mark, MarkKind};
use super::moves::WatchedBody;
use super::moving::{DrawnMovingWalls, DrawnWall};
use super::shapes::{DebugLines, draw};
use super::visible_area::VisibleArea;
use crate::sim::{FixedWalls, WallQuery};

/// Joints are marked only while there are few enough in view to tell apart...
const MOST_JOINTS: usize = 700;
/// ...and only where one of the walls is this many pixels long.
const LEAST_JOINED_PIXELS: f64 = 12.0;
/// A move is marked as apart from only this many of the nearest walls.
const MOST_APART: usize = 3;

/// Only this many moving walls are tested, since each is tested against the rest on every frame.
const MOST_MOVING: usize = 500;

/// The markers on screen.
#[derive(Resource, Default)]
pub struct ShownVerdicts(Vec<Mark>);

impl ShownVerdicts {
    /// The nearest marker that is within `reach` of `point`.
    pub fn near(&self, point: collision::DVec2, reach: f64) -> Option<&Mark> {
        let distance = |mark: &Mark| mark.point.distance(point);
        self.0
            .iter()
            .min_by(|p, q| distance(p).total_cmp(&distance(q)))
            .filter(|mark| distance(mark) < reach)
    }

    /// Whether any marker is of this kind.
    pub fn has(&self, kind: MarkKind) -> bool {
        self.0.iter().any(|mark| mark.kind == kind)
    }
}

/// The verdict-gizmo system.
pub fn draw_verdicts(
    mut gizmos: Gizmos<DebugLines>,
    (walls, moving): (WallQuery, DrawnMovingWalls),
    visible: Res<VisibleArea>,
    layers: Res<GizmoLayers>,
    bodies: Query<WatchedBody>,
    mut chunks: ResMut<WallChunks>,
    mut shown: ResMut<ShownVerdicts>,
) {
    let fixed = &walls.map.fixed;
    let moving: Vec<_> = moving.within(&visible).take(MOST_MOVING).collect();
    let mut marks = Vec::new();
    if layers.wall_verdicts {
        marks.extend(moving_marks(&moving, fixed));
        marks.extend(wall_marks(&mut chunks, fixed, &visible));
    }
    if layers.move_verdicts {
        for watched in &bodies {
            let line = watched.stretched_move(layers.stretch);
            marks.extend(move_marks(fixed, &moving, line, watched.body.shape.outer_radius()));
        }
    }
    for mark in &marks {
        draw_mark(&mut gizmos, mark, visible.pixel);
    }
    shown.0 = marks;
}

/// The walls that meet in view, less the joints that could not be made out.
fn wall_marks(chunks: &mut WallChunks, fixed: &FixedWalls, visible: &VisibleArea) -> Vec<Mark> {
    let is_in_view = |mark: &&Mark| visible.overlaps(Bounds::around(mark.point, 0.0));
    let mut marks: Vec<_> =
        chunks.marks_in(&visible.views, fixed).filter(is_in_view).copied().collect();
    let is_joint = |mark: &Mark| mark.kind == MarkKind::JOINT;
    let is_crowded = marks.iter().filter(|mark| is_joint(mark)).count() > MOST_JOINTS;
    let is_long = |wall: &Segment| wall.length() > LEAST_JOINED_PIXELS * visible.pixel;
    marks.retain(|mark| !is_joint(mark) || (!is_crowded && mark.pair.iter().any(is_long)));
    marks
}

/// Where moving walls meet the fixed ones, and those of other groups.
fn moving_marks(moving: &[DrawnWall], fixed: &FixedWalls) -> Vec<Mark> {
    let mut marks = Vec::new();
    for (index, wall) in moving.iter().enumerate() {
        let others = moving[..index].iter().filter(|other| other.group != wall.group);
        let others: Vec<_> = others.map(|other| other.segment).collect();
        let thin = Filtered::new(&fixed.index, |slot| !fixed.index.wall_kind(slot).is_solid);
        let meetings = [walls_meeting(&thin, wall.segment), walls_meeting(&others, wall.segment)];
        for met in meetings.into_iter().flatten().flatten() {
            marks.push(Mark::of_walls([wall.segment, met.segment], met.intersection));
        }
    }
    marks
}

/// The verdicts of a stretched move against the walls near it.
fn move_marks(walls: &FixedWalls, moving: &[DrawnWall], line: Segment, radius: f64) -> Vec<Mark> {
    let mut near = Vec::new();
    let area = line.bounds().grown(2.0 * radius);
    walls.near(area, |slot, wall| near.push((slot, wall)));
    near.sort_unstable_by_key(|&(slot, _)| slot);
    near.dedup();
    let moving = moving.iter().map(|wall| wall.segment).filter(|wall| wall.bounds().overlaps(area));
    let mut near: Vec<_> = near.into_iter().map(|(_, wall)| wall).chain(moving).collect();
    near.sort_by(|p, q| p.distance_to(line.b).total_cmp(&q.distance_to(line.b)));
    let mut marks = Vec::new();
    for (rank, wall) in near.into_iter().enumerate() {
        if let Ok(intersection) = intersect(line, wall)
            && (rank < MOST_APART || intersection != Intersection::Apart)
        {
            marks.push(Mark::of_move(line, wall, intersection));
        }
    }
    marks
}

fn draw_mark(gizmos: &mut Gizmos<DebugLines>, mark: &Mark, pixel: f64) {
    let colour = mark.kind.colour();
    draw(gizmos, mark.kind.shape(mark.point, pixel), colour);
    // A line on each side of the shared stretch, which the walls themselves cover.
    if let Intersection::Overlapping(stretch) = mark.intersection {
        let aside = (stretch.b - stretch.a).normalize_or_zero().perp() * 2.5 * pixel;
        let sides = [aside, -aside].map(|aside| Segment::new(stretch.a + aside, stretch.b + aside));
        draw(gizmos, sides, colour);
    }
}
