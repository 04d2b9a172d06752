//! The options of the tool in hand, and how to use it.

use bevy_egui::egui::Ui;
use collision::Tile;
use collision::limits::Limit;

use super::properties::passing_switch;
use super::widgets::{hint, number};
use crate::app::commands::Command;
use crate::app::editor::presets::{Preset, WATER_LAYER};
use crate::app::editor::stroke::StrokeShape;
use crate::app::editor::things::EnemyKind;
use crate::app::editor::{DoorOptions, Editor, EditorCommand, Material, Snapping, Tool};
use crate::app::input::bindings;
use crate::app::simulation::EditedLevel;

const DOOR_WIDTH: Limit = Limit::new(1e-3, 1e7);

/// Dragging a length changes it by `step` for each pixel.
pub fn show(
    ui: &mut Ui,
    editor: &Editor,
    level: &EditedLevel,
    snapping: &Snapping,
    step: f64,
) -> Vec<Command> {
    let mut asked = Vec::new();
    match editor.tool {
        Tool::Door => {
            asked.extend(door(ui, editor.door, editor.door.width_in(level, snapping), step))
        }
        Tool::Enemy => {
            let kinds = [
                (EnemyKind::Chaser, "Chaser"),
                (EnemyKind::Wanderer, "Wanderer"),
                (EnemyKind::Turret, "Turret"),
            ];
            asked.extend(choice(ui, editor.enemy, kinds).map(EditorCommand::SetEnemy));
        }
        Tool::Goal | Tool::Start => {
            asked.extend(
                choice(ui, editor.tool, [(Tool::Goal, "The goal"), (Tool::Start, "The start")])
                    .map(EditorCommand::Use),
            );
        }
        tool if tool.is_form() => asked.extend(forms(ui, editor)),
        _ => {}
    }
    if editor.tool == Tool::Paint {
        asked.extend(paint(ui, editor));
    }
    let mut asked: Vec<_> = asked.into_iter().map(Command::Editor).collect();
    if editor.tool.is_form() && editor.material == Material::Water {
        asked.extend(passing_switch(ui, level, WATER_LAYER, "The player can swim"));
    }
    hint(ui, editor.tool.hint(editor.material));
    asked
}

/// A row of words, of which one is lit. Returns another that is clicked.
fn choice<T: PartialEq + Copy>(
    ui: &mut Ui,
    current: T,
    choices: impl IntoIterator<Item = (T, &'static str)>,
) -> Option<T> {
    let mut chosen = current;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        for (value, name) in choices {
            ui.selectable_value(&mut chosen, value, name);
        }
    });
    (chosen != current).then_some(chosen)
}

fn forms(ui: &mut Ui, editor: &Editor) -> Option<EditorCommand> {
    let name = |form| match form {
        Tool::Line if editor.material.is_filled() => "Polygon",
        Tool::Line => "Line",
        Tool::Rectangle => "Box",
        Tool::Circle => "Circle",
        Tool::Arc => "Arc",
        _ => "Tiles",
    };
    let forms = editor.material.forms().iter().map(|&form| (form, name(form)));
    let row = ui.horizontal(|ui| {
        let chosen = choice(ui, editor.tool, forms);
        let (key, does) = bindings::key_and_name(&bindings::NEXT_FORM);
        ui.weak(key).on_hover_text(does);
        chosen
    });
    row.inner.map(EditorCommand::Use)
}

fn paint(ui: &mut Ui, editor: &Editor) -> Option<EditorCommand> {
    let mut edited = editor.paint;
    ui.horizontal(|ui| {
        let shapes = [
            (StrokeShape::Brush, "Brush"),
            (StrokeShape::Rectangle, "Block"),
            (StrokeShape::Fill, "Fill"),
        ];
        edited.shape = choice(ui, edited.shape, shapes).unwrap_or(edited.shape);
        let mut digs = edited.tile == Tile::OPEN;
        if ui.checkbox(&mut digs, "Dig").changed() {
            edited.tile = if digs { Tile::OPEN } else { editor.material_tile() };
        }
    });
    (edited != editor.paint).then_some(EditorCommand::SetPaint(edited))
}

fn door(ui: &mut Ui, options: DoorOptions, shown_width: f64, step: f64) -> Option<EditorCommand> {
    let mut edited = options;
    let kinds = [
        ((None, false), "Gap"),
        ((Some(Preset::Swinging), false), "Swinging"),
        ((Some(Preset::Sliding), false), "Sliding"),
        ((None, true), "Split"),
    ];
    if let Some(kind) = choice(ui, (options.leaf, options.only_splits), kinds) {
        (edited.leaf, edited.only_splits) = kind;
    }
    let mut width = shown_width;
    if !options.only_splits {
        number(ui, "Width", &mut width, DOOR_WIDTH, step, " units");
    }
    if width != shown_width {
        edited.width = Some(width);
    }
    (edited != options).then_some(EditorCommand::SetDoor(edited))
}
