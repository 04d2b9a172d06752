//! The editing tools, the snapping, and the level's name, start and goal.

use bevy_egui::egui::{self, Button, Ui};

use super::widgets::{add_with_key, field, fixed_height, heading, hint, number, point_fields};
use crate::app::commands::Command;
use crate::app::document::{EditCommand, EditGroup};
use crate::app::editor::snapping::GRID_STEP;
use crate::app::editor::{Editor, EditorCommand, Snapping, Tool};
use crate::app::input::bindings;
use crate::app::numbers::counted;
use crate::app::simulation::{Action, EditedLevel};

/// Dragging a number changes it by `step` for each pixel.
pub fn show(
    ui: &mut Ui,
    level: &EditedLevel,
    editor: &Editor,
    snapping: &mut Snapping,
    step: f64,
) -> Vec<Command> {
    let mut asked = Vec::new();
    ui.separator();
    heading(ui, "Build");
    let mut tool_button = |ui: &mut Ui, tool| {
        let command = bindings::use_tool(tool);
        let (_, name) = bindings::key_and_name(&command);
        let button =
            Button::new(name).selected(tool == editor.tool).wrap_mode(egui::TextWrapMode::Extend);
        asked.extend(ui.vertical_centered_justified(|ui| add_with_key(ui, command, button)).inner);
    };
    for row in Tool::ROWS {
        ui.columns(row.len(), |columns| {
            for (ui, tool) in columns.iter_mut().zip(row) {
                tool_button(ui, tool);
            }
        });
    }
    let mut makes_solids = editor.makes_solids;
    ui.columns_const(|[left, right]| {
        tool_button(left, Tool::Paint);
        right
            .checkbox(&mut makes_solids, "Solid shapes")
            .on_hover_text("Rectangles, circles and closed chains are filled");
    });
    if makes_solids != editor.makes_solids {
        asked.push(Command::Editor(EditorCommand::SetSolid(makes_solids)));
    }
    fixed_height(ui, 28.0, |ui| hint(ui, editor.tool.hint()));
    snapping_switches(ui, snapping);
    ui.separator();
    ui.collapsing("Name, start and goal", |ui| asked.extend(places(ui, level, step)));
    asked
}

fn edit(group: EditGroup, action: Action) -> Command {
    Command::Edit(EditCommand::Grouped(group, action))
}

fn snapping_switches(ui: &mut Ui, snapping: &mut Snapping) {
    ui.horizontal(|ui| {
        ui.label("Snap to");
        ui.checkbox(&mut snapping.to_walls, "walls");
        ui.checkbox(&mut snapping.to_grid, "grid");
        ui.checkbox(&mut snapping.to_angles, "15°").on_hover_text("Or hold Shift");
    });
    let mut step = snapping.grid_step();
    number(ui, "Grid size", &mut step, GRID_STEP, 0.25, " units");
    snapping.set_grid_step(step);
}

fn places(ui: &mut Ui, level: &EditedLevel, step: f64) -> Vec<Command> {
    let mut asked = Vec::new();
    let mut name = level.name.clone();
    if ui.add(egui::TextEdit::singleline(&mut name).hint_text("Name")).changed() {
        asked.push(edit(EditGroup::Name, Action::Name(name)));
    }
    let mut start = level.start;
    point_fields(ui, "Start", &mut start, step);
    if start != level.start {
        asked.push(edit(EditGroup::Start, Action::Start(start)));
    }
    if let Some(mut goal) = level.goal {
        point_fields(ui, "Goal", &mut goal.centre, step);
        let mut is_removed = false;
        ui.horizontal(|ui| {
            ui.add(field(&mut goal.radius, step).prefix("radius "));
            is_removed = ui.button("Remove").clicked();
        });
        let goal = if is_removed { None } else { Some(goal) };
        if goal != level.goal {
            asked.push(edit(EditGroup::Goal, Action::Goal(goal)));
        }
    }
    ui.weak(format!(
        "{}, {}",
        counted(level.wall_count(), "wall"),
        counted(level.solids().count(), "solid")
    ));
    asked
}
