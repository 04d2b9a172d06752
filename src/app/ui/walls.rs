//! The editing tools, and exact numbers for what is selected.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use collision::Bounds;

use super::commands::command_button;
use super::widgets::{field, heading, point_fields};
use crate::app::document::undo;
use crate::app::editor::selection;
use crate::app::editor::{Editor, Tool};
use crate::app::input::bindings::Command;
use crate::app::numbers::tidy;
use crate::app::simulation::edited_level::Action;
use crate::app::simulation::entities::{self as stage, LevelEntities};
use crate::app::view::camera::View;

pub fn show(ui: &mut Ui, world: &mut World) {
    ui.separator();
    heading(ui, "Walls");
    let current = world.resource::<Editor>().tool;
    ui.horizontal_wrapped(|ui| {
        for tool in Tool::ALL {
            let command = Command::Use(tool);
            command_button(ui, world, command, command.key_and_name().1, Some(tool == current));
        }
    });
    ui.label(egui::RichText::new(current.hint()).small().weak());
    let snapping = &mut world.resource_mut::<Editor>().into_inner().snapping;
    ui.horizontal_wrapped(|ui| {
        ui.label("Snap to");
        ui.checkbox(&mut snapping.to_ends, "ends");
        ui.checkbox(&mut snapping.to_grid, "grid");
        ui.checkbox(&mut snapping.to_angles, "15°").on_hover_text("Or hold Shift");
    });
    if snapping.to_grid {
        ui.spacing_mut().slider_width = 130.0;
        let step = tidy(snapping.grid_step());
        ui.add(
            egui::Slider::new(&mut snapping.grid_power, -8..=12)
                .show_value(false)
                .text(format!("{step} units")),
        );
    }
    let step = world.resource::<View>().pixel;
    selected(ui, world, step);
    ui.collapsing("Name, start and goal", |ui| places(ui, world, step));
}

fn selected(ui: &mut Ui, world: &mut World, step: f64) {
    let walls: Vec<_> = selection::segments(world, &world.resource::<Editor>().selection).collect();
    let Some(bounds) = walls.iter().map(|(_, wall)| wall.bounds()).reduce(Bounds::union) else {
        return;
    };
    let mut corner = bounds.min;
    if let [(id, mut wall)] = walls[..] {
        ui.label(format!("Wall {id}, {} long", tidy(wall.length())));
        if point_fields(ui, "From", &mut wall.a, step) | point_fields(ui, "To", &mut wall.b, step) {
            undo::edit_during(world, "typing", Action::Walls(vec![(id, Some(wall))]));
        }
    } else if point_fields(ui, &format!("{} walls at", walls.len()), &mut corner, step) {
        let moved =
            selection::shifted(world, &world.resource::<Editor>().selection, corner - bounds.min);
        undo::edit_during(world, "typing", selection::setting(moved));
    }
    ui.horizontal(|ui| {
        command_button(ui, world, Command::Duplicate, "Duplicate", None);
        command_button(ui, world, Command::Delete, "Delete", None);
    });
}

fn places(ui: &mut Ui, world: &mut World, step: f64) {
    let mut level = stage::level(world).clone();
    if ui.add(egui::TextEdit::singleline(&mut level.name).hint_text("Name")).changed() {
        undo::edit_during(world, "name", Action::Name(level.name));
    }
    if point_fields(ui, "Start", &mut level.start, step) {
        undo::edit_during(world, "start", Action::Start(level.start));
    }
    if let Some(mut goal) = level.goal {
        point_fields(ui, "Goal", &mut goal.centre, step);
        let row = ui.horizontal(|ui| {
            ui.add(field(&mut goal.radius, step).prefix("radius "));
            ui.button("Remove").clicked()
        });
        let goal = Some(goal).filter(|_| !row.inner);
        if goal != level.goal {
            undo::edit_during(world, "goal", Action::Goal(goal));
        }
    }
    ui.weak(format!("{} walls", world.resource::<LevelEntities>().layout.wall_count()));
}
