//! Markers and arrows as lists of lines, so that a legend or a panel can draw what the gizmos do.
//!
//! Where a function takes `pixel`, that is the size of a pixel in units.

use std::f64::consts::TAU;

use bevy::prelude::*;
use collision::{DVec2, Segment, Shape, Verdict};

/// The gizmo group of the debug drawing, so that it does not share the game's line settings.
#[derive(GizmoConfigGroup, Default, Reflect)]
pub struct DebugLines;

/// A verdict's marker: a triangle when apart, a cross, a ring when touching, a square on an overlap.
pub fn marker(verdict: Verdict, centre: DVec2, size: f64) -> Vec<Segment> {
    match verdict {
        Verdict::Apart => polygon(centre, DVec2::Y * size, 3).collect(),
        Verdict::Touching => polygon(centre, DVec2::Y * size * 0.8, 12).collect(),
        Verdict::Overlapping => polygon(centre, DVec2::ONE * size * 0.8, 4).collect(),
        Verdict::Crossing => [DVec2::ONE, DVec2::ONE.perp()]
            .map(|arm| Segment::new(centre - arm * size, centre + arm * size))
            .to_vec(),
    }
}

/// A regular polygon with a corner at `centre + spoke`.
pub fn polygon(centre: DVec2, spoke: DVec2, sides: u32) -> impl Iterator<Item = Segment> {
    let corner = move |number: u32| {
        centre + DVec2::from_angle(TAU * f64::from(number % sides) / f64::from(sides)).rotate(spoke)
    };
    (0..sides).map(move |side| Segment::new(corner(side), corner(side + 1)))
}

/// A circle with enough sides to look round.
pub fn circle(centre: DVec2, radius: f64, pixel: f64) -> impl Iterator<Item = Segment> {
    polygon(centre, DVec2::X * radius, (7.0 * (radius / pixel).sqrt()).clamp(12.0, 256.0) as u32)
}

/// The outline of a body.
pub fn outline(centre: DVec2, shape: Shape, pixel: f64) -> impl Iterator<Item = Segment> {
    let corners: Vec<_> = outline_points(shape, pixel).map(|point| centre + point).collect();
    (0..corners.len())
        .map(move |side| Segment::new(corners[side], corners[(side + 1) % corners.len()]))
}

/// The same as dashes.
pub fn dashed_outline(centre: DVec2, shape: Shape, pixel: f64) -> impl Iterator<Item = Segment> {
    let pieces = outline(centre, shape, pixel).flat_map(move |line| {
        let count = (line.length() / (6.0 * pixel)).round().clamp(1.0, 200.0);
        let at = move |piece: u32| line.a.lerp(line.b, f64::from(piece) / count);
        (0..count as u32).map(move |piece| Segment::new(at(piece), at(piece + 1)))
    });
    pieces.step_by(2)
}

/// From a body's centre to the points of its outline, anticlockwise. Its corners have enough to look round.
pub fn outline_points(shape: Shape, pixel: f64) -> impl Iterator<Item = DVec2> {
    let radius = shape.corner_radius();
    let sides =
        if radius > 0.0 { (1.75 * (radius / pixel).sqrt()).clamp(3.0, 64.0) as u32 } else { 0 };
    [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].into_iter().flat_map(move |first| {
        let centre = shape.core() * (first + first.perp());
        let has_flat_next = shape.core().dot(first.abs()) > 0.0;
        (0..sides + u32::from(has_flat_next)).map(move |point| {
            let share = f64::from(point) / f64::from(sides.max(1));
            centre + DVec2::from_angle(0.25 * TAU * share).rotate(first) * radius
        })
    })
}

/// The lines that join these points.
pub fn polyline(points: &[DVec2]) -> impl Iterator<Item = Segment> {
    points.windows(2).map(|pair| Segment::new(pair[0], pair[1]))
}

/// A line with a head at `to`.
pub fn arrow(from: DVec2, to: DVec2, pixel: f64) -> [Segment; 3] {
    let back = (from - to).clamp_length_max(9.0 * pixel);
    [
        Segment::new(from, to),
        Segment::new(to, to + back + back.perp() * 0.45),
        Segment::new(to, to + back - back.perp() * 0.45),
    ]
}

/// Small arrows through a one-way wall, in the direction that it lets a body pass.
pub fn one_way_arrows(wall: Segment, pixel: f64) -> impl Iterator<Item = Segment> {
    let count = (wall.length() / (36.0 * pixel)).round().min(100.0);
    let through = (wall.b - wall.a).perp().normalize_or_zero() * pixel;
    (0..count as u32).flat_map(move |number| {
        let point = wall.a.lerp(wall.b, (f64::from(number) + 0.5) / count);
        arrow(point - 8.0 * through, point + 16.0 * through, 0.8 * pixel)
    })
}

/// A line as dashes.
pub fn dashes(line: Segment, pixel: f64) -> impl Iterator<Item = Segment> {
    let count = (line.length() / (9.0 * pixel)).ceil().min(400.0);
    let at = move |dashes: f64| line.a.lerp(line.b, dashes / count);
    (0..count as u32).map(f64::from).map(move |dash| Segment::new(at(dash), at(dash + 0.5)))
}

/// A leg as straight lines, of which an arc takes many.
pub fn lines_of<Id: Copy + PartialEq>(leg: &collision::Leg<Id>) -> impl Iterator<Item = Segment> {
    let pieces = if matches!(leg.course, collision::Course::Round { .. }) { 32 } else { 1 };
    let at = move |piece: u32| leg.point_at(f64::from(piece) / f64::from(pieces));
    (0..pieces).map(move |piece| Segment::new(at(piece), at(piece + 1)))
}

/// Draws any of these shapes.
pub fn draw(
    gizmos: &mut Gizmos<DebugLines>,
    lines: impl IntoIterator<Item = Segment>,
    colour: Color,
) {
    for line in lines {
        gizmos.line_2d(line.a.as_vec2(), line.b.as_vec2(), colour);
    }
}
