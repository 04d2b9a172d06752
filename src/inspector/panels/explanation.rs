//! A move: in a sentence, as a magnified drawing, and in numbers.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use collision::{Bounds, Course, DVec2, Feature, Segment, Shape};

use crate::gizmos::palette;
use crate::gizmos::shapes::{arrow, dashes, lines_of, outline, outline_points};
use crate::inspector::explain::Explanation;
use crate::inspector::numbers::{pair, tidy};
use crate::inspector::paint::{Pen, colour, from_egui};
use crate::inspector::view::View;
use crate::inspector::widgets::hint;
use crate::sim::SlideReport;

/// One move can have thousands of legs and contacts.
const MOST_DRAWN: usize = 200;
const MOST_ROWS: usize = 12;

/// The part of a move that a wall took.
const REMOVED: Color = palette::WALL;

/// The sentence, and a button for its remedy. Returns the shape that the button gives, if it is clicked.
pub fn sentence(ui: &mut Ui, explanation: &Explanation, size: f32) -> Option<Shape> {
    let text = RichText::new(&explanation.sentence).size(size);
    let is_notable = explanation.is_past || explanation.report.outcome != collision::Outcome::Free;
    let button = |ui: &mut Ui| {
        let remedy = explanation.remedy.as_ref()?;
        ui.add(egui::Button::new(&remedy.label).selected(true)).clicked().then_some(remedy.shape)
    };
    ui.horizontal_wrapped(|ui| {
        ui.label(if is_notable { text.strong() } else { text });
        button(ui)
    })
    .inner
}

/// The body among its walls, its move magnified, and each leg and contact.
pub fn pictures(ui: &mut Ui, explanation: &Explanation) {
    let slide = &explanation.report;
    scene(ui, explanation);
    if slide.wanted == DVec2::ZERO {
        ui.weak("Move into a wall to see its move taken apart.");
        return;
    }
    close_up(ui, slide, explanation.shape);
    list_parts(ui, slide);
    list_legs(ui, explanation);
    list_contacts(ui, explanation);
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
        pen.lines(dashes(Segment::new(removed.b, removed.a), pixel), 2.0, REMOVED);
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
fn scene(ui: &mut Ui, explanation: &Explanation) {
    let slide = &explanation.report;
    let shape = explanation.shape;
    let centre = slide.position;
    let pen = inset(ui, Bounds::around(centre, 2.8 * shape.half_size().max_element()), 0.0);
    let pixel = pen.view.pixel;
    pen.lines(explanation.surroundings.iter().copied(), 2.0, palette::QUIET);
    for &(place, other) in &explanation.bodies {
        pen.convex_polygon(
            outline_points(other, pixel).map(|point| place + point),
            palette::QUIET.with_alpha(0.3),
        );
        pen.lines(outline(place, other, pixel), 2.0, palette::CONTACT);
    }
    pen.convex_polygon(
        outline_points(shape, pixel).map(|point| centre + point),
        palette::PLAYER.with_alpha(0.5),
    );
    pen.lines(outline(centre, shape, pixel), 1.5, palette::PALE_SKY);
    pen.lines(explanation.walls.iter().map(|&(_, wall)| wall), 3.0, palette::CONTACT);
    for contact in slide.contacts().iter().take(MOST_DRAWN) {
        pen.dot(contact.point, 4.0, palette::CONTACT);
    }
    if let Some(way) = slide.asked.try_normalize() {
        pen.lines(
            arrow(centre, centre + way * 0.85 * shape.inner_radius(), pixel),
            2.0,
            palette::WANTED,
        );
    }
    for (name, wall) in explanation.walls.iter().take(MOST_ROWS) {
        let touch = wall.closest_point(centre);
        let place = touch + (touch - centre).normalize_or_zero() * DVec2::new(36.0, 18.0) * pixel;
        pen.label(place, name, palette::CONTACT);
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
        ("removed", parts.removed, -1e-3, REMOVED),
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
            ("Removed", removed.b - removed.a, REMOVED),
        ] {
            ui.colored_label(colour(tint), name);
            ui.label(tidy(part.length()));
            ui.weak(pair(part));
            ui.end_row();
        }
    });
}

fn list_legs(ui: &mut Ui, explanation: &Explanation) {
    let slide = &explanation.report;
    for (number, leg) in (1..).zip(slide.path().iter().take(MOST_ROWS)) {
        let course = match leg.course {
            Course::Free => "free".to_owned(),
            Course::Along { wall } => format!("along {}", explanation.name(wall)),
            Course::Round { wall, .. } => format!("round {}", explanation.name(wall)),
            other => format!("{other:?}"),
        };
        ui.label(format!("Leg {number}, {course}: {} of {}", tidy(leg.length()), tidy(leg.spent)));
    }
    say_how_many_more(ui, slide.path().len());
}

fn list_contacts(ui: &mut Ui, explanation: &Explanation) {
    let slide = &explanation.report;
    for contact in slide.contacts().iter().take(MOST_ROWS) {
        let part = match contact.feature {
            Feature::Face => "face",
            Feature::End => "end",
        };
        let wall = explanation.name(contact.wall);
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
