//! The objects of an imported map, for a game to spawn its own things from.

use std::collections::BTreeMap;

use collision::DVec2;

/// An object of a Tiled map or an entity of an LDtk level, in the level's coordinates.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MapObject {
    /// Tiled's number for it, or LDtk's `iid`. A property that refers to another object has this as its text.
    pub id: String,
    /// Its name, which may be empty. An LDtk entity's is its identifier.
    pub name: String,
    /// Its class, or its tile's. An LDtk entity's is its identifier.
    pub class: String,
    /// The name of the layer that it is in.
    pub layer: String,
    /// Its middle.
    pub position: DVec2,
    /// Its width and height, before it is turned.
    pub size: DVec2,
    /// How far it is turned, in radians anticlockwise.
    pub rotation: f64,
    /// What it was drawn as.
    pub shape: ObjectShape,
    /// The corners of that shape, with curves cut into straight pieces. A point has only its position.
    pub outline: Vec<DVec2>,
    /// Its properties or fields, with those that it takes from its template, its tile and its class.
    pub properties: BTreeMap<String, Property>,
    /// Whether walls were made from it.
    pub is_wall: bool,
}

/// What a [`MapObject`] was drawn as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ObjectShape {
    /// A place with no size.
    #[default]
    Point,
    /// A box, which a tile, a text and an LDtk entity also are.
    Rectangle,
    /// A circle or an oval.
    Ellipse,
    /// A box with round ends.
    Capsule,
    /// A closed ring of corners.
    Polygon,
    /// An open line of corners.
    Polyline,
}

/// The value of a [`MapObject`]'s property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// A yes or a no.
    Bool(bool),
    /// A number, whole or not.
    Number(f64),
    /// Words, a colour, a file's path, an enum's value, or another object's [`id`](MapObject::id).
    Text(String),
    /// An LDtk point: the middle of its cell, in the level's coordinates.
    Point(DVec2),
    /// An array.
    List(Vec<Property>),
    /// The members of a class.
    Members(BTreeMap<String, Property>),
}

impl MapObject {
    /// Whether it has a property of this name that is true.
    pub fn is(&self, name: &str) -> bool {
        self.properties.get(name) == Some(&Property::Bool(true))
    }

    /// The property of this name, if it is a number.
    pub fn number(&self, name: &str) -> Option<f64> {
        if let Property::Number(number) = self.properties.get(name)? { Some(*number) } else { None }
    }

    /// The property of this name, if it is text.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Property::Text(text) = self.properties.get(name)? { Some(text) } else { None }
    }

    /// Multiplies each coordinate of its points by one of these factors.
    pub(crate) fn scale(&mut self, factors: DVec2) {
        // Adding zero turns -0 into 0.
        for point in self.outline.iter_mut().chain([&mut self.position]) {
            *point = *point * factors + 0.0;
        }
        self.size *= factors.abs();
        self.rotation = self.rotation * factors.element_product().signum() + 0.0;
        for property in self.properties.values_mut() {
            property.scale(factors);
        }
    }
}

impl Property {
    fn scale(&mut self, factors: DVec2) {
        match self {
            Self::Point(point) => *point *= factors,
            Self::List(items) => items.iter_mut().for_each(|item| item.scale(factors)),
            Self::Bool(_) | Self::Number(_) | Self::Text(_) | Self::Members(_) => {}
        }
    }
}
