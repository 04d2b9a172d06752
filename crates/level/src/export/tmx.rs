//! An export as a Tiled map, with an object layer for each group.

use std::fmt::Write;

use collision::DVec2;

use super::parts::{Export, PLAYER, Part, points};
use super::{HOLE, OUTLINE, RADIUS_PROPERTY, SHAPE_PROPERTY, SOLID};

pub fn write(export: &Export) -> String {
    let mut layers = String::new();
    let mut next_object = 1;
    for (part, id) in export.parts.iter().zip(1..) {
        let name = part.name.as_deref().unwrap_or("Collision");
        let own = [("collision", "true".to_owned())].into_iter().chain(part.properties());
        writeln!(layers, "<objectgroup id=\"{id}\" name=\"{name}\">{}", properties(own)).ok();
        let places = export
            .places
            .iter()
            .filter(|_| id == 1)
            .map(|&(name, centre, radius)| place(name, centre, radius));
        for object in shapes(part).chain(places) {
            writeln!(layers, "<object id=\"{next_object}\" {object}</object>").ok();
            next_object += 1;
        }
        layers += "</objectgroup>\n";
    }
    // An import's radius is three eighths of a tile.
    let tile = (export.radius / 0.375).round().max(1.0);
    let cells = (export.bounds.max / tile).ceil().max(DVec2::ONE);
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.10\" orientation=\"orthogonal\" renderorder=\"right-down\" \
         width=\"{}\" height=\"{}\" tilewidth=\"{tile}\" tileheight=\"{tile}\" infinite=\"1\" \
         nextlayerid=\"{}\" nextobjectid=\"{next_object}\">\n{layers}</map>\n",
        cells.x,
        cells.y,
        export.parts.len() + 1,
    )
}

/// Each is an object's attributes and content.
fn shapes(part: &Part) -> impl Iterator<Item = String> {
    let polygon = |what: &str, corners: &[DVec2]| {
        let what = properties([(SHAPE_PROPERTY, what.to_owned())]);
        format!("x=\"0\" y=\"0\">{what}<polygon points=\"{}\"/>", points(corners))
    };
    let solids = part.solids.iter().flat_map(move |solid| {
        let holes = solid.holes().iter().map(move |hole| polygon(HOLE, hole));
        [polygon(SOLID, solid.outline())].into_iter().chain(holes)
    });
    solids.chain(part.chains.iter().map(move |chain| {
        if chain.is_closed {
            polygon(OUTLINE, &chain.corners)
        } else {
            format!("x=\"0\" y=\"0\"><polyline points=\"{}\"/>", points(&chain.corners))
        }
    }))
}

fn place(name: &str, centre: DVec2, radius: f64) -> String {
    if name == PLAYER {
        // A point, since the middle of an ellipse would not come back to the last digit.
        let radius = properties([(RADIUS_PROPERTY, radius.to_string())]);
        return format!("name=\"{name}\" x=\"{}\" y=\"{}\">{radius}<point/>", centre.x, centre.y);
    }
    let (corner, size) = (centre - radius, 2.0 * radius);
    format!(
        "name=\"{name}\" x=\"{}\" y=\"{}\" width=\"{size}\" height=\"{size}\"><ellipse/>",
        corner.x, corner.y
    )
}

fn properties(list: impl IntoIterator<Item = (&'static str, String)>) -> String {
    let property = |(name, value)| {
        let kind = match name {
            RADIUS_PROPERTY => "float",
            super::LAYER_PROPERTY => "int",
            super::ONE_WAY_PROPERTY | "collision" => "bool",
            _ => "string",
        };
        format!("<property name=\"{name}\" type=\"{kind}\" value=\"{value}\"/>")
    };
    format!("<properties>{}</properties>", list.into_iter().map(property).collect::<String>())
}
