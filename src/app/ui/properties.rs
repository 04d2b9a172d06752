//! What kind of wall the selection is, and the numbers of a group or a body.

use std::mem::discriminant;

use bevy_egui::egui::{self, DragValue, Ui};
use collision::limits::{LAYER, RADIUS};
use collision::{Layers, Segment};
use level::{Group, LevelBody, Steering, Track, Tuning, WallMotion};

use super::body_shape;
use super::widgets::{card, command_button, number, point_fields};
use super::{door, tile_paint};
use crate::app::commands::Command;
use crate::app::document::{EditCommand, EditGroup};
use crate::app::editor::presets::{Preset, WATER_LAYER};
use crate::app::editor::selection::{self, Selection};
use crate::app::editor::{Editor, EditorCommand, Snapping, Tool, bodies};
use crate::app::input::bindings;
use crate::app::simulation::{Action, BodyId, EditedLevel, GroupId};

use crate::app::view::View;

const WIDTH: f32 = 230.0;

fn single(action: Action) -> Command {
    Command::Edit(EditCommand::Single(action))
}

fn typed(action: Action) -> Command {
    Command::Edit(EditCommand::Grouped(EditGroup::Properties, action))
}

/// Floats in the canvas's top right corner, while the tool has options or something is chosen.
pub fn show(
    ui: &Ui,
    view: View,
    level: &EditedLevel,
    editor: &Editor,
    snapping: &Snapping,
) -> Vec<Command> {
    let body = editor.body.filter(|id| level.bodies.contains_key(id));
    let has_walls = selection::lines(level, &editor.selection).next().is_some();
    if body.is_none() && !has_walls && !matches!(editor.tool, Tool::Door | Tool::Paint) {
        return Vec::new();
    }
    let step = view.pixel;
    // Below the headline.
    let corner = egui::pos2(view.canvas.max.x - 8.0, view.canvas.min.y + 48.0);
    card(ui, "properties", egui::Align2::RIGHT_TOP, corner, |ui| {
        ui.set_width(WIDTH);
        if editor.tool == Tool::Door {
            let options = door::show(ui, editor.door, editor.door.width_in(level, snapping), step);
            return options.map(EditorCommand::SetDoor).map(Command::Editor).into_iter().collect();
        }
        if editor.tool == Tool::Paint {
            let options = tile_paint::show(ui, editor.paint)
                .map(EditorCommand::SetPaint)
                .map(Command::Editor);
            let ignores = passing_switch(ui, level, WATER_LAYER, "The player passes through water");
            return options.into_iter().chain(ignores).collect();
        }
        if let Some(body) = body {
            return of_body(ui, level, body, step);
        }
        let mut asked = super::selection::show(ui, level, editor, step);
        ui.separator();
        asked.extend(of_walls(ui, level, &editor.selection, step));
        asked
    })
}

/// Dragging a length changes it by `step` for each pixel.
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
    ui.add(egui::TextEdit::singleline(&mut edited.name).hint_text("Name of the group"));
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
    }
    if edited != *group {
        asked.push(typed(Action::Regroup(Vec::new(), Some((id, edited)))));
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
    ui.horizontal(|ui| {
        ui.checkbox(&mut track.once, "Once");
        if !track.once {
            number(ui, "Rests for", &mut track.wait, Track::WAIT, 0.01, " s");
        }
    });
}

fn of_body(ui: &mut Ui, level: &EditedLevel, id: BodyId, step: f64) -> Vec<Command> {
    let Some(body) = level.bodies.get(&id) else { return Vec::new() };
    let mut edited = *body;
    point_fields(ui, "Body at", &mut edited.start, step);
    body_shape::show(ui, &mut edited.shape);
    if edited.shape.is_circle() {
        let mut radius = edited.shape.inner_radius();
        number(ui, "Radius", &mut radius, RADIUS, 0.2 * step, "");
        edited.shape = radius.into();
    }
    ui.checkbox(&mut edited.is_pushable, "Pushable");
    of_steering(ui, &mut edited, step);
    let in_use = level.groups.values().map(|group| group.properties.kind.layer);
    for layer in in_use
        .chain(level.grids().next().map(|_| WATER_LAYER))
        .fold(body.ignores, |layers, layer| if layer == 0 { layers } else { layers.with(layer) })
        .iter()
    {
        layer_switch(ui, &mut edited.ignores, layer, &format!("Passes through layer {layer}"));
    }
    let mut asked = Vec::new();
    if edited != *body {
        asked.push(typed(Action::Bodies(vec![(id, Some(edited))])));
    }
    ui.horizontal(|ui| {
        asked.extend(command_button(ui, bindings::DUPLICATE, "Duplicate"));
        asked.extend(command_button(ui, bindings::DELETE, "Delete"));
    });
    asked
}

fn of_steering(ui: &mut Ui, body: &mut LevelBody, step: f64) {
    let choices = bodies::steerings(body);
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

fn passing_switch(ui: &mut Ui, level: &EditedLevel, layer: u8, label: &str) -> Option<Command> {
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
