//! A body as the code that makes it.

use collision::{DVec2, Shape};

use crate::sim::Body;

/// An expression for this very body, in the names of the prelude. It leaves out each setting that is the default for its shape.
pub fn as_rust(body: &Body) -> String {
    let usual = Body::new(body.shape);
    let numbers = [
        ("speed", Some(body.speed), Some(usual.speed)),
        ("acceleration_time", Some(body.acceleration_time), Some(usual.acceleration_time)),
        ("braking_time", Some(body.braking_time), Some(usual.braking_time)),
        ("dash", Some(body.dash), Some(usual.dash)),
        ("dash_time", Some(body.dash_time), Some(usual.dash_time)),
        ("keep_speed_beyond", body.keep_speed_beyond, usual.keep_speed_beyond),
    ];
    let mut lines = vec![format!("Body::new({})", shape(body.shape))];
    lines.extend(
        (body.offset != DVec2::ZERO).then(|| format!(".with_offset({})", vector(body.offset))),
    );
    for (name, own, usual) in numbers {
        lines.extend(
            own.filter(|_| own != usual).map(|value| format!(".with_{name}({})", number(value))),
        );
    }
    lines.join("\n    ")
}

fn shape(shape: Shape) -> String {
    let (size, corners) = (vector(shape.size()), number(shape.corner_radius()));
    if shape.is_circle() {
        corners
    } else if shape.corner_radius() == 0.0 {
        format!("Shape::rectangle({size})")
    } else if shape.corner_radius() == shape.inner_radius() {
        format!("Shape::capsule({size})")
    } else {
        format!("Shape::rounded({size}, {corners})")
    }
}

fn vector(vector: DVec2) -> String {
    format!("[{}, {}]", number(vector.x), number(vector.y))
}

fn number(value: f64) -> String {
    format!("{value:?}").replace("NaN", "f64::NAN").replace("inf", "f64::INFINITY")
}
