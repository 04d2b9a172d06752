//! Exact numbers for the selected walls, and buttons that reshape them.

use bevy_egui::egui::{self, Ui};
use collision::{Bounds, DVec2, Segment};
use wallslide::inspector::numbers::counted;

use super::widgets::{command_button, field, point_fields};
use crate::app::commands::Command;
use crate::app::editor::shapes::direction;
use crate::app::editor::{Editor, EditorCommand, Reshape, selection};
use crate::app::input::bindings;
use crate::app::simulation::EditedLevel;

/// Dragging a length changes it by `step` for each pixel.
pub fn show(ui: &mut Ui, level: &EditedLevel, editor: &Editor, step: f64) -> Vec<Command> {
    let walls: Vec<_> = selection::walls(level, &editor.selection).collect();
    let Some(bounds) = selection::bounds(level, &editor.selection) else { return Vec::new() };
    let solids = selection::solids(level, &editor.selection).count();
    let things = editor.selection.things.len();
    let typed = if let ([(id, wall)], 0, 0) = (&walls[..], solids, things) {
        ui.strong(format!("Wall {id}"));
        of_one(ui, *wall, step)
    } else {
        let counts = [(walls.len(), "wall"), (solids, "solid"), (things, "other thing")]
            .into_iter()
            .filter(|&(count, _)| count > 0);
        ui.strong(
            counts.map(|(count, thing)| counted(count, thing)).collect::<Vec<_>>().join(", "),
        );
        of_several(ui, bounds, step)
    };
    let mut asked: Vec<_> = typed.map(Command::Editor).into_iter().collect();
    let mut keeps_joints = !editor.is_loose;
    if ui.checkbox(&mut keeps_joints, "Joined walls follow").changed() {
        asked.push(Command::Editor(EditorCommand::SetLoose(!keeps_joints)));
    }
    for row in [
        [
            (bindings::MIRROR_LEFT_RIGHT, "Mirror x"),
            (bindings::MIRROR_UP_DOWN, "Mirror y"),
            (bindings::TURN, "Rotate"),
        ],
        [
            (bindings::DUPLICATE, "Duplicate"),
            (bindings::REMOVE_OVERLAPS, "Merge"),
            (bindings::DELETE, "Delete"),
        ],
    ] {
        ui.columns(row.len(), |columns| {
            for (ui, (command, label)) in columns.iter_mut().zip(row) {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                asked.extend(
                    ui.vertical_centered_justified(|ui| command_button(ui, command, label)).inner,
                );
            }
        });
    }
    asked
}

fn of_one(ui: &mut Ui, wall: Segment, step: f64) -> Option<EditorCommand> {
    let mut typed = wall;
    point_fields(ui, "From", &mut typed.a, step);
    point_fields(ui, "To", &mut typed.b, step);
    let measures = [wall.length(), (wall.b - wall.a).to_angle().to_degrees()];
    let [mut length, mut degrees] = measures;
    ui.horizontal_wrapped(|ui| {
        ui.label("Length");
        ui.add(field(&mut length, step));
        ui.label("at");
        ui.add(field(&mut degrees, 1.0).suffix("°"));
    });
    if [length, degrees] != measures && length != 0.0 && (length * degrees).is_finite() {
        typed.b = wall.a + direction(degrees) * length;
    }
    let mut ends = [(wall.a, typed.a), (wall.b, typed.b)].into_iter();
    ends.find(|(from, to)| from != to).map(|(from, to)| EditorCommand::MoveEnd { from, to })
}

fn of_several(ui: &mut Ui, bounds: Bounds, step: f64) -> Option<EditorCommand> {
    let mut corner = bounds.min;
    let mut size = bounds.size();
    point_fields(ui, "Corner", &mut corner, step);
    point_fields(ui, "Size", &mut size, step);
    // A side that has no length cannot be scaled, and none may be scaled away.
    let by = (size / bounds.size())
        .map(|factor| if factor.is_normal() && factor > 0.0 { factor } else { 1.0 });
    let reshape = if corner != bounds.min {
        Reshape::Move(corner - bounds.min)
    } else if by != DVec2::ONE {
        Reshape::Scale { by, anchor: bounds.min }
    } else {
        return None;
    };
    Some(EditorCommand::Adjust(reshape))
}
