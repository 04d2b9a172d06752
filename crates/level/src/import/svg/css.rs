//! CSS transforms, which usvg reads only as they are written in an attribute.

use std::borrow::Cow;

use regex_lite::{Captures, Regex};

use crate::import::drawing::Drawing;

/// The same text, with each CSS transform in the attribute's form. One that has no such form is a warning.
pub fn with_plain_transforms<'a>(text: &'a str, drawing: &mut Drawing) -> Cow<'a, str> {
    if text.contains("fill-box") || text.contains("stroke-box") {
        drawing.warn(
            "A transform-box is not read, so a shape that has one may be in the wrong place.",
        );
    }
    let patterns =
        [r#"([\s;{"']transform\s*:)([^;{}"'<>!]*)"#, r"([a-zA-Z]+)\s*\(([^()]*)\)"].map(Regex::new);
    let [Ok(declaration), Ok(function)] = patterns else { return text.into() };
    // The search is slow, and most files have none.
    if !text.contains("transform:") && !text.contains("transform :") {
        return text.into();
    }
    declaration.replace_all(text, |found: &Captures| {
        let plain = function.replace_all(&found[2], |call: &Captures| {
            plain_function(&call[1], &call[2]).unwrap_or_else(|| call[0].to_owned())
        });
        if plain.trim() != "none" && plain.parse::<svgtypes::Transform>().is_err() {
            drawing.warn(format!(
                "The transform {:?} is not read.",
                format!("{:.60}", found[2].trim())
            ));
        }
        format!("{}{plain}", &found[1])
    })
}

fn plain_function(name: &str, arguments: &str) -> Option<String> {
    let numbers =
        arguments.split([',', ' ']).filter(|argument| !argument.is_empty()).map(plain_number);
    let numbers = numbers.collect::<Option<Vec<_>>>()?.join(" ");
    Some(match name {
        "translateX" => format!("translate({numbers} 0)"),
        "translateY" => format!("translate(0 {numbers})"),
        "scaleX" => format!("scale({numbers} 1)"),
        "scaleY" => format!("scale(1 {numbers})"),
        "rotateZ" => format!("rotate({numbers})"),
        _ => format!("{name}({numbers})"),
    })
}

/// In units, or in degrees.
fn plain_number(argument: &str) -> Option<String> {
    let number = argument.trim().trim_end_matches(char::is_alphabetic);
    let factor = match argument.trim()[number.len()..].to_lowercase().as_str() {
        "" | "px" | "deg" => 1.0,
        "in" => 96.0,
        "cm" => 96.0 / 2.54,
        "mm" => 96.0 / 25.4,
        "pt" => 96.0 / 72.0,
        "turn" => 360.0,
        "grad" => 0.9,
        "rad" => 1f64.to_degrees(),
        _ => return None,
    };
    Some((number.parse::<f64>().ok()? * factor).to_string())
}
