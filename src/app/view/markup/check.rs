//! What the level check found.

use bevy::prelude::*;
use collision::{Bounds, DVec2, Segment};
use level::Finding;
use wallslide::gizmos::shapes::{arrow, dashes, polygon, polyline};
use wallslide::inspector::numbers::tidy;

use crate::app::tools::level_check::LevelCheck;
use crate::app::view::sketch::{MOST_LINES, Sketch};
use crate::app::view::{LevelCamera, View, palette};

/// With more marks in view than this, their labels would cover each other.
const MOST_LABELS: usize = 40;

/// In pixels. Among many findings, only the gaps that cut off floor keep the large ring.
const LARGE_RING: f64 = 13.0;
const SMALL_RING: f64 = 4.0;

const MOST_MARKS: usize = MOST_LINES / 10;

pub fn findings(mut sketch: ResMut<Sketch>, camera: Res<LevelCamera>, check: Res<LevelCheck>) {
    let view = camera.view;
    let is_in_view = |point| view.bounds().contains(Bounds::around(point, 0.0));
    for &end in check.open_ends.iter().filter(|&&end| is_in_view(end)).take(MOST_MARKS) {
        sketch.thin(polygon(end, DVec2::X * 7.0 * view.pixel, 4), palette::OPEN_END);
    }

    let shut = check.shut_gaps.iter().map(|&gap| (gap.bounds().centre(), Some(gap), LARGE_RING));
    let ring = if check.findings.len() > MOST_LABELS { SMALL_RING } else { LARGE_RING };
    let others = check.findings.iter().map(|finding| match *finding {
        Finding::TightGap { across, .. } => (finding.point(), Some(across), ring),
        _ => (finding.point(), None, ring),
    });
    let marks: Vec<_> =
        shut.chain(others).filter(|&(point, ..)| is_in_view(point)).take(MOST_MARKS).collect();
    let is_bottleneck = |gap: Segment| {
        check.bottleneck.is_some_and(|lit| lit.distance_to(gap.bounds().centre()) < view.pixel)
    };
    for &(point, gap, ring) in marks.iter().filter(|(_, gap, _)| !gap.is_some_and(is_bottleneck)) {
        sketch.bold(gap, palette::FAULT);
        sketch.thin(polygon(point, DVec2::X * ring * view.pixel, 16), palette::FAULT);
        if let Some(gap) = gap.filter(|_| marks.len() <= MOST_LABELS) {
            sketch.label(beside(gap, 26.0, view), tidy(gap.length()), palette::FAULT);
        }
    }
}

/// The path to the goal or what cuts it off, the leaks, and the path to the nearest.
pub fn answers(mut sketch: ResMut<Sketch>, camera: Res<LevelCamera>, check: Res<LevelCheck>) {
    let view = camera.view;
    let in_view = |line: &Segment| view.bounds().overlaps(line.bounds());
    sketch.thin(polyline(&check.way_to_goal).filter(in_view), palette::GOAL);
    if let Some(gap) = check.bottleneck {
        sketch.bold([gap], palette::FAULT);
        let ring = (0.5 * gap.length() + 8.0 * view.pixel).max(18.0 * view.pixel);
        sketch.thin(polygon(gap.bounds().centre(), DVec2::X * ring, 32), palette::FAULT);
        let above = gap.bounds().centre() + DVec2::Y * (ring + 14.0 * view.pixel);
        sketch.label(above, format!("{} cuts off the goal", tidy(gap.length())), palette::FAULT);
    }
    if let Some(ledge) = check.ledge {
        sketch.bold([ledge], palette::FAULT);
        sketch.label(beside(ledge, -66.0, view), "Cuts off the goal", palette::FAULT);
    }
    for &hole in check.holes.iter().filter(|hole| in_view(hole)) {
        sketch.bold(dashes(hole, 2.0 * view.pixel), palette::FAULT);
    }
    for hole in check.holes.iter().skip(1).take(MOST_LABELS) {
        sketch.label(beside(*hole, 34.0, view), "Way out", palette::FAULT);
    }
    if let [.., before, end] = check.way_out[..] {
        sketch.thin(
            polyline(&check.way_out).filter(in_view).chain(arrow(before, end, view.pixel)),
            palette::FAULT,
        );
        let past = end + (end - before).normalize_or_zero() * 30.0 * view.pixel;
        sketch.label(past, "Way out", palette::FAULT);
    }
}

/// The place this many pixels to one side of a gap's middle.
fn beside(gap: Segment, pixels: f64, view: View) -> DVec2 {
    gap.bounds().centre() + (gap.b - gap.a).normalize_or(DVec2::X).perp() * pixels * view.pixel
}
