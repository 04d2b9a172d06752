//! Warnings of what a map has that may block, or may not, and was guessed at.

use super::Choice;
use super::objects::Role;
use crate::Options;
use crate::import::drawing::Drawing;
use crate::import::layers::{self, Take};
use crate::import::{properties, words};

pub fn warn(choice: &Choice, options: &Options, drawing: &mut Drawing) {
    let Choice { map, sheet, .. } = choice;
    let tiles: Vec<_> = sheet.used.iter().map(|&id| map.tilesets.tile(id)).collect();
    // On a line, and on a layer, a property that says one-way is understood.
    let of_objects = sheet.objects.iter().flat_map(|(object, _)| {
        object
            .properties
            .iter()
            .filter(|own| object.polyline.is_none() || !words::is_one_way(&own.name))
    });
    let of_layer = sheet.properties.iter().filter(|own| !words::is_one_way(&own.name));
    for property in
        of_layer.chain(of_objects).chain(tiles.iter().flat_map(|tile| tile.properties()))
    {
        drawing.doubt_property(properties::doubtful(
            &property.name,
            &property.value,
            &options.properties,
        ));
    }
    if layers::is_all_guessed(options) {
        warn_of_props(choice, drawing);
        warn_of_pickups(choice, drawing);
    }
}

/// Trees and furniture are often tile objects, which a game gives colliders in its own code.
fn warn_of_props(choice: &Choice, drawing: &mut Drawing) {
    let sheet = choice.sheet;
    let is_prop = |(object, tile, role): &(&super::Object, Option<&super::Placed>, Role)| {
        let labels = object.labels();
        let says_what_it_is = labels.stated.is_some()
            || words::is_passable(labels.class)
            || super::sheet::is_place(object);
        tile.is_some() && *role == Role::Thing && !says_what_it_is
    };
    let count = choice.objects().filter(is_prop).count();
    let is_left_out = choice.take == Take::Nothing
        && !sheet.context.is_hidden
        && !words::is_passable(&sheet.name);
    if is_left_out && count > 0 {
        let name = &sheet.name;
        drawing.warn(format!(
            "The tile objects of {name:?} ({count}) do not block. Choose that layer if they should."
        ));
    }
}

/// A coin or a key may have a shape only so that it can be picked up.
fn warn_of_pickups(choice: &Choice, drawing: &mut Drawing) {
    let walls = choice
        .objects()
        .filter(|&(object, _, role)| role != Role::Thing && object.labels().is_solid().is_none());
    let mut own_properties = walls.filter_map(|(object, tile, _)| {
        let of_tile = tile?.properties();
        object.properties.iter().find(|own| of_tile.iter().all(|shared| shared.name != own.name))
    });
    if choice.take == Take::Marked
        && let Some(property) = own_properties.next()
    {
        drawing.warn(format!(
            "Objects of {:?} block since their tiles have shapes, but may only be things to touch: one has the property {:?}.",
            choice.sheet.name, property.name
        ));
    }
}
