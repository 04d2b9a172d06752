//! The options that change the player's shape.

use collision::{DVec2, Shape};

/// They stand in for the fields of the same names in a level file.
#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
pub struct ShapeOptions {
    /// The body's radius, or that of a box's corners [default: the level's]
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    radius: Option<f64>,
    /// Make the body a box of this width and height
    #[arg(long, value_name = "W,H", value_parser = two_numbers, allow_hyphen_values = true)]
    size: Option<DVec2>,
}

impl ShapeOptions {
    pub fn applied_to(self, own: Shape) -> Shape {
        let own_box = Some(own).filter(|own| !own.is_circle());
        let corner = self.radius.or(own_box.map(Shape::corner_radius));
        match self.size.or(own_box.map(Shape::size)) {
            Some(size) => Shape::rounded(size, corner.unwrap_or(0.0)),
            None => corner.map_or(own, Shape::circle),
        }
    }
}

/// With or without brackets.
pub fn two_numbers(text: &str) -> Result<DVec2, &'static str> {
    let numbers =
        text.split([',', ';', 'x', ' ', '(', ')', '[', ']']).filter(|part| !part.is_empty());
    match numbers.map(str::parse).collect::<Result<Vec<f64>, _>>().as_deref() {
        Ok(&[x, y]) => Ok(DVec2::new(x, y)),
        _ => Err("expected two numbers, such as 120,-40.5"),
    }
}
