//! The current tick's slide: in a sentence, as a magnified drawing, and in numbers.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use collision::{Bounds, Course, DVec2, Feature, Segment, Shape};
use wallslide::gizmos::shapes::{arrow, dashes, lines_of, outline, outline_points};
use wallslide::{SlideReport, WallRef};

use super::paint::{Pen, from_egui};
use super::theme::colour;
use super::widgets::{fixed_height, heading, hint};
use crate::app::numbers::{pair, tidy};
use crate::app::tools::explain::Explained;

use crate::app::view::{View, palette};

/// One move can have thousands of legs and contacts.
const MOST_DRAWN: usize = 200;
const MOST_ROWS: usize = 12;

/// Gives the name of the wall or the body that a report names.
type Names<'a> = &'a dyn Fn(WallRef) -> String;

pub fn show(ui: &mut Ui, explained: &Explained, name: Names, shape: Shape) {
    let slide = &explained.report;
    heading(ui, &format!("Tick {}", explained.tick_number));
    // A fixed height, so that what is below does not jump as the sentence changes.
    fixed_height(ui, 34.0, |ui| ui.label(RichText::new(&explained.sentence).strong()));
    scene(ui, explained, shape);
    if slide.wanted == DVec2::ZERO {
        ui.weak("Move into a wall, or press [ to go back to the last loss of speed.");
        return;
    }
    close_up(ui, slide, shape);
    list_parts(ui, slide);
    list_legs(ui, slide, name);
    list_contacts(ui, slide, name);
}

/// Draws a slide at its true size.
pub fn paint_on_canvas(ui: &Ui, view: View, slide: &SlideReport) {
    let pen = Pen::new(ui, view);
    paint_move(&pen, slide);
    for contact in slide.contacts().iter().take(MOST_DRAWN) {
        pen.dot(contact.point, 4.0, palette::NORMAL);
    }
}

/// The wanted move is the kept part plus the removed part.
struct Parts {
    wanted: Segment,
    kept: Segment,
    removed: Segment,
}

impl Parts {
    fn of(slide: &SlideReport) -> Self {
        let begin = slide.start + slide.pushed_out;
        let aim = begin + slide.wanted;
        Self {
            wanted: Segment::new(begin, aim),
            kept: Segment::new(begin, slide.position),
            removed: Segment::new(slide.position, aim),
        }
    }
}

fn paint_move(pen: &Pen, slide: &SlideReport) {
    let pixel = pen.view.pixel;
    let Parts { wanted, removed, .. } = Parts::of(slide);
    pen.lines(arrow(wanted.a, wanted.b, pixel), 2.0, palette::WANTED);
    if removed.length() > pixel {
        pen.lines(dashes(Segment::new(removed.b, removed.a), pixel), 2.0, palette::REMOVED);
    }
    for leg in slide.path().iter().take(MOST_DRAWN) {
        pen.lines(lines_of(leg), 3.0, palette::ACHIEVED);
        pen.dot(leg.to, 3.5, palette::ACHIEVED);
    }
}

/// A dark box to draw in.
fn inset(ui: &mut Ui, shown: Bounds, margin: f32) -> Pen {
    let (area, _) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), 160.0), egui::Sense::hover());
    let mut view = View { canvas: from_egui(area), ..default() };
    view.fit(shown, margin);
    let pen = Pen::new(ui, view);
    pen.painter.rect_filled(area, 4.0, colour(palette::CANVAS));

    pen
}

/// The body among its walls, with a name on each that it met.
fn scene(ui: &mut Ui, explained: &Explained, shape: Shape) {
    let slide = &explained.report;
    let centre = slide.position;
    let pen = inset(ui, Bounds::around(centre, 2.8 * shape.half_size().max_element()), 0.0);
    let pixel = pen.view.pixel;
    pen.lines(explained.surroundings.iter().copied(), 2.0, palette::QUIET);
    pen.convex_polygon(
        outline_points(shape, pixel).map(|point| centre + point),
        palette::PLAYER.with_alpha(0.5),
    );
    pen.lines(outline(centre, shape, pixel), 1.5, palette::PALE_SKY);
    pen.lines(explained.walls.iter().map(|&(_, wall)| wall), 3.0, palette::LIT);
    for contact in slide.contacts().iter().take(MOST_DRAWN) {
        pen.dot(contact.point, 4.0, palette::CONTACT);
    }
    if let Some(way) = slide.wanted.try_normalize() {
        pen.lines(
            arrow(centre, centre + way * 0.85 * shape.inner_radius(), pixel),
            2.0,
            palette::WANTED,
        );
    }
    let mut covered: Vec<egui::Rect> = Vec::new();
    for (name, wall) in explained.walls.iter().take(MOST_ROWS) {
        let touch = wall.closest_point(centre);
        let mut place =
            touch + (touch - centre).normalize_or_zero() * DVec2::new(36.0, 18.0) * pixel;
        while covered.iter().any(|other| other.intersects(pen.label_area(place, name))) {
            place.y -= 10.0 * pixel;
        }
        covered.push(pen.label(place, name, palette::LIT));
    }
}

/// A tick's move is a few pixels on the canvas, so it is shown here as large as will fit. At this
/// size the walls are out of sight, so each is drawn where the centre meets it.
fn close_up(ui: &mut Ui, slide: &SlideReport, shape: Shape) {
    let parts = Parts::of(slide);
    let ends = slide.path().iter().map(|leg| Bounds::around(leg.to, 0.0));
    hint(ui, "The move of its centre, magnified");
    let pen = inset(ui, ends.fold(parts.wanted.bounds(), Bounds::union), 40.0);
    let pixel = pen.view.pixel;
    for contact in slide.contacts().iter().take(MOST_DRAWN) {
        let centre = contact.centre(shape, slide.position);
        let along = contact.normal.perp() * 300.0 * pixel;
        match contact.feature {
            Feature::Face => {
                pen.lines([Segment::new(centre - along, centre + along)], 1.5, palette::QUIET)
            }
            Feature::End => pen.lines(outline(contact.point, shape, pixel), 1.5, palette::QUIET),
        }
        pen.lines(
            arrow(centre, centre + contact.normal * 30.0 * pixel, pixel),
            1.5,
            palette::NORMAL,
        );
    }
    paint_move(&pen, slide);
    label_parts(&pen, &parts);
}

/// Each label goes outside the triangle of the three parts.
fn label_parts(pen: &Pen, parts: &Parts) {
    let pixel = pen.view.pixel;
    let middle = (parts.wanted.a + parts.wanted.b + parts.kept.b) / 3.0;
    // The bias puts "wanted" and "kept" on opposite sides of a triangle that is flat.
    for (name, part, bias, tint) in [
        ("wanted", parts.wanted, 1e-3, palette::WANTED),
        ("removed", parts.removed, -1e-3, palette::REMOVED),
        ("kept", parts.kept, -1e-3, palette::ACHIEVED),
    ] {
        let side = part.b - part.a;
        let centre = part.a.midpoint(part.b);
        let leftness = side.perp().dot(middle - centre) + bias * side.length_squared();
        let inward = side.perp().normalize_or_zero() * leftness.signum();
        if side.length() > 24.0 * pixel {
            pen.label(centre - inward * DVec2::new(34.0, 14.0) * pixel, name, tint);
        }
    }
}

fn list_parts(ui: &mut Ui, slide: &SlideReport) {
    let Parts { kept, removed, .. } = Parts::of(slide);
    egui::Grid::new("parts").min_col_width(60.0).show(ui, |ui| {
        for (name, part, tint) in [
            ("Wanted", slide.wanted, palette::WANTED),
            ("Kept", kept.b - kept.a, palette::ACHIEVED),
            ("Removed", removed.b - removed.a, palette::REMOVED),
        ] {
            ui.colored_label(colour(tint), name);
            ui.label(tidy(part.length()));
            ui.weak(pair(part));
            ui.end_row();
        }
    });
}

fn list_legs(ui: &mut Ui, slide: &SlideReport, name: Names) {
    for (number, leg) in (1..).zip(slide.path().iter().take(MOST_ROWS)) {
        let course = match leg.course {
            Course::Free => "free".to_owned(),
            Course::Along { wall } => format!("along {}", name(wall)),
            Course::Round { wall, .. } => format!("round {}", name(wall)),
            other => format!("{other:?}"),
        };
        ui.label(format!("Leg {number}, {course}: {} of {}", tidy(leg.length()), tidy(leg.spent)));
    }
    say_how_many_more(ui, slide.path().len());
}

fn list_contacts(ui: &mut Ui, slide: &SlideReport, name: Names) {
    for contact in slide.contacts().iter().take(MOST_ROWS) {
        let part = match contact.feature {
            Feature::Face => "face",
            Feature::End => "end",
        };
        let wall = name(contact.wall);
        ui.colored_label(colour(palette::NORMAL), format!("Touched the {part} of {wall}"));
        ui.add_space(-4.0);
        hint(ui, format!("at {}; normal {}", pair(contact.point), pair(contact.normal)));
    }
    say_how_many_more(ui, slide.contacts().len());
}

fn say_how_many_more(ui: &mut Ui, rows: usize) {
    if rows > MOST_ROWS {
        ui.weak(format!("and {} more", rows - MOST_ROWS));
    }
}
