//! The lab's canvas.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use collision::{DVec2, Intersection, Segment, Straddle, straddle};

use super::working::{number, standing};
use super::{Lab, NAMES};
use crate::app::ui::paint::Pen;
use crate::app::ui::theme::colour;
use crate::app::view::palette;
use crate::gizmos::shapes::{arrow, dashes, marker};

const TINTS: [Color; 2] = [palette::SKY, palette::GREEN];

pub fn show(ui: &Ui, lab: &Lab) {
    let (pen, pair, pixel) = (Pen::new(ui, lab.view), lab.segments(), lab.view.pixel);
    pen.painter.rect_filled(pen.painter.clip_rect(), 0.0, colour(palette::CANVAS));
    grid(&pen, lab.grid_step());
    let test = straddle(pair[0], pair[1]).ok();
    let ground = lab.ground.filter(|&ground| pair[ground].length() > 0.0);
    ground.into_iter().for_each(|ground| shade(&pen, pair[ground]));
    for (which, segment) in pair.into_iter().enumerate() {
        let is_greyed = lab.ground.is_some_and(|ground| ground != which);
        pen.lines(
            [segment],
            if is_greyed { 2.0 } else { 4.0 },
            if is_greyed { palette::QUIET } else { TINTS[which] },
        );
    }
    if let Some((ground, test)) = ground.zip(test) {
        heights(&pen, lab, ground, &test);
    }
    for (which, &point) in lab.points.iter().enumerate() {
        pen.dot(point, 6.5, TINTS[which / 2]);
        let text = match lab.ground {
            None => format!("{} ({}, {})", NAMES[which], number(point.x), number(point.y)),
            Some(_) => NAMES[which].to_owned(),
        };
        // Labels go beyond their ends, and apart where points coincide.
        let outward = (point - lab.points[which ^ 1])
            .normalize_or(DVec2::X * if which % 2 == 0 { -3.0 } else { 3.0 });
        let above = if outward.y.abs() > 0.5 {
            outward.y.signum()
        } else if which < 2 {
            -1.0
        } else {
            1.0
        };
        pen.label(
            point + DVec2::new(outward.x * 16.0, above * 22.0) * pixel,
            text,
            TINTS[which / 2],
        );
    }
    let Some(intersection) = test.map(|test| test.intersection) else { return };
    let (verdict, mut point) = (intersection.verdict(), intersection.point());
    if let Intersection::Overlapping(shared) = intersection {
        pen.lines([shared], 6.0, palette::of_verdict(verdict));
        point = Some(shared.bounds().centre());
    }
    pen.lines(
        point.into_iter().flat_map(|point| {
            marker(
                verdict,
                point,
                if verdict == collision::Verdict::Touching { 16.0 } else { 10.0 } * pixel,
            )
        }),
        2.5,
        palette::of_verdict(verdict),
    );
}

fn grid(pen: &Pen, step: f64) {
    let sight = pen.view.bounds();
    let (first, count) = ((sight.min / step).ceil() * step, sight.size().max_element() / step);
    for at in (0..=count.min(400.0) as u32).map(|line| first + f64::from(line) * step) {
        pen.lines(
            [
                Segment::new([at.x, sight.min.y], [at.x, sight.max.y]),
                Segment::new([sight.min.x, at.y], [sight.max.x, at.y]),
            ],
            1.0,
            palette::GRID,
        );
    }
}

/// The air is on the left of the ground, looking from its first end to its second.
fn shade(pen: &Pen, ground: Segment) {
    let (along, sight) = ((ground.b - ground.a).normalize(), pen.view.bounds());
    let middle = ground.a + along * along.dot(sight.centre() - ground.a);
    let reach = sight.size().length() + middle.distance(sight.centre());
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
        pen.label(sight.centre() + away * 0.43 * sight.size().min_element(), name, tint);
    }
    pen.lines(dashes(Segment::new(ends[0], ends[1]), pen.view.pixel), 1.0, palette::QUIET);
}

/// The arrows from the ground's first end to the other segment's ends, and how high those stand.
fn heights(pen: &Pen, lab: &Lab, ground: usize, test: &Straddle) {
    let (pair, pixel) = (lab.segments(), pen.view.pixel);
    let (base, other) = (pair[ground], pair[1 - ground]);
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
            format!("{}{}", NAMES[2 * ground], NAMES[2 - 2 * ground + which]),
            palette::WALL,
        );
        let tint = if value < 0.0 { palette::ORANGE } else { palette::SKY };
        pen.lines(dashes(Segment::new(foot, end), pixel), 2.5, tint);
        let aside = along * 36.0 * pixel * along.dot(end - other.bounds().centre()).signum();
        pen.label(foot.midpoint(end) + aside, number(value), tint);
    }
}
