//! What a property says about blocking.

use serde_json::Value;

use super::words;
use crate::Property;

/// Whether a property says that its owner is solid, or that it is not. `named` are the user's own, as in
/// [`Options::properties`](crate::Options::properties). A property of a class has its members as its value.
pub fn says_solid(name: &str, value: &Value, named: &[String]) -> Option<bool> {
    if let Value::Object(members) = value {
        return members.iter().find_map(|(name, value)| says_solid(name, value, named));
    }
    if named.iter().any(|named| is_named(name, value, named)) {
        return Some(true);
    }
    // A number in such as "collisionGroup" is not a yes or a no.
    let is_yes = match text(value).to_lowercase().as_str() {
        "true" | "yes" => true,
        "false" | "no" => false,
        digit @ ("1" | "0") if words::is_plain_switch(name) => digit == "1",
        _ => return None,
    };
    if words::is_wall(name) {
        Some(is_yes)
    } else if words::is_opposite_of_wall(name) {
        Some(!is_yes)
    } else {
        // That a thing is no sensor does not make it a wall.
        (is_yes && words::is_sensor(name)).then_some(false)
    }
}

/// Whether this is the property that the user means by `NAME` or `NAME=VALUE`.
pub fn is_named(name: &str, value: &Value, named: &str) -> bool {
    let is_same = |one: &str, other: &str| one.trim().to_lowercase() == other.trim().to_lowercase();
    match named.split_once('=') {
        Some((wanted, wanted_value)) => {
            is_same(name, wanted) && is_same(&text(value), wanted_value)
        }
        None => is_same(name, named) && is_set(value),
    }
}

/// `NAME=VALUE`, if the property looks as if it is about blocking and is not wholly understood.
pub fn doubtful(name: &str, value: &Value, named: &[String]) -> Option<String> {
    if let Value::Object(members) = value {
        return members.iter().find_map(|(name, value)| doubtful(name, value, named));
    }
    let is_understood = says_solid(name, value, &[]).is_some() && !words::has_direction(name);
    let is_named = |named: &String| {
        named.split('=').next().is_some_and(|own| own.trim().eq_ignore_ascii_case(name))
    };
    let is_doubtful = words::is_about_blocking(name)
        && is_set(value)
        && !is_understood
        && !named.iter().any(is_named);
    is_doubtful.then(|| format!("{name:.60}={:.60}", text(value)))
}

pub fn is_set(value: &Value) -> bool {
    !["", "0", "0.0", "false", "no", "none", "null"]
        .contains(&text(value).trim().to_lowercase().as_str())
}

pub fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// A value as a [`MapObject`](crate::MapObject) lists it. One that is not set is left out.
pub fn listed(value: &Value) -> Option<Property> {
    Some(match value {
        Value::Null => return None,
        Value::Bool(is_true) => Property::Bool(*is_true),
        Value::Number(number) => Property::Number(number.as_f64()?),
        Value::String(text) => Property::Text(text.clone()),
        Value::Array(items) => Property::List(items.iter().filter_map(listed).collect()),
        Value::Object(members) => Property::Members(
            members
                .iter()
                .filter_map(|(name, value)| Some((name.clone(), listed(value)?)))
                .collect(),
        ),
    })
}
