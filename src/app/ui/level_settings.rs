//! Snapping, and the level's name, start and goal.

use bevy_egui::egui::{self, Ui};
use level::Level;
use wallslide::inspector::numbers::counted;

use super::widgets::{field, number, point_fields};
use crate::app::commands::Command;
use crate::app::document::{EditCommand, EditGroup};
use crate::app::editor::Snapping;
use crate::app::simulation::{Action, EditedLevel};

/// Dragging a number changes it by `step` for each pixel.
pub fn show(ui: &mut Ui, level: &EditedLevel, snapping: &mut Snapping, step: f64) -> Vec<Command> {
    let mut asked = Vec::new();
    ui.collapsing("Snapping", |ui| asked.extend(snapping_switches(ui, snapping)));
    ui.collapsing("Name, start and goal", |ui| asked.extend(places(ui, level, step)));
    asked
}

fn edit(group: EditGroup, action: Action) -> Command {
    Command::Edit(EditCommand::Grouped(group, action))
}

fn snapping_switches(ui: &mut Ui, snapping: &mut Snapping) -> Option<Command> {
    ui.horizontal(|ui| {
        ui.label("To");
        ui.checkbox(&mut snapping.to_walls, "walls");
        ui.checkbox(&mut snapping.to_grid, "grid");
        ui.checkbox(&mut snapping.to_angles, "15°").on_hover_text("Or hold Shift");
    });
    let mut step = snapping.grid_step();
    number(ui, "Grid size", &mut step, Level::GRID_STEP, 0.25, " units");
    (step != snapping.grid_step()).then(|| edit(EditGroup::Grid, Action::GridStep(Some(step))))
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
