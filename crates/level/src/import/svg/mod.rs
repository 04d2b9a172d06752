//! SVG: the outline of every shape and path, with named groups as layers.

mod css;
mod names;
mod outline;
#[cfg(feature = "art")]
pub mod picture;
mod prepare;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use collision::DVec2;
use kurbo::{Affine, BezPath, Point, Rect};
use roxmltree::{Document, Node};

use self::names::label;
use self::outline::{outline, transform};
use self::prepare::{Purpose, by_id, prepare, too_many_elements};
use super::drawing::{Drawing, GroupKey};
use super::layers::{self, Evidence, Found, Guess, Take, Taken};
use super::vector::vector;
use super::{words, xml};
use crate::export::{
    GROUP_PROPERTY, KEEP_ORIGIN, LAYER_PROPERTY, ONE_WAY_PROPERTY, SHAPE_PROPERTY, SOLID,
};
use crate::{Error, ErrorKind, Options};

const UNGROUPED: &str = "(no group)";
/// usvg would drop a shape whose filter is gone, and make a path of a background.
const PLAIN: &str = "*{filter:none!important;background-color:none!important}";
const SHOW_ALL: &str = "[id]{display:inline!important}";

pub fn draw(text: &str, options: &Options, drawing: &mut Drawing) -> Result<(), Error> {
    let text = prepare(text, Purpose::Walls, drawing)?;
    let document = xml::parse(&text)?;
    // usvg drops what is hidden, so it is asked once what is shown and once for everything.
    let mut shown = HashSet::new();
    let can_hide = text.contains("display");
    if can_hide {
        note_ids(convert(&document, PLAIN)?.root(), &mut shown);
    }
    let tree = convert(&document, &format!("{PLAIN}{SHOW_ALL}"))?;
    let mut sorter = Sorter {
        by_id: by_id(&document),
        shown: can_hide.then_some(shown),
        found: Vec::new(),
        shapes: Vec::new(),
    };
    let whole = Context {
        placement: origin(document.root_element()),
        is_shown: true,
        is_displayed: true,
        is_left_out: false,
    };
    sorter.sort(tree.root().children(), None, &Rc::default(), whole, drawing);

    let takes = layers::choose(&sorter.found, options, drawing)?;
    if layers::is_all_guessed(options) {
        warn_if_little_is_taken(&sorter, &takes, drawing);
    }
    for ((shapes, found), Taken { take, group }) in
        sorter.shapes.iter().zip(&sorter.found).zip(takes)
    {
        // A layer that is wholly left out is still used if it is asked for by its own name, or is all that there is.
        let is_asked_for = options.switches.get(&found.name) == Some(&true)
            || options
                .layers
                .iter()
                .chain(options.collision_layers.keys())
                .any(|name| name.to_lowercase() == found.name.to_lowercase())
            || found.guess.is_some();
        let takes_all = is_asked_for && shapes.iter().all(|shape| shape.context.is_left_out);
        for Shape { path, context } in shapes {
            let is_taken = take == Take::All || (take == Take::Marked && context.is_shown);
            if is_taken && (!context.is_left_out || (takes_all && take == Take::All)) {
                let source = sorter.by_id.get(path.id()).copied();
                draw_shape(
                    &(context.placement * outline(path, source)),
                    source,
                    group.clone(),
                    drawing,
                )?;
            }
        }
    }
    Ok(())
}

/// An export's shapes say which group they are in, and which are solid.
fn draw_shape(
    path: &BezPath,
    source: Option<Node>,
    group: Option<GroupKey>,
    drawing: &mut Drawing,
) -> Result<(), Error> {
    let stated = |name: &str| {
        source?
            .attributes()
            .find(|own| own.name().strip_prefix("data-") == Some(name))
            .map(|own| own.value())
    };
    let stated_group =
        stated(LAYER_PROPERTY).and_then(|layer| layer.parse().ok()).map(|layer| GroupKey {
            name: stated(GROUP_PROPERTY).unwrap_or_default().to_owned(),
            layer,
            is_one_way: stated(ONE_WAY_PROPERTY) == Some("true"),
        });
    drawing.draw_into(group.or(stated_group));
    if stated(SHAPE_PROPERTY) == Some(SOLID) {
        drawing.add_exact_solid(path, false)
    } else {
        drawing.add_path(path)
    }
}

/// A stray line in a group called "walls" would otherwise win over the whole plan, with nothing said.
fn warn_if_little_is_taken(sorter: &Sorter, takes: &[Taken], drawing: &mut Drawing) {
    const LITTLE: f64 = 0.25;
    let layers = || {
        sorter
            .found
            .iter()
            .zip(&sorter.shapes)
            .zip(takes)
            .filter(|((found, _), _)| found.guess.is_some())
    };
    let layers_that = |are_taken: bool| {
        layers()
            .filter(move |(_, taken)| (taken.take != Take::Nothing) == are_taken)
            .map(|(layer, _)| layer)
    };
    let [taken, others] = [true, false].map(|are_taken| {
        let shapes = layers_that(are_taken).flat_map(|(_, shapes)| shapes);
        let boxes = shapes.map(|shape| {
            shape.context.placement.transform_rect_bbox(rect(shape.path.data().bounds()))
        });
        boxes.reduce(|one, other| one.union(other)).map_or(0.0, |whole| whole.size().max_side())
    });
    if taken < LITTLE * others {
        let [taken, others] = [true, false]
            .map(|are_taken| words::listed(layers_that(are_taken).map(|(found, _)| &*found.name)));
        drawing.warn(format!(
            "The walls cover little of the drawing. Taken: {taken}. Not taken: {others}."
        ));
        drawing.report.is_doubtful = true;
    }
}

fn rect(own: usvg::Rect) -> Rect {
    let [left, top, right, bottom] =
        [own.left(), own.top(), own.right(), own.bottom()].map(f64::from);
    Rect::new(left, top, right, bottom)
}

/// A drawing that was written from a level has its view box round that level, and does not move it.
fn origin(root: Node) -> Affine {
    let view = root.attribute("viewBox").filter(|_| root.has_attribute(KEEP_ORIGIN));
    let view = view.and_then(|view| view.parse::<svgtypes::ViewBox>().ok());
    view.map_or(Affine::IDENTITY, |view| Affine::translate((view.x, view.y)))
}

fn convert(document: &Document, style: &str) -> Result<usvg::Tree, Error> {
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    // Not built by its fields, since it has more of them if any crate turns on usvg's text.
    let resolvers = &mut usvg::Resolvers::default();
    resolvers.image_href = image_href;
    convert_with(document, style, resolvers)
}

fn convert_with(
    document: &Document,
    style: &str,
    resolvers: &usvg::Resolvers,
) -> Result<usvg::Tree, Error> {
    let options = usvg::Options { style_sheet: Some(style.to_owned()), ..usvg::Options::default() };
    usvg::Tree::from_xmltree(document, &options, resolvers).map_err(|error| match error {
        usvg::Error::ElementsLimitReached => too_many_elements(),
        usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => too_many_elements(),
        other => ErrorKind::Malformed.because(other),
    })
}

fn note_ids(group: &usvg::Group, ids: &mut HashSet<String>) {
    for child in group.children() {
        ids.insert(child.id().to_owned());
        if let usvg::Node::Group(group) = child {
            note_ids(group, ids);
        }
    }
}

/// What a node takes from those round it.
#[derive(Clone, Copy)]
struct Context {
    /// Worked out here, since usvg's own applies a symbol's twice.
    placement: Affine,
    /// Whether it is displayed, and painted too.
    is_shown: bool,
    is_displayed: bool,
    /// Whether it is hidden, or named as a thing that is no wall, within the nearest group that is named as walls.
    is_left_out: bool,
}

struct Shape<'a> {
    path: &'a usvg::Path,
    context: Context,
}

/// Sorts shapes into layers. Each goes to the innermost named group round it, unless it is itself named as a wall.
struct Sorter<'a> {
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    shown: Option<HashSet<String>>,
    found: Vec<Found>,
    shapes: Vec<Vec<Shape<'a>>>,
}

impl<'a> Sorter<'a> {
    fn sort(
        &mut self,
        nodes: &'a [usvg::Node],
        name: Option<&str>,
        groups: &Rc<[Rc<str>]>,
        layer: Context,
        drawing: &mut Drawing,
    ) {
        let lineage: Rc<[Rc<str>]> = groups.iter().cloned().chain(name.map(Rc::from)).collect();
        let mut shapes = Vec::new();
        let mut pending: Vec<_> = nodes.iter().rev().map(|node| (node, layer)).collect();
        while let Some((node, outer)) = pending.pop() {
            let source = self.by_id.get(node.id()).copied();
            let label = &source.map(label).unwrap_or_default();
            let mut context = self.context_of(node, outer);
            let is_layer = source.is_some_and(|source| source.has_tag_name("g")) || name.is_none();
            if is_layer && words::is_wall(label) {
                context.is_left_out = false;
            } else if words::is_passable(label) {
                context.is_left_out = true;
            }
            let is_place = words::spawn_score(label) > 0 || words::is_goal(label);
            if is_place {
                offer(node, source, label, context.placement, drawing);
                context.is_shown = false;
                context.is_left_out = true;
            }
            match node {
                usvg::Node::Group(group)
                    if source.is_some_and(|source| source.tag_name().name() == "g") =>
                {
                    self.sort(group.children(), Some(label), &lineage, context, drawing);
                }
                _ if is_place => {}
                usvg::Node::Group(group) => {
                    pending.extend(group.children().iter().rev().map(|node| (node, context)))
                }
                usvg::Node::Path(path) if name.is_none() && words::is_wall(label) => {
                    self.add_layer(
                        label,
                        &lineage,
                        Some(evidence_of([label.as_str()])),
                        vec![Shape { path, context }],
                    );
                }
                usvg::Node::Path(path) => shapes.push(Shape { path, context }),
                _ => {}
            }
        }
        let guess = if lineage.iter().any(|name| words::is_wall(name)) {
            let has_walls = shapes.iter().any(|shape| !shape.context.is_left_out);
            has_walls.then(|| evidence_of(lineage.iter().map(|name| &**name)))
        } else if !layer.is_shown || lineage.iter().any(|name| words::is_passable(name)) {
            None
        } else if shapes.iter().any(|shape| shape.context.is_shown) {
            Some(Guess::new(Evidence::Fair, Take::Marked, "as they are visible"))
        } else {
            Some(Guess::new(Evidence::Weak, Take::All, "as nothing is visible"))
        };
        self.add_layer(name.unwrap_or(UNGROUPED), groups, guess, shapes);
    }

    fn add_layer(
        &mut self,
        name: &str,
        groups: &Rc<[Rc<str>]>,
        guess: Option<Guess>,
        shapes: Vec<Shape<'a>>,
    ) {
        if !shapes.is_empty() {
            self.found.push(Found { name: name.to_owned(), groups: groups.clone(), guess });
            self.shapes.push(shapes);
        }
    }

    fn context_of(&self, node: &usvg::Node, outer: Context) -> Context {
        let is_visible = !matches!(node, usvg::Node::Path(path) if !path.is_visible() && (path.fill().is_some() || path.stroke().is_some()));
        let is_displayed = outer.is_displayed
            && is_visible
            && (node.id().is_empty()
                || self.shown.as_ref().is_none_or(|shown| shown.contains(node.id())));
        let (placement, is_painted) = match node {
            usvg::Node::Group(group) => {
                (outer.placement * transform(group.transform()), group.opacity().get() > 0.0)
            }
            usvg::Node::Path(path) => {
                let mut opacities = path
                    .fill()
                    .map(usvg::Fill::opacity)
                    .into_iter()
                    .chain(path.stroke().map(usvg::Stroke::opacity));
                (outer.placement, path.is_visible() && opacities.any(|opacity| opacity.get() > 0.0))
            }
            _ => (outer.placement, false),
        };
        let is_left_out = outer.is_left_out || (outer.is_displayed && !is_displayed);
        Context {
            placement,
            is_shown: outer.is_shown && is_displayed && is_painted,
            is_displayed,
            is_left_out,
        }
    }
}

fn evidence_of<'a>(names: impl IntoIterator<Item = &'a str>) -> Guess {
    let evidence =
        if names.into_iter().any(words::is_collision) { Evidence::Stated } else { Evidence::Named };
    Guess::new(evidence, Take::All, "by their names")
}

fn offer(
    node: &usvg::Node,
    source: Option<Node>,
    label: &str,
    placement: Affine,
    drawing: &mut Drawing,
) {
    if let Some((centre, radius)) = source.and_then(exported_circle) {
        let radius = radius * placement.determinant().abs().sqrt();
        let size = DVec2::splat(2.0 * radius);
        drawing.things.offer(label, "", vector(placement * centre), size, Some(radius));
    } else if let Some(own) = node.bounding_box() {
        let bounds = placement.transform_rect_bbox(rect(own));
        let size = DVec2::new(bounds.width(), bounds.height());
        drawing.things.offer(label, "", vector(bounds.center()), size, None);
    }
}

/// The centre and the radius of a circle in an export, with all their digits. usvg keeps only `f32`s.
fn exported_circle(source: Node) -> Option<(Point, f64)> {
    let is_export = source.document().root_element().has_attribute(KEEP_ORIGIN);
    let number = |name| source.attribute(name).filter(|_| is_export)?.parse().ok();
    Some((Point::new(number("cx")?, number("cy")?), number("r")?))
}
