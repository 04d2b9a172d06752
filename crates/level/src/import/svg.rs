//! SVG: the outline of every shape and path, with named groups as layers.

use std::collections::{HashMap, HashSet};

use collision::DVec2;
use kurbo::{Affine, BezPath, Point};
use roxmltree::{Document, Node, NodeId};
use usvg::tiny_skia_path::PathSegment;

use super::drawing::Drawing;
use super::layers::{self, Evidence, Found, Guess, Take};
use super::{words, xml};
use crate::{Error, ErrorKind, Options, files};

const UNGROUPED: &str = "(no group)";
const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";
/// Arrowheads are not walls.
const NO_MARKERS: &str =
    "*{marker-start:none!important;marker-mid:none!important;marker-end:none!important}";
const SHOW_GROUPS: &str = "g[id]{display:inline!important}";

pub fn draw(text: &str, options: &Options, drawing: &mut Drawing) -> Result<(), Error> {
    let document = xml::parse(text)?;
    let by_id: HashMap<&str, Node> =
        document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    expanded_size(document.root_element(), &by_id, &mut HashMap::new(), 0)?;
    warn_of_unread(&document, drawing);
    // usvg drops hidden groups, so it is asked once what is shown and once for everything.
    let mut shown = HashSet::new();
    let can_hide = text.contains("display");
    if can_hide {
        note_ids(convert(&document, NO_MARKERS)?.root(), &mut shown);
    }
    let tree = convert(&document, &format!("{NO_MARKERS}{SHOW_GROUPS}"))?;
    let mut sorter =
        Sorter { by_id, shown: can_hide.then_some(shown), found: Vec::new(), paths: Vec::new() };
    sorter.sort(tree.root(), UNGROUPED, &[], true, drawing);
    let takes = layers::choose(&sorter.found, options, drawing)?;
    for (paths, take) in sorter.paths.iter().zip(takes) {
        for path in paths {
            if take == Take::All || (take == Take::Marked && path.is_visible()) {
                drawing.add_path(&outline(path))?;
            }
        }
    }
    Ok(())
}

fn convert(document: &Document, style: &str) -> Result<usvg::Tree, Error> {
    let options = usvg::Options { style_sheet: Some(style.to_owned()), ..usvg::Options::default() };
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    usvg::Tree::from_xmltree(document, &options, &usvg::Resolvers { image_href }).map_err(|error| {
        match error {
            usvg::Error::ElementsLimitReached => {
                ErrorKind::TooLarge.because("more than the limit of 1,000,000 SVG elements")
            }
            other => ErrorKind::Malformed.because(other),
        }
    })
}

/// About how many bytes an element would take with each `<use>` written out.
fn expanded_size(
    node: Node,
    by_id: &HashMap<&str, Node>,
    known: &mut HashMap<NodeId, usize>,
    depth: usize,
) -> Result<usize, Error> {
    if let Some(&size) = known.get(&node.id()) {
        return Ok(size);
    }
    if depth > xml::MAX_DEPTH {
        return Err(xml::fault(node, "<use> references loop, or are nested too deep"));
    }
    let link = node
        .attributes()
        .find(|attribute| node.tag_name().name() == "use" && attribute.name() == "href");
    let target = link.and_then(|link| by_id.get(link.value().trim().strip_prefix('#')?));
    let mut size = 8 + node.attributes().map(|attribute| attribute.value().len()).sum::<usize>();
    for inner in node.children().filter(Node::is_element).chain(target.copied()) {
        size += expanded_size(inner, by_id, known, depth + 1)?;
        if size > files::MAX_BYTES {
            let cause = format!("with each <use> written out, {}", files::too_large());
            return Err(Error { kind: ErrorKind::TooLarge, ..xml::fault(node, cause) });
        }
    }
    if node.has_attribute("id") {
        known.insert(node.id(), size);
    }
    Ok(size)
}

fn warn_of_unread(document: &Document, drawing: &mut Drawing) {
    for node in document.descendants() {
        match node.tag_name().name() {
            "text" => drawing.warn("Text is not read; convert it to paths to make it walls."),
            "image" => drawing.warn("Images are not read."),
            "clipPath" | "mask" => drawing
                .warn("Clip paths and masks are not applied: the whole of each shape is used."),
            _ => {}
        }
    }
}

fn note_ids(group: &usvg::Group, ids: &mut HashSet<String>) {
    ids.insert(group.id().to_owned());
    for child in group.children() {
        if let usvg::Node::Group(group) = child {
            note_ids(group, ids);
        }
    }
}

/// Sorts paths into layers: each goes to the innermost named group round it.
struct Sorter<'a> {
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    shown: Option<HashSet<String>>,
    found: Vec<Found>,
    paths: Vec<Vec<&'a usvg::Path>>,
}

impl<'a> Sorter<'a> {
    fn sort(
        &mut self,
        layer: &'a usvg::Group,
        name: &str,
        groups: &[String],
        is_shown: bool,
        drawing: &mut Drawing,
    ) {
        let own = (name != UNGROUPED).then(|| name.to_owned());
        let lineage: Vec<String> = groups.iter().cloned().chain(own).collect();
        let mut paths = Vec::new();
        let mut pending: Vec<_> = layer.children().iter().rev().collect();
        while let Some(node) = pending.pop() {
            let source = self.by_id.get(node.id()).copied();
            let label = source
                .and_then(|source| source.attribute((INKSCAPE, "label")))
                .unwrap_or(node.id());
            let is_marker = words::spawn_score(label) > 0;
            if is_marker && let Some(bounds) = node.abs_bounding_box() {
                let [left, top, right, bottom] =
                    [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()].map(f64::from);
                drawing.offer_spawn(label, DVec2::new(left + right, top + bottom) / 2.0);
            }
            match node {
                usvg::Node::Group(group)
                    if source.is_some_and(|source| source.tag_name().name() == "g") =>
                {
                    let is_shown = is_shown
                        && self.shown.as_ref().is_none_or(|shown| shown.contains(group.id()));
                    self.sort(group, label, &lineage, is_shown && !is_marker, drawing);
                }
                usvg::Node::Group(group) if !is_marker => {
                    pending.extend(group.children().iter().rev())
                }
                usvg::Node::Path(path) if !is_marker => paths.push(&**path),
                _ => {}
            }
        }
        let guess = if lineage.iter().any(|name| words::is_wall(name)) {
            Some(Guess::new(Evidence::Strong, Take::All, "by their names"))
        } else if !is_shown || lineage.iter().any(|name| words::is_passable(name)) {
            None
        } else if paths.iter().any(|path| path.is_visible()) {
            Some(Guess::new(Evidence::Fair, Take::Marked, "as they are visible"))
        } else {
            Some(Guess::new(Evidence::Weak, Take::All, "as nothing is visible"))
        };
        if !paths.is_empty() {
            self.found.push(Found { name: name.to_owned(), groups: groups.to_vec(), guess });
            self.paths.push(paths);
        }
    }
}

fn outline(path: &usvg::Path) -> BezPath {
    let point = |p: usvg::tiny_skia_path::Point| Point::new(p.x.into(), p.y.into());
    let mut outline = BezPath::new();
    for segment in path.data().segments() {
        match segment {
            PathSegment::MoveTo(to) => outline.move_to(point(to)),
            PathSegment::LineTo(to) => outline.line_to(point(to)),
            PathSegment::QuadTo(via, to) => outline.quad_to(point(via), point(to)),
            PathSegment::CubicTo(first, second, to) => {
                outline.curve_to(point(first), point(second), point(to))
            }
            PathSegment::Close => outline.close_path(),
        }
    }
    let t = path.abs_transform();
    Affine::new([t.sx, t.ky, t.kx, t.sy, t.tx, t.ty].map(f64::from)) * outline
}
