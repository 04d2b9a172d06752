//! The current tick's slide: in a sentence, as a magnified drawing, and in numbers.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use collision::{Bounds, Course, DVec2, Feature, Leg, Segment, Slide, Walls};

use super::paint::Pen;
use super::theme::colour;
use super::widgets::{heading, pair};
use crate::gizmos::shapes::{arrow, circle, dashes};
use crate::session::explain::{explain, tidy};
use crate::session::history::History;
use crate::session::stage;
use crate::sim::WallMap;
use crate::view::camera::View;
use crate::view::{Highlights, palette};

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
        ui.weak("Move into a wall and pause (P), or jump back to the last loss of speed ( [ ).");
    } else {
        close_up(ui, world, &slide, radius, &why.walls);
        numbers(ui, world, &slide);
    }
    world.resource_mut::<Highlights>().walls = why.walls;
}

/// Where the path began, and where it would have ended with no walls.
fn begin_and_aim(slide: &Slide) -> (DVec2, DVec2) {
    let begin = slide.start + slide.pushed_out;
    (begin, begin + slide.wanted)
}

fn lines_of(leg: &Leg) -> impl Iterator<Item = Segment> {
    let pieces = if matches!(leg.course, Course::Round { .. }) { 16 } else { 1 };
    let at = move |piece: u32| leg.point_at(f64::from(piece) / f64::from(pieces));
    (0..pieces).map(move |piece| Segment::new(at(piece), at(piece + 1)))
}

/// Draws a slide at its true size.
pub fn paint(pen: &Pen, slide: &Slide) {
    const MOST: usize = 200;
    let ((begin, aim), pixel) = (begin_and_aim(slide), pen.view.pixel);
    pen.lines(arrow(begin, aim, pixel), 2.0, palette::WANTED);
    if slide.position.distance(aim) > pixel {
        pen.lines(arrow(aim, slide.position, pixel), 2.0, palette::REMOVED);
    }
    for leg in slide.path().iter().take(MOST) {
        pen.lines(lines_of(leg), 3.0, palette::ACHIEVED);
        pen.dot(leg.to, 3.5, palette::ACHIEVED);
    }
    for contact in slide.contacts().iter().take(MOST) {
        pen.dot(contact.point, 4.0, palette::NORMAL);
        pen.lines(
            arrow(contact.point, contact.point + contact.normal * 30.0 * pixel, pixel),
            1.5,
            palette::NORMAL,
        );
    }
}

/// A tick's move is a few pixels on the canvas, so it is shown here as large as will fit.
fn close_up(ui: &mut Ui, world: &World, slide: &Slide, radius: f64, lit: &[usize]) {
    let (area, _) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), 190.0), egui::Sense::hover());
    let (begin, aim) = begin_and_aim(slide);
    let points = slide
        .contacts()
        .iter()
        .map(|contact| contact.point)
        .chain(slide.path().iter().map(|leg| leg.to));
    let mut view = View { canvas: super::paint::from_egui(area), ..default() };
    view.fit(
        points.fold(Bounds::spanning(begin, aim), |bounds, point| {
            bounds.union(Bounds::around(point, 0.0))
        }),
        30.0,
    );
    let pen = Pen::new(ui, view);
    pen.painter.rect_filled(area, 4.0, colour(palette::CANVAS));
    let mut budget = 2000;
    world.resource::<WallMap>().index.near(view.bounds(), |number, wall| {
        if budget > 0 {
            budget -= 1;
            pen.lines(
                [wall],
                3.0,
                if lit.contains(&number) {
                    palette::LIT.mix(&palette::WALL, 0.5)
                } else {
                    palette::WALL
                },
            );
        }
    });
    pen.lines(circle(slide.position, radius, view.pixel), 1.5, palette::SKY);
    for contact in slide.holding() {
        pen.lines(
            dashes(Segment::new(contact.point, slide.position), view.pixel),
            1.0,
            palette::CLOSEST,
        );
    }
    paint(&pen, slide);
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
            Course::Free => "free".to_owned(),
            Course::Along { wall: number } => format!("along {}", wall(number)),
            Course::Round { wall: number, .. } => format!("round {}", wall(number)),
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
