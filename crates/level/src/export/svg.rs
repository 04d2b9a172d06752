//! An export as SVG.

use std::fmt::Write;

use super::parts::{Export, points};
use super::{KEEP_ORIGIN, SHAPE_PROPERTY, SOLID};

pub fn write(export: &Export) -> String {
    let corner = export.bounds.min.floor();
    let size = export.bounds.max.ceil() - corner;
    let mut text = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" viewBox=\"{} {} {0} {1}\" {KEEP_ORIGIN}=\"\">\n\
         <g id=\"Walls\" fill=\"none\" stroke=\"black\" stroke-width=\"{}\" stroke-linecap=\"round\">\n",
        size.x,
        size.y,
        corner.x,
        corner.y,
        export.radius / 5.0,
    );
    for part in &export.parts {
        let group: String = part
            .properties()
            .iter()
            .map(|(name, value)| format!(" data-{name}=\"{value}\""))
            .collect();
        for solid in &part.solids {
            let rings =
                [solid.outline()].into_iter().chain(solid.holes().iter().map(Vec::as_slice));
            let path: String = rings.map(|ring| format!("M{}Z", points(ring))).collect();
            let looks = "fill=\"silver\" fill-rule=\"evenodd\"";
            writeln!(text, "<path{group} data-{SHAPE_PROPERTY}=\"{SOLID}\" {looks} d=\"{path}\"/>")
                .ok();
        }
        for chain in &part.chains {
            let close = if chain.is_closed { "Z" } else { "" };
            writeln!(text, "<path{group} d=\"M{}{close}\"/>", points(&chain.corners)).ok();
        }
    }
    text += "</g>\n";
    for (name, centre, radius) in &export.places {
        let (x, y) = (centre.x, centre.y);
        writeln!(
            text,
            "<circle id=\"{name}\" cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"gray\"/>"
        )
        .ok();
    }
    text + "</svg>\n"
}
