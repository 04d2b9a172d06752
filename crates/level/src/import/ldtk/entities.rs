//! An LDtk entity, as an object of the map.

use collision::{Bounds, DVec2};
use serde_json::Value;

use super::model::{Entity, Layer};
use crate::{MapObject, ObjectShape, Property};

/// `origin` is its layer's.
pub fn describe(entity: &Entity, layer: &Layer, origin: DVec2) -> MapObject {
    let corner = origin + entity.corner();
    let bounds = Bounds::spanning(corner, corner + entity.size());
    let fields = entity
        .fields
        .iter()
        .filter_map(|field| Some((field.name.clone(), property(&field.value, layer, origin)?)));
    MapObject {
        id: entity.iid.clone(),
        name: entity.name.clone(),
        class: entity.name.clone(),
        layer: layer.name.clone(),
        position: bounds.centre(),
        size: entity.size(),
        shape: ObjectShape::Rectangle,
        outline: bounds.corners().into(),
        properties: fields.collect(),
        ..MapObject::default()
    }
}

fn property(value: &Value, layer: &Layer, origin: DVec2) -> Option<Property> {
    if let Value::Array(items) = value {
        return Some(Property::List(
            items.iter().filter_map(|item| property(item, layer, origin)).collect(),
        ));
    }
    if let Some(cell) = value["cx"].as_f64().zip(value["cy"].as_f64()) {
        return Some(Property::Point(origin + (DVec2::from(cell) + 0.5) * layer.cell));
    }
    crate::import::properties::listed(value.get("entityIid").unwrap_or(value))
}
