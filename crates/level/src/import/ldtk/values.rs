//! Which of an IntGrid layer's values are walls, by their names.

use super::model::{LayerDefinition, Value};
use crate::import::layers::{Evidence, Guess, Take};
use crate::import::words;

/// Before LDtk 1.0, every kind of layer had a value.
pub fn is_int_grid(layer: &LayerDefinition) -> bool {
    layer.kind.as_deref().is_none_or(|kind| kind == "IntGrid") && !layer.int_grid_values.is_empty()
}

/// An IntGrid layer is for a game's logic, so its names are never those of mere art.
pub fn guess(layer: &LayerDefinition) -> Option<Guess> {
    let names_obstacle = |value| names(layer, value).any(words::is_obstacle);
    if words::is_obstacle(&layer.identifier) || layer.int_grid_values.iter().any(names_obstacle) {
        Some(Guess::new(Evidence::Stated, Take::Marked, "by their names or their values' names"))
    } else if words::is_passable(&layer.identifier) {
        None
    } else {
        Some(Guess::new(Evidence::Fair, Take::Marked, "as they are IntGrid layers"))
    }
}

/// A value's own name, and its group's.
fn names<'a>(layer: &'a LayerDefinition, value: &'a Value) -> impl Iterator<Item = &'a str> {
    let group =
        layer.int_grid_values_groups.iter().find(|group| Some(group.uid) == value.group_uid);
    [value.name()].into_iter().chain(group.and_then(|group| group.identifier.as_deref()))
}

/// The values of a guessed layer that are not walls, such as a ladder, each with its number.
///
/// A layer that has every cell painted is seen from above: its land is floor, and its water is not.
pub fn open_values(layer: &LayerDefinition, is_all_painted: bool) -> Vec<(i64, &str)> {
    let any_value = |test: fn(&str) -> bool| {
        layer.int_grid_values.iter().any(|value| names(layer, value).any(test))
    };
    let names_walls = any_value(words::is_wall);
    let has_limits = any_value(words::is_water) || any_value(words::is_obstacle);
    let is_from_above = is_all_painted
        && has_limits
        && any_value(words::is_land)
        && !words::is_wall(&layer.identifier);
    let are_others_walls = words::is_wall(&layer.identifier) || !(names_walls || is_from_above);
    let is_open = |value: &Value| {
        let is = |test: fn(&str) -> bool| names(layer, value).any(test);
        if is(words::is_obstacle) || (is_from_above && is(words::is_water)) {
            return false;
        }
        let is_floor = (is_from_above && is(words::is_land))
            || (names_walls && value.name().eq_ignore_ascii_case("floor"));
        is_floor || is(words::is_passable) || !are_others_walls
    };
    let open = layer.values().filter(|(_, value)| is_open(value));
    open.map(|(number, value)| (number, value.name())).collect()
}
