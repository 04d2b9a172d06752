//! Intersection verdicts: each body's stretched move against the walls, and wall against wall.

use bevy::prelude::*;
use collision::{Bounds, Intersection, Segment, Verdict, Walls, intersect};

use super::chunks::Chunks;
use super::mark::Mark;
use super::moves::{Stretched, Watched};
use super::shapes::{draw, marker};
use super::{DebugLines, GizmoLayers, VisibleArea, palette};
use crate::sim::WallMap;

/// Joints are marked only while there are few enough in sight to tell apart.
const MOST_JOINTS: usize = 700;
/// A move is marked as apart from only this many of the nearest walls.
const MOST_APART: usize = 8;

/// The markers on screen.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct ShownVerdicts(Vec<Mark>);

pub fn draw_verdicts(
    mut gizmos: Gizmos<DebugLines>,
    (map, visible, layers): (Res<WallMap>, Res<VisibleArea>, Res<GizmoLayers>),
    (mut chunks, mut shown): (ResMut<Chunks>, ResMut<ShownVerdicts>),
    bodies: Query<Watched>,
) {
    shown.clear();
    if layers.wall_verdicts {
        shown.extend(
            chunks
                .marks_in(visible.bounds, &map.index)
                .filter(|mark| visible.bounds.overlaps(Bounds::around(mark.point, 0.0))),
        );
        let is_joint = |mark: &Mark| mark.intersection.verdict() == Verdict::Touching;
        let is_crowded = shown.iter().filter(|mark| is_joint(mark)).count() > MOST_JOINTS;
        let is_readable = |mark: &Mark| {
            !is_crowded && mark.pair.iter().any(|wall| wall.length() > 12.0 * visible.pixel)
        };
        shown.retain(|mark| !is_joint(mark) || is_readable(mark));
    }
    for body in bodies.iter().filter(|_| layers.move_verdicts) {
        let line = Stretched::new(body, &layers).wanted;
        let mut near = Vec::new();
        map.index.near(line.bounds().grown(2.0 * body.0.radius), |number, wall| {
            near.push((number, wall))
        });
        near.sort_unstable_by(|p, q| {
            p.1.distance_to(line.b).total_cmp(&q.1.distance_to(line.b)).then(p.0.cmp(&q.0))
        });
        near.dedup();
        let marks = near
            .into_iter()
            .filter_map(|(_, wall)| Some(Mark::new([line, wall], intersect(line, wall).ok()?)));
        shown.extend(
            marks
                .enumerate()
                .filter(|(rank, mark)| {
                    *rank < MOST_APART || mark.intersection != Intersection::Apart
                })
                .map(|(_, mark)| mark),
        );
    }
    for mark in shown.iter() {
        let verdict = mark.intersection.verdict();
        let size = if matches!(verdict, Verdict::Apart | Verdict::Touching) { 4.5 } else { 6.0 }
            * visible.pixel;
        draw(&mut gizmos, marker(verdict, mark.point, size), palette::of_verdict(verdict));
        if let Intersection::Overlapping(stretch) = mark.intersection {
            let aside = (stretch.b - stretch.a).normalize_or_zero().perp() * 2.5 * visible.pixel;
            draw(
                &mut gizmos,
                [aside, -aside].map(|aside| Segment::new(stretch.a + aside, stretch.b + aside)),
                palette::PINK,
            );
        }
    }
}
