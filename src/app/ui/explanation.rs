//! The current tick's slide: in a sentence, as a magnified drawing, and in numbers.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use collision::{Bounds, Course, DVec2, Feature, Segment, Slide};

use super::paint::{Pen, from_egui};
use super::theme::colour;
use super::widgets::heading;
use crate::app::numbers::pair;
use crate::app::numbers::tidy;
use crate::app::simulation::entities as stage;
use crate::app::timeline::history::History;
use crate::app::tools::explain::explain;
use crate::app::view::camera::View;
use crate::app::view::{Highlights, palette};
use crate::gizmos::shapes::lines_of;
use crate::gizmos::shapes::{arrow, circle, dashes};

const MOST_DRAWN: usize = 200;

pub fn show(ui: &mut Ui, world: &mut World) {
    let (slide, radius) = (stage::last_slide(world), stage::tuning(world).radius);
    let why = explain(&slide, radius);
    heading(ui, &format!("Tick {}", world.resource::<History>().tick()));
    // A fixed height, so that what is below does not jump as the sentence changes.
    ui.allocate_ui(egui::vec2(ui.available_width(), 34.0), |ui| {
        ui.set_min_height(34.0);
        ui.label(RichText::new(why.sentence).strong());
    });
    if slide.wanted == DVec2::ZERO {
        ui.weak("Move into a wall, or press [ to go back to the last loss of speed.");
    } else {
        close_up(ui, &slide, radius);
        numbers(ui, world, &slide);
    }
    world.resource_mut::<Highlights>().walls = why.walls;
}

/// Where the path began, and where it would have ended with no walls.
fn begin_and_aim(slide: &Slide) -> (DVec2, DVec2) {
    let begin = slide.start + slide.pushed_out;
    (begin, begin + slide.wanted)
}

/// Draws a slide on the canvas, at its true size.
pub fn paint(pen: &Pen, slide: &Slide) {
    paint_parts(pen, slide);
    slide
        .contacts()
        .iter()
        .take(MOST_DRAWN)
        .for_each(|contact| pen.dot(contact.point, 4.0, palette::NORMAL));
}

fn paint_parts(pen: &Pen, slide: &Slide) {
    let ((begin, aim), pixel) = (begin_and_aim(slide), pen.view.pixel);
    pen.lines(arrow(begin, aim, pixel), 2.0, palette::WANTED);
    if slide.position.distance(aim) > pixel {
        pen.lines(dashes(Segment::new(aim, slide.position), pixel), 2.0, palette::REMOVED);
    }
    for leg in slide.path().iter().take(MOST_DRAWN) {
        pen.lines(lines_of(leg), 3.0, palette::ACHIEVED);
        pen.dot(leg.to, 3.5, palette::ACHIEVED);
    }
}

/// A tick's move is a few pixels on the canvas, so it is shown here as large as will fit. At this
/// size the walls are out of sight, so each is drawn where the centre meets it, a radius further out.
fn close_up(ui: &mut Ui, slide: &Slide, radius: f64) {
    let (area, _) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), 190.0), egui::Sense::hover());
    let (begin, aim) = begin_and_aim(slide);
    let mut view = View { canvas: from_egui(area), ..default() };
    let ends = slide.path().iter().map(|leg| Bounds::around(leg.to, 0.0));
    view.fit(ends.fold(Bounds::spanning(begin, aim), Bounds::union), 40.0);
    let (pen, pixel) = (Pen::new(ui, view), view.pixel);
    pen.painter.rect_filled(area, 4.0, colour(palette::CANVAS));
    for contact in slide.contacts().iter().take(MOST_DRAWN) {
        let (touch, reach) =
            (contact.point + contact.normal * radius, contact.normal.perp() * 300.0 * pixel);
        match contact.feature {
            Feature::Face => {
                pen.lines([Segment::new(touch - reach, touch + reach)], 1.5, palette::QUIET)
            }
            Feature::End => pen.lines(circle(contact.point, radius, pixel), 1.5, palette::QUIET),
        }
        pen.lines(arrow(touch, touch + contact.normal * 30.0 * pixel, pixel), 1.5, palette::NORMAL);
    }
    paint_parts(&pen, slide);
    let corners = [begin, aim, slide.position];
    let middle = corners.iter().sum::<DVec2>() / 3.0;
    for (name, from, to, tint) in [
        ("wanted", 0, 1, palette::WANTED),
        ("removed", 1, 2, palette::REMOVED),
        ("kept", 0, 2, palette::ACHIEVED),
    ] {
        let (side, centre) = (corners[to] - corners[from], corners[from].midpoint(corners[to]));
        // Outside the triangle, or on opposite sides of it when it is flat.
        let inward = side.perp().dot(middle - centre)
            + if name == "kept" { -1e-3 } else { 1e-3 } * side.length_squared();
        if side.length() > 24.0 * pixel {
            pen.label(
                centre - side.perp().normalize() * inward.signum() * DVec2::new(34.0, 14.0) * pixel,
                name,
                tint,
            );
        }
    }
}

fn numbers(ui: &mut Ui, world: &World, slide: &Slide) {
    const MOST_ROWS: usize = 12;
    let (begin, aim) = begin_and_aim(slide);
    let wall = |number| {
        stage::wall_id(world, number).map_or("a wall".to_owned(), |id| format!("wall {id}"))
    };
    let more = |ui: &mut Ui, count: usize| {
        (count > MOST_ROWS).then(|| ui.weak(format!("and {} more", count - MOST_ROWS)))
    };
    let parts = [
        ("Wanted", slide.wanted, palette::WANTED),
        ("Kept", slide.position - begin, palette::ACHIEVED),
        ("Removed", aim - slide.position, palette::REMOVED),
    ];
    egui::Grid::new("parts").min_col_width(60.0).show(ui, |ui| {
        for (name, part, tint) in parts {
            ui.colored_label(colour(tint), name);
            ui.label(tidy(part.length()));
            ui.weak(pair(part));
            ui.end_row();
        }
    });
    for (number, leg) in (1..).zip(slide.path().iter().take(MOST_ROWS)) {
        let course = match leg.course {
            Course::Along { wall: number } => format!("along {}", wall(number)),
            Course::Round { wall: number, .. } => format!("round {}", wall(number)),
            _ => "free".to_owned(),
        };
        ui.label(format!("Leg {number}, {course}: {} of {}", tidy(leg.length()), tidy(leg.spent)));
    }
    more(ui, slide.path().len());
    for contact in slide.contacts().iter().take(MOST_ROWS) {
        let part = if contact.feature == Feature::Face { "face" } else { "end" };
        ui.colored_label(
            colour(palette::NORMAL),
            format!("Touched the {part} of {}", wall(contact.wall)),
        );
        ui.add_space(-4.0);
        ui.label(
            RichText::new(format!("at {}; normal {}", pair(contact.point), pair(contact.normal)))
                .small()
                .weak(),
        );
    }
    more(ui, slide.contacts().len());
}
