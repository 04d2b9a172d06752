//! Makes an SVG safe to give to usvg, which works out much that walls have no use for, and without bound.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use roxmltree::{Document, Node, NodeId};
use svgtypes::{Length, PathParser, PathSegment};

use super::css::with_plain_transforms;
use super::names::{GIVEN_ID, own_name};
use crate::import::drawing::Drawing;
use crate::import::xml;
use crate::{Error, ErrorKind, files};

const MAX_ELEMENTS: usize = 1_000_000;

/// An arc is cut into more pieces the larger it is.
const MAX_ARC: f64 = 1e12;

/// About how many bytes a letter's outline takes.
const LETTER_BYTES: usize = 1000;

const SHAPES: [&str; 7] = ["path", "rect", "circle", "ellipse", "line", "polyline", "polygon"];

pub fn by_id<'a>(document: &'a Document) -> HashMap<&'a str, Node<'a, 'a>> {
    document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Walls,
    /// It keeps text and images too.
    Picture,
}

/// The same drawing without what is not read, and with an id of its own on every named group and every shape
/// that is drawn in place.
pub fn prepare(text: &str, purpose: Purpose, drawing: &mut Drawing) -> Result<String, Error> {
    let text = &*with_plain_transforms(text, drawing);
    let document = xml::parse(text)?;
    if document.descendants().filter(Node::is_element).count() > MAX_ELEMENTS {
        return Err(too_many_elements());
    }
    let mut sizes = Sizes { by_id: by_id(&document), known: HashMap::new(), purpose };
    sizes.expanded(document.root_element(), 0)?;

    let mut prepared = String::with_capacity(text.len());
    let mut copied = 0;
    let mut ids = HashSet::new();
    let mut has_repeated_id = false;
    for (number, node) in document.descendants().filter(Node::is_element).enumerate() {
        let (name, range) = (node.tag_name().name(), node.range());
        if range.start < copied {
            continue;
        }
        check_arcs(node)?;
        warn_of_unread(name, drawing);
        let is_reused =
            || node.ancestors().any(|outer| ["defs", "symbol"].contains(&outer.tag_name().name()));
        let is_effect = ["mask", "clipPath", "filter", "marker", "pattern"].contains(&name);
        if is_effect || (purpose == Purpose::Walls && ["image", "text"].contains(&name)) {
            prepared += &text[copied..range.start];
            copied = range.end;
            // What is filled with a pattern must stay filled.
            if let Some(id) = node.attribute_node("id").filter(|_| name == "pattern") {
                write!(
                    prepared,
                    r#"<linearGradient {}><stop stop-color="silver"/></linearGradient>"#,
                    &text[id.range()]
                )
                .ok();
            }
        } else if let Some(id) = node.attribute_node("id") {
            // The first keeps its id, as references to it expect. The others keep it as their name.
            if !ids.insert(id.value()) && (name == "g" || SHAPES.contains(&name)) {
                write!(prepared, r#"{}id="{GIVEN_ID}{number}""#, &text[copied..id.range().start])
                    .ok();
                if own_name(node).is_none() {
                    write!(prepared, " data-name{}", &text[id.range()]["id".len()..]).ok();
                }
                copied = id.range().end;
                has_repeated_id = true;
            }
        } else if (SHAPES.contains(&name) || own_name(node).is_some()) && !is_reused() {
            let after_name =
                text[range.clone()].find([' ', '\t', '\r', '\n', '/', '>']).unwrap_or(0)
                    + range.start;
            write!(prepared, r#"{} id="{GIVEN_ID}{number}""#, &text[copied..after_name]).ok();
            copied = after_name;
        }
    }
    let styles_by_id = |node: Node| {
        node.has_tag_name("style")
            && node
                .text()
                .is_some_and(|css| css.split('}').any(|rule| rule.trim_start().starts_with('#')))
    };
    if has_repeated_id && document.descendants().any(styles_by_id) {
        drawing.warn(
            "Some elements share an id, and a style for that id is applied only to the first.",
        );
    }
    Ok(prepared + &text[copied..])
}

pub fn too_many_elements() -> Error {
    ErrorKind::TooLarge.because("more than the limit of 1,000,000 SVG elements")
}

fn warn_of_unread(name: &str, drawing: &mut Drawing) {
    match name {
        "text" => drawing.warn("Text is not read; convert it to paths to make it walls."),
        "image" => drawing.warn("Images are not read."),
        "clipPath" | "mask" => {
            drawing.warn("Clip paths and masks are not applied: the whole of each shape is used.")
        }
        _ => {}
    }
}

/// An arc's radii grow to reach its end, so every point before it counts too.
fn check_arcs(node: Node) -> Result<(), Error> {
    let radii = ["r", "rx", "ry"]
        .into_iter()
        .filter_map(|name| node.attribute(name)?.parse::<Length>().ok());
    let mut largest = radii.map(|length| length.number.abs()).fold(0.0, f64::max);
    let data = node.attribute("d").filter(|data| data.contains(['a', 'A'])).unwrap_or_default();
    for segment in PathParser::from(data).map_while(Result::ok) {
        let numbers = match segment {
            PathSegment::EllipticalArc { rx, ry, x, y, .. } => {
                // Radii of very different sizes are scaled up together.
                let stretch =
                    if rx * ry == 0.0 { 0.0 } else { (rx / ry).abs().max((ry / rx).abs()) };
                [rx.abs().max(ry.abs()).max(stretch), x, y]
            }
            PathSegment::MoveTo { x, y, .. }
            | PathSegment::LineTo { x, y, .. }
            | PathSegment::CurveTo { x, y, .. }
            | PathSegment::SmoothCurveTo { x, y, .. }
            | PathSegment::Quadratic { x, y, .. }
            | PathSegment::SmoothQuadratic { x, y, .. } => [0.0, x, y],
            PathSegment::HorizontalLineTo { x, .. } => [0.0, x, 0.0],
            PathSegment::VerticalLineTo { y, .. } => [0.0, 0.0, y],
            PathSegment::ClosePath { .. } => [0.0; 3],
        };
        largest = numbers.into_iter().map(f64::abs).fold(largest, f64::max);
    }
    if largest > MAX_ARC {
        let fault = xml::fault(node, "an arc is larger than the limit of 1e12");
        return Err(Error { kind: ErrorKind::OutOfRange, ..fault });
    }
    Ok(())
}

struct Sizes<'a> {
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    known: HashMap<NodeId, usize>,
    purpose: Purpose,
}

impl Sizes<'_> {
    /// About how many bytes an element would take with each `<use>` written out.
    fn expanded(&mut self, node: Node, depth: usize) -> Result<usize, Error> {
        if let Some(&size) = self.known.get(&node.id()) {
            return Ok(size);
        }
        if depth > xml::MAX_DEPTH {
            return Err(xml::fault(node, "<use> references loop, or are nested too deep"));
        }
        let name = node.tag_name().name();
        let draws_text = self.purpose == Purpose::Picture
            && ["text", "tspan", "textPath", "tref", "a"].contains(&name);
        let mut size =
            8 + node.attributes().map(|attribute| attribute.value().len()).sum::<usize>();
        if draws_text {
            let letters = node.children().filter(Node::is_text).filter_map(|part| part.text());
            size +=
                letters.map(|text| text.trim().len()).sum::<usize>().saturating_mul(LETTER_BYTES);
        }
        let link = href(node).filter(|_| name == "use" || (draws_text && name != "a"));
        let target = link.and_then(|link| self.by_id.get(link.trim().strip_prefix('#')?)).copied();
        for inner in node.children().filter(Node::is_element).chain(target) {
            size += self.expanded(inner, depth + 1)?;
            if size > files::MAX_BYTES {
                let cause = format!("with each <use> written out, {}", files::too_large());
                return Err(Error { kind: ErrorKind::TooLarge, ..xml::fault(node, cause) });
            }
        }
        if node.has_attribute("id") {
            self.known.insert(node.id(), size);
        }
        Ok(size)
    }
}

/// With or without its old namespace.
pub fn href<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == "href").map(|link| link.value())
}
