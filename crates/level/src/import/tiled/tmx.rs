//! Tiled's XML form.

use roxmltree::Node;

use super::model::{
    Chunk, Data, Layer, Map, Object, Property, Template, Tile, TileGrid, Tileset, Vertex,
};
use crate::Error;
use crate::import::xml::{children, fault, number, text};

fn expect(node: Node, name: &str) -> Result<(), Error> {
    match node.tag_name().name() {
        found if found == name => Ok(()),
        found => Err(fault(node, format!("expected a Tiled <{name}>, but found <{found}>"))),
    }
}

fn or_zero<T: std::str::FromStr + Default>(node: Node, name: &str) -> Result<T, Error> {
    Ok(number(node, name)?.unwrap_or_default())
}

fn or_empty(node: Node, name: &str) -> String {
    text(node, name).unwrap_or_default()
}

/// For an attribute that no wall depends on: one that is no number counts as none, and is no error.
fn lenient<T: std::str::FromStr>(node: Node, name: &str) -> Option<T> {
    node.attribute(name)?.trim().parse().ok()
}

fn text_of_image(node: Node, name: &str) -> String {
    children(node, "image").next().map(|image| or_empty(image, name)).unwrap_or_default()
}

pub fn map(node: Node) -> Result<Map, Error> {
    expect(node, "map")?;
    Ok(Map {
        orientation: text(node, "orientation"),
        width: or_zero(node, "width")?,
        height: or_zero(node, "height")?,
        infinite: node.attribute("infinite") == Some("1"),
        tilewidth: or_zero(node, "tilewidth")?,
        tileheight: or_zero(node, "tileheight")?,
        tilesets: children(node, "tileset").map(tileset).collect::<Result<_, _>>()?,
        hexsidelength: or_zero(node, "hexsidelength")?,
        staggeraxis: or_empty(node, "staggeraxis"),
        staggerindex: or_empty(node, "staggerindex"),
        renderorder: or_empty(node, "renderorder"),
        layers: layers(node)?,
        backgroundcolor: or_empty(node, "backgroundcolor"),
    })
}

pub fn template(node: Node) -> Result<Template, Error> {
    expect(node, "template")?;
    Ok(Template {
        tileset: children(node, "tileset").next().map(tileset).transpose()?,
        object: object(
            children(node, "object").next().ok_or_else(|| fault(node, "it has no object"))?,
        )?,
    })
}

pub fn tileset(node: Node) -> Result<Tileset, Error> {
    expect(node, "tileset")?;
    let offset = |node| Ok::<_, Error>(Vertex { x: or_zero(node, "x")?, y: or_zero(node, "y")? });
    let grid = |node| {
        let orientation = or_empty(node, "orientation");
        Ok::<_, Error>(TileGrid {
            orientation,
            width: or_zero(node, "width")?,
            height: or_zero(node, "height")?,
        })
    };
    Ok(Tileset {
        grid: children(node, "grid").next().map(grid).transpose()?,
        firstgid: or_zero(node, "firstgid")?,
        name: or_empty(node, "name"),
        source: text(node, "source"),
        tilewidth: or_zero(node, "tilewidth")?,
        tileheight: or_zero(node, "tileheight")?,
        tileoffset: children(node, "tileoffset").next().map(offset).transpose()?,
        objectalignment: or_empty(node, "objectalignment"),
        tilerendersize: or_empty(node, "tilerendersize"),
        fillmode: or_empty(node, "fillmode"),
        tilecount: number(node, "tilecount")?,
        imagewidth: of_image(node, "width")?,
        imageheight: of_image(node, "height")?,
        image: text_of_image(node, "source"),
        transparentcolor: text_of_image(node, "trans"),
        margin: lenient(node, "margin").unwrap_or(0),
        spacing: lenient(node, "spacing").unwrap_or(0),
        tiles: children(node, "tile").map(tile).collect::<Result<_, _>>()?,
        ..Tileset::default()
    })
}

fn of_image(node: Node, name: &str) -> Result<Option<f64>, Error> {
    children(node, "image").next().map_or(Ok(None), |image| number(image, name))
}

fn tile(node: Node) -> Result<Tile, Error> {
    Ok(Tile {
        id: or_zero(node, "id")?,
        kind: text(node, "type"),
        class: text(node, "class"),
        properties: properties(node),
        imagewidth: of_image(node, "width")?,
        imageheight: of_image(node, "height")?,
        width: number(node, "width")?,
        height: number(node, "height")?,
        objectgroup: children(node, "objectgroup").next().map(layer).transpose()?,
        image: text_of_image(node, "source"),
        x: lenient(node, "x").unwrap_or(0),
        y: lenient(node, "y").unwrap_or(0),
        animation: children(node, "animation").next().map(|_| serde::de::IgnoredAny),
        stated: None,
    })
}

fn properties(node: Node) -> Vec<Property> {
    let list = children(node, "properties").flat_map(|list| children(list, "property"));
    let property = |node: Node| {
        let kind = or_empty(node, "type");
        // Text of several lines is the element's content.
        let text = node.attribute("value").or(node.text()).unwrap_or_default();
        let value = match kind.as_str() {
            "class" => {
                properties(node).into_iter().map(|member| (member.name, member.value)).collect()
            }
            "bool" | "int" | "float" => serde_json::from_str(text).unwrap_or_else(|_| text.into()),
            _ => text.into(),
        };
        Property { name: or_empty(node, "name"), kind, value }
    };
    list.map(property).collect()
}

fn layers(node: Node) -> Result<Vec<Layer>, Error> {
    let is_layer = |child: &Node| {
        ["layer", "objectgroup", "group", "imagelayer"].contains(&child.tag_name().name())
    };
    node.children().filter(is_layer).map(layer).collect()
}

fn layer(node: Node) -> Result<Layer, Error> {
    let mut layer = Layer {
        kind: node.tag_name().name().to_owned(),
        name: or_empty(node, "name"),
        class: or_empty(node, "class"),
        properties: properties(node),
        visible: node.attribute("visible").map(|visible| visible != "0"),
        offsetx: or_zero(node, "offsetx")?,
        offsety: or_zero(node, "offsety")?,
        layers: layers(node)?,
        objects: children(node, "object").map(object).collect::<Result<_, _>>()?,
        width: or_zero(node, "width")?,
        height: or_zero(node, "height")?,
        opacity: lenient(node, "opacity"),
        tintcolor: or_empty(node, "tintcolor"),
        draworder: or_empty(node, "draworder"),
        image: text_of_image(node, "source"),
        transparentcolor: text_of_image(node, "trans"),
        repeatx: node.attribute("repeatx") == Some("1"),
        repeaty: node.attribute("repeaty") == Some("1"),
        parallaxx: lenient(node, "parallaxx"),
        parallaxy: lenient(node, "parallaxy"),
        mode: or_empty(node, "mode"),
        ..Layer::default()
    };
    if let Some(holder) = children(node, "data").next() {
        layer.encoding = or_empty(holder, "encoding");
        layer.compression = or_empty(holder, "compression");
        let data = |node: Node| match layer.encoding.as_str() {
            "" => children(node, "tile")
                .map(|tile| or_zero(tile, "gid"))
                .collect::<Result<_, _>>()
                .map(Data::Ids),
            _ => Ok(Data::Text(
                node.children().filter(Node::is_text).filter_map(|part| part.text()).collect(),
            )),
        };
        for node in children(holder, "chunk") {
            layer.chunks.push(Chunk {
                x: or_zero(node, "x")?,
                y: or_zero(node, "y")?,
                width: or_zero(node, "width")?,
                height: or_zero(node, "height")?,
                data: data(node)?,
            });
        }
        let is_infinite = node.document().root_element().attribute("infinite") == Some("1");
        if layer.chunks.is_empty() && !is_infinite {
            layer.data = Some(data(holder)?);
        }
    }
    Ok(layer)
}

fn object(node: Node) -> Result<Object, Error> {
    let has = |name| children(node, name).next().is_some();
    let vertices = |name| children(node, name).next().map(vertices).transpose();
    Ok(Object {
        id: lenient(node, "id"),
        opacity: lenient(node, "opacity"),
        stated: None,
        name: text(node, "name"),
        kind: text(node, "type"),
        class: text(node, "class"),
        properties: properties(node),
        template: text(node, "template"),
        gid: number(node, "gid")?,
        x: or_zero(node, "x")?,
        y: or_zero(node, "y")?,
        width: number(node, "width")?,
        height: number(node, "height")?,
        rotation: number(node, "rotation")?,
        ellipse: has("ellipse"),
        capsule: has("capsule"),
        point: has("point"),
        text: has("text").then_some(serde::de::IgnoredAny),
        polygon: vertices("polygon")?,
        polyline: vertices("polyline")?,
        visible: node.attribute("visible").map(|visible| visible != "0"),
    })
}

fn vertices(node: Node) -> Result<Vec<Vertex>, Error> {
    let vertex = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Vertex { x: x.parse().ok()?, y: y.parse().ok()? })
    };
    let pairs = node.attribute("points").unwrap_or_default().split_whitespace();
    pairs
        .map(|pair| vertex(pair).ok_or_else(|| fault(node, format!("{pair:?} is not a point"))))
        .collect()
}
