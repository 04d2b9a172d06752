//! The editing tools, and exact numbers for what is selected.

use bevy_egui::egui::{self, Ui};
use collision::Bounds;

use super::widgets::{command_button, command_toggle, field, heading, hint, point_fields};
use crate::app::commands::Command;
use crate::app::document::{EditCommand, EditGroup};
use crate::app::editor::selection::{self, Selection};
use crate::app::editor::{Editor, Snapping, Tool};
use crate::app::input::bindings;
use crate::app::numbers::tidy;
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
    heading(ui, "Walls");
    ui.horizontal_wrapped(|ui| {
        for tool in Tool::ALL {
            let command = bindings::use_tool(tool);
            let (_, name) = bindings::key_and_name(&command);
            asked.extend(command_toggle(ui, command, name, tool == editor.tool));
        }
    });
    hint(ui, editor.tool.hint());
    snapping_switches(ui, snapping);
    asked.extend(selected(ui, level, &editor.selection, step));

    ui.collapsing("Name, start and goal", |ui| asked.extend(places(ui, level, step)));
    asked
}

fn edit(group: EditGroup, action: Action) -> Command {
    Command::Edit(EditCommand::Grouped(group, action))
}

fn snapping_switches(ui: &mut Ui, snapping: &mut Snapping) {
    ui.horizontal_wrapped(|ui| {
        ui.label("Snap to");
        ui.checkbox(&mut snapping.to_ends, "ends");
        ui.checkbox(&mut snapping.to_grid, "grid");
        ui.checkbox(&mut snapping.to_angles, "15°").on_hover_text("Or hold Shift");
    });
    if snapping.to_grid {
        let label = format!("{} units", tidy(snapping.grid_step()));
        ui.spacing_mut().slider_width = 130.0;
        ui.add(egui::Slider::new(&mut snapping.grid_power, -8..=12).show_value(false).text(label));
    }
}

/// The ends of one wall, or the corner of several.
fn selected(ui: &mut Ui, level: &EditedLevel, ids: &Selection, step: f64) -> Vec<Command> {
    let mut asked = Vec::new();
    let walls: Vec<_> = selection::walls(level, ids).collect();
    let Some(bounds) = walls.iter().map(|(_, wall)| wall.bounds()).reduce(Bounds::union) else {
        return asked;
    };
    if let [(id, wall)] = walls[..] {
        let mut typed = wall;
        ui.label(format!("Wall {id}, {} long", tidy(wall.length())));
        point_fields(ui, "From", &mut typed.a, step);
        point_fields(ui, "To", &mut typed.b, step);
        if typed != wall {
            asked.push(edit(EditGroup::Coordinates, Action::set_walls([(id, typed)])));
        }
    } else {
        let mut corner = bounds.min;
        point_fields(ui, &format!("{} walls at", walls.len()), &mut corner, step);
        if corner != bounds.min {
            asked.push(edit(
                EditGroup::Coordinates,
                selection::moving(level, ids, corner - bounds.min),
            ));
        }
    }

    ui.horizontal(|ui| {
        asked.extend(command_button(ui, bindings::DUPLICATE, "Duplicate"));
        asked.extend(command_button(ui, bindings::DELETE, "Delete"));
    });
    asked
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
    ui.weak(format!("{} walls", level.wall_count()));
    asked
}
