//! The lab's canvas.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use collision::{DVec2, Intersection, Segment, Straddle, Verdict, straddle};
use wallslide::gizmos::shapes::{arrow, dashes, marker};
use wallslide::inspector::paint::Pen;
use wallslide::inspector::paint::colour;

use crate::app::lab::working::{number, standing};
use crate::app::lab::{Lab, POINT_NAMES};
use crate::app::view::palette;

/// Of `ab` and of `cd`.
const TINTS: [Color; 2] = [palette::SKY, palette::GREEN];

pub fn show(ui: &Ui, lab: &Lab) {
    let pen = Pen::new(ui, lab.view);
    let pair = lab.segments();
    let test = straddle(pair[0], pair[1]).ok();
    // A segment with no length has no sides.
    let ground = lab.ground.filter(|&ground| pair[ground].length() > 0.0);

    pen.painter.rect_filled(pen.painter.clip_rect(), 0.0, colour(palette::CANVAS));
    grid(&pen, lab.grid_step());
    if let Some(ground) = ground {
        shade(&pen, pair[ground]);
    }
    for (which, segment) in pair.into_iter().enumerate() {
        if lab.ground.is_some_and(|ground| ground != which) {
            pen.lines([segment], 2.0, palette::QUIET);
        } else {
            pen.lines([segment], 4.0, TINTS[which]);
        }
    }
    if let Some((ground, test)) = ground.zip(test) {
        heights(&pen, lab, ground, &test);
    }
    points(&pen, lab);
    if let Some(test) = test {
        mark(&pen, test.intersection);
    }
}

fn points(pen: &Pen, lab: &Lab) {
    for (which, &point) in lab.points.iter().enumerate() {
        let name = POINT_NAMES[which];
        let text = match lab.ground {
            None => format!("{name} ({}, {})", number(point.x), number(point.y)),
            Some(_) => name.to_owned(),
        };
        // Labels go beyond their ends, and apart where points coincide.
        let other_end = lab.points[which ^ 1];
        let aside = if which % 2 == 0 { -3.0 } else { 3.0 };
        let outward = (point - other_end).normalize_or(DVec2::X * aside);
        let usual_side = if which < 2 { -1.0 } else { 1.0 };
        let side = if outward.y.abs() > 0.5 { outward.y.signum() } else { usual_side };
        let offset = DVec2::new(outward.x * 16.0, side * 22.0) * pen.view.pixel;
        pen.dot(point, 6.5, TINTS[which / 2]);
        pen.label(point + offset, text, TINTS[which / 2]);
    }
}

fn mark(pen: &Pen, intersection: Intersection) {
    let verdict = intersection.verdict();
    let tint = palette::of_verdict(verdict);
    let point = match intersection {
        Intersection::Apart => return,
        Intersection::Crossing(point) | Intersection::Touching(point) => point,
        Intersection::Overlapping(shared) => {
            pen.lines([shared], 6.0, tint);
            shared.bounds().centre()
        }
    };
    // A ring must go round the dot of the end that touches.
    let pixels = if verdict == Verdict::Touching { 16.0 } else { 10.0 };
    pen.lines(marker(verdict, point, pixels * pen.view.pixel), 2.5, tint);
}

fn grid(pen: &Pen, step: f64) {
    let visible = pen.view.bounds();
    let first = (visible.min / step).ceil() * step;
    let count = visible.size().max_element() / step;
    for at in (0..=count.min(400.0) as u32).map(|line| first + f64::from(line) * step) {
        pen.lines(
            [
                Segment::new([at.x, visible.min.y], [at.x, visible.max.y]),
                Segment::new([visible.min.x, at.y], [visible.max.x, at.y]),
            ],
            1.0,
            palette::GRID,
        );
    }
}

/// The air is on the left of the ground, looking from its first end to its second.
fn shade(pen: &Pen, ground: Segment) {
    let along = (ground.b - ground.a).normalize();
    let visible = pen.view.bounds();
    let middle = ground.a + along * along.dot(visible.centre() - ground.a);
    let reach = visible.size().length() + middle.distance(visible.centre());
    let ends = [middle - along * reach, middle + along * reach];
    for (side, name, tint) in
        [(1.0, "air: positive", palette::SKY), (-1.0, "underground: negative", palette::ORANGE)]
    {
        let away = along.perp() * side;
        let corners = [ends[0], ends[1], ends[1] + away * reach, ends[0] + away * reach]
            .map(|corner| pen.place(corner));
        pen.painter.add(egui::Shape::convex_polygon(
            corners.to_vec(),
            colour(tint.with_alpha(0.09)),
            egui::Stroke::NONE,
        ));
        pen.label(visible.centre() + away * 0.43 * visible.size().min_element(), name, tint);
    }
    pen.lines(dashes(Segment::new(ends[0], ends[1]), pen.view.pixel), 1.0, palette::QUIET);
}

/// The arrows from the ground's first end to the other segment's ends, and how high those stand.
fn heights(pen: &Pen, lab: &Lab, ground: usize, test: &Straddle) {
    let pair = lab.segments();
    let pixel = pen.view.pixel;
    let base = pair[ground];
    let other = pair[1 - ground];
    let along = (base.b - base.a).normalize();
    let values = standing(test, pair, ground, lab.is_normalised).values;
    for (which, (end, value)) in [other.a, other.b].into_iter().zip(values).enumerate() {
        let foot = base.a + along * along.dot(end - base.a);
        pen.lines(
            arrow(base.a, end - (end - base.a).clamp_length_max(8.0 * pixel), 1.4 * pixel),
            1.5,
            palette::WALL,
        );
        pen.label(
            base.a.lerp(end, 0.55),
            format!("{}{}", POINT_NAMES[2 * ground], POINT_NAMES[2 - 2 * ground + which]),
            palette::WALL,
        );
        let tint = if value < 0.0 { palette::ORANGE } else { palette::SKY };
        pen.lines(dashes(Segment::new(foot, end), pixel), 2.5, tint);
        let aside = along * 36.0 * pixel * along.dot(end - other.bounds().centre()).signum();
        pen.label(foot.midpoint(end) + aside, number(value), tint);
    }
}
