//! Choosing a body's shape.

use bevy_egui::egui::Ui;
use collision::Shape;
use collision::limits::Limit;

use crate::inspector::numbers::tidy;
use crate::inspector::widgets::number;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Circle,
    Box,
    Capsule,
}

impl Kind {
    fn of(shape: Shape) -> Self {
        if shape.is_circle() {
            Self::Circle
        } else if shape.corner_radius() == shape.inner_radius() {
            Self::Capsule
        } else {
            Self::Box
        }
    }

    /// A shape of this kind that is as much like `old` as it can be.
    fn like(self, old: Shape) -> Shape {
        let size = old.size();
        match self {
            Self::Circle => Shape::circle(old.inner_radius()),
            Self::Box => Shape::rectangle(size),
            Self::Capsule if size.x == size.y => {
                Shape::capsule(size.with_y((1.5 * size.y).min(Shape::SIDE.max)))
            }
            Self::Capsule => Shape::capsule(size),
        }
    }
}

/// The kind of shape and, for any but a circle, its numbers.
pub fn show(ui: &mut Ui, shape: &mut Shape) {
    let kind = Kind::of(*shape);
    ui.horizontal(|ui| {
        ui.label("Shape");
        for (other, name) in
            [(Kind::Circle, "Circle"), (Kind::Box, "Box"), (Kind::Capsule, "Capsule")]
        {
            if ui.selectable_label(other == kind, name).clicked() && other != kind {
                *shape = other.like(*shape);
            }
        }
    });
    // A box that is dragged through a circle must not lose the field that is being dragged.
    let id = ui.id().with("was a box");
    let is_held =
        ui.data(|data| data.get_temp(id)) == Some(true) && ui.ctx().dragged_id().is_some();
    let has_numbers = !shape.is_circle() || is_held;
    ui.data_mut(|data| data.insert_temp(id, has_numbers));
    if has_numbers {
        numbers(ui, shape);
    }
}

fn numbers(ui: &mut Ui, shape: &mut Shape) {
    let (mut size, mut corner) = (shape.size(), shape.corner_radius());
    let step = shape.inner_radius() / 50.0;
    ui.horizontal_wrapped(|ui| {
        number(ui, "Size", &mut size.x, Shape::SIDE, 2.0 * step, "");
        number(ui, "by", &mut size.y, Shape::SIDE, 2.0 * step, "");
    });
    let most = 0.5 * size.min_element();
    ui.scope(|ui| number(ui, "Corners", &mut corner, Limit::new(0.0, most), step, ""))
        .response
        .on_hover_text("Their radius. A body that clips a wall's end by less goes round it.");
    let stays_a_capsule = Kind::of(*shape) != Kind::Box && corner == shape.corner_radius();
    *shape = Shape::rounded(size, if stays_a_capsule { most } else { corner.min(most) });
}

/// A shape at another size, within the limits, and with numbers that are short enough to read.
pub fn resized(shape: Shape, radius: f64) -> Shape {
    let scaled = shape.with_inner_radius(radius);
    if scaled.is_circle() {
        return scaled;
    }
    let round = |length: f64| tidy(length).parse().unwrap_or(length);
    let shorter = 2.0 * radius;
    let size = scaled.size().map(|side| {
        if side == shorter { side } else { round(side).max(shorter).min(Shape::SIDE.max) }
    });
    match Kind::of(shape) {
        Kind::Box => {
            Shape::rounded(size, round(scaled.corner_radius()).min(0.5 * size.min_element()))
        }
        Kind::Circle | Kind::Capsule => Shape::capsule(size),
    }
}
