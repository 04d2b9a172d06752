//! What kind of wall the selection is, and the numbers of a group, a body or a zone.

use std::mem::discriminant;

use bevy_egui::egui::{self, DragValue, Ui};
use collision::limits::{LAYER, RADIUS};
use collision::{Layers, Segment};
use level::{Group, Gun, LevelBody, Steering, Track, Tuning, WallMotion, Zone, ZoneRule};
use wallslide::inspector::panels::body_shape;

use super::widgets::{command_button, hint, number, point_fields};
use crate::app::commands::Command;
use crate::app::document::{EditCommand, EditGroup};
use crate::app::editor::presets::{Preset, WATER_LAYER};
use crate::app::editor::selection::{self, Selection};
use crate::app::editor::{Editor, EditorCommand, Thing, links, things};
use crate::app::input::bindings;
use crate::app::simulation::{Action, BodyId, EditedLevel, GroupId, ZoneId};

fn single(action: Action) -> Command {
    Command::Edit(EditCommand::Single(action))
}

fn typed(action: Action) -> Command {
    Command::Edit(EditCommand::Grouped(EditGroup::Properties, action))
}

/// Dragging a length changes it by `step` for each pixel.
pub fn show(ui: &mut Ui, level: &EditedLevel, editor: &Editor, step: f64) -> Vec<Command> {
    if selection::bounds(level, &editor.selection).is_none() {
        return Vec::new();
    }
    ui.separator();
    let edit = match editor.selection.only_thing() {
        Some(Thing::Body(id)) => of_body(ui, level, id, step),
        Some(Thing::Zone(id)) => of_zone(ui, level, id, step),
        _ => {
            let has_walls = selection::lines(level, &editor.selection).next().is_some();
            let mut asked =
                if has_walls { of_walls(ui, level, &editor.selection, step) } else { Vec::new() };
            asked.extend(super::selection::show(ui, level, editor, step));
            return asked;
        }
    };
    let mut asked: Vec<_> = edit.map(typed).into_iter().collect();
    ui.horizontal(|ui| {
        asked.extend(command_button(ui, bindings::DUPLICATE, "Duplicate"));
        asked.extend(command_button(ui, bindings::DELETE, "Delete"));
    });
    asked
}

fn of_zone(ui: &mut Ui, level: &EditedLevel, id: ZoneId, step: f64) -> Option<Action> {
    let zone = level.zones.get(&id)?;
    let mut edited = zone.clone();
    if let ZoneRule::Plate { opens, latches } = &mut edited.rule {
        ui.strong(if opens.is_empty() {
            "A plate that opens nothing yet".to_owned()
        } else {
            format!("A plate that opens “{opens}”")
        });
        ui.checkbox(latches, "Stays down once it is stepped on");
    }
    point_fields(ui, "At", &mut edited.centre, step);
    ui.horizontal_wrapped(|ui| {
        number(ui, "Size", &mut edited.size.x, Zone::SIDE, step, "");
        number(ui, "by", &mut edited.size.y, Zone::SIDE, step, "");
    });
    (edited != *zone).then(|| Action::Zones(vec![(id, Some(edited))]))
}

fn of_walls(ui: &mut Ui, level: &EditedLevel, ids: &Selection, step: f64) -> Vec<Command> {
    let mut asked = Vec::new();
    let of_walls = selection::walls(level, ids).map(|(id, _)| level.groups.id_of(id));
    let mut groups = of_walls.chain(selection::solids(level, ids).map(|(key, _)| key.group()));
    let first = groups.next().flatten();
    let is_mixed = groups.any(|group| group != first);
    let shared =
        first.filter(|_| !is_mixed).and_then(|id| Some((id, &level.groups.get(&id)?.properties)));
    let current = (!is_mixed).then(|| Preset::of(shared.map(|(_, group)| group)));

    ui.horizontal_wrapped(|ui| {
        for preset in Preset::ALL {
            let (name, hint) = preset.name_and_hint();
            let is_current = current == Some(preset);
            // Making a door again would wipe its name and its numbers.
            if ui.selectable_label(is_current, name).on_hover_text(hint).clicked() && !is_current {
                asked.push(Command::Editor(EditorCommand::Convert(preset)));
            }
        }
    });
    if let Some((id, group)) = shared {
        asked.extend(of_group(ui, level, id, group, step));
        if group.kind.is_one_way && !ids.is_empty() && ui.button("Turn the arrows round").clicked()
        {
            let turned =
                selection::walls(level, ids).map(|(id, wall)| (id, Segment::new(wall.b, wall.a)));
            asked.push(single(Action::set_walls(turned)));
        }
    }
    asked
}

fn of_group(
    ui: &mut Ui,
    level: &EditedLevel,
    id: GroupId,
    group: &Group,
    step: f64,
) -> Vec<Command> {
    let mut asked = Vec::new();
    let mut edited = group.clone();
    ui.add(egui::TextEdit::singleline(&mut edited.name).hint_text("Name"));
    ui.horizontal_wrapped(|ui| {
        ui.add(
            DragValue::new(&mut edited.kind.layer)
                .range(LAYER.min..=LAYER.max)
                .speed(0.05)
                .prefix("layer "),
        );
        ui.checkbox(&mut edited.kind.is_one_way, "One-way");
        if edited.track.is_some() {
            ui.checkbox(&mut edited.crushes, "Crushes");
        }
    });
    if group.kind.layer != 0 {
        asked.extend(passing_switch(
            ui,
            level,
            group.kind.layer,
            "The player passes through this layer",
        ));
    }
    if let Some(track) = &mut edited.track {
        of_track(ui, track, step);
        if level.zones.values().any(|zone| zone.opens() == Some(&group.name)) {
            hint(ui, "A plate works it.");
        } else if track.seconds().is_some() {
            timer(ui, track);
        }
    }
    if edited != *group {
        asked.push(typed(links::changing_group(level, id, edited)));
    }
    asked
}

fn of_track(ui: &mut Ui, track: &mut Track, step: f64) {
    let seconds = match &mut track.motion {
        WallMotion::Shuttle { by, seconds } => {
            point_fields(ui, "Slides by", by, step);
            seconds
        }
        WallMotion::Swing { pivot, degrees, seconds } => {
            point_fields(ui, "Hinge", pivot, step);
            number(ui, "Swings by", degrees, WallMotion::DEGREES, 1.0, "°");
            seconds
        }
        WallMotion::Spin { pivot, degrees_per_second } => {
            point_fields(ui, "Axle", pivot, step);
            return number(ui, "Turns at", degrees_per_second, WallMotion::DEGREES, 1.0, "°/s");
        }
        _ => return,
    };
    number(ui, "Each way takes", seconds, WallMotion::SECONDS, 0.01, " s");
}

fn timer(ui: &mut Ui, track: &mut Track) {
    ui.horizontal(|ui| {
        ui.checkbox(&mut track.once, "Once");
        if !track.once {
            number(ui, "Rests for", &mut track.wait, Track::WAIT, 0.01, " s");
        }
    });
}

fn of_body(ui: &mut Ui, level: &EditedLevel, id: BodyId, step: f64) -> Option<Action> {
    let body = level.bodies.get(&id)?;
    let mut edited = *body;
    point_fields(ui, "At", &mut edited.start, step);
    body_shape::show(ui, &mut edited.shape);
    if edited.shape.is_circle() {
        let mut radius = edited.shape.inner_radius();
        number(ui, "Radius", &mut radius, RADIUS, 0.2 * step, "");
        edited.shape = radius.into();
    }
    let mut shoots = edited.gun.is_some();
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut edited.is_pushable, "Pushable");
        ui.checkbox(&mut edited.is_hazard, "Deadly");
        ui.checkbox(&mut shoots, "Shoots");
    });
    edited.gun = shoots.then(|| edited.gun.unwrap_or(things::usual_gun(level)));
    if let Some(gun) = &mut edited.gun {
        point_fields(ui, "Shots fly", &mut gun.velocity, step);
        number(ui, "Every", &mut gun.every, Gun::EVERY, 0.01, " s");
    }
    of_steering(ui, &mut edited, step);
    let in_use = level.groups.values().map(|group| group.properties.kind.layer);
    for layer in in_use
        .chain(level.grids().next().map(|_| WATER_LAYER))
        .fold(body.ignores, |layers, layer| if layer == 0 { layers } else { layers.with(layer) })
        .iter()
    {
        let label = if layer == WATER_LAYER {
            "Can swim".to_owned()
        } else {
            format!("Passes through layer {layer}")
        };
        layer_switch(ui, &mut edited.ignores, layer, &label);
    }
    (edited != *body).then(|| Action::Bodies(vec![(id, Some(edited))]))
}

fn of_steering(ui: &mut Ui, body: &mut LevelBody, step: f64) {
    let choices = things::steerings(body);
    let kind = discriminant(&body.steering);
    let current = choices.iter().find(|(_, steering)| discriminant(steering) == kind);
    egui::ComboBox::from_id_salt("steering")
        .selected_text(current.map_or("", |(name, _)| name))
        .show_ui(ui, |ui| {
            for (name, steering) in choices {
                let is_current = discriminant(&steering) == kind;
                if ui.selectable_label(is_current, name).clicked() && !is_current {
                    body.steering = steering;
                }
            }
        });
    match &mut body.steering {
        Steering::Still => return,
        Steering::Straight { velocity } => return point_fields(ui, "Velocity", velocity, step),
        Steering::GoTo { point } => point_fields(ui, "To", point, step),
        _ => {}
    }
    number(ui, "Speed", &mut body.speed, Tuning::SPEED, step, " units/s");
}

pub fn passing_switch(ui: &mut Ui, level: &EditedLevel, layer: u8, label: &str) -> Option<Command> {
    let mut ignores = level.ignores;
    layer_switch(ui, &mut ignores, layer, label);
    (ignores != level.ignores).then(|| single(Action::Ignores(ignores)))
}

fn layer_switch(ui: &mut Ui, layers: &mut Layers, layer: u8, label: &str) {
    let mut is_in = layers.contains(layer);
    if ui.checkbox(&mut is_in, label).changed() {
        *layers = if is_in { layers.with(layer) } else { layers.without(layer) };
    }
}
