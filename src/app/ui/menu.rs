//! The bar along the top.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::commands;
use super::commands::command_button;
use super::files::{self, PendingFileAction};
use super::lab::Lab;
use super::preferences::{Panels, RecentFiles};
use crate::app::document::built_in;
use crate::app::document::undo_stack::UndoStack;
use crate::app::document::{Document, Source};
use crate::app::input::bindings::Command;
use crate::app::simulation::entities as stage;

pub fn show(ui: &mut Ui, world: &mut World) {
    ui.add_space(2.0);
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding = egui::vec2(8.0, 3.0);
        ui.menu_button("File", |ui| file_menu(ui, world));
        ui.menu_button("Edit", |ui| {
            let stack = world.resource::<UndoStack>();
            for (command, is_enabled) in
                [(Command::Undo, stack.can_undo()), (Command::Redo, stack.can_redo())]
            {
                ui.add_enabled_ui(is_enabled, |ui| items(ui, world, &[command]));
            }
            items(ui, world, &[Command::SelectAll, Command::Duplicate, Command::Delete]);
        });
        ui.menu_button("View", |ui| {
            items(ui, world, &[Command::FitLevel, Command::Follow, Command::Restart])
        });
        ui.separator();
        level_picker(ui, world);
        ui.separator();
        let (panels, in_lab) = (*world.resource::<Panels>(), world.resource::<Lab>().is_open);
        command_button(ui, world, Command::Lab, "Intersection lab", Some(in_lab));
        ui.add_enabled_ui(!in_lab, |ui| {
            command_button(ui, world, Command::Explain, "Explain", Some(panels.explain));
            command_button(ui, world, Command::Timeline, "Timeline", Some(panels.timeline));
            command_button(ui, world, Command::Ghosts, "Ghosts", Some(panels.ghosts));
            command_button(ui, world, Command::Check, "Check", Some(panels.check));
        });
        command_button(ui, world, Command::Help, "Keys", Some(panels.help));
    });
    ui.add_space(1.0);
}

fn items(ui: &mut Ui, world: &mut World, commands: &[Command]) {
    for &command in commands {
        let (key, name) = command.key_and_name();
        if ui.add(egui::Button::new(name).shortcut_text(key)).clicked() {
            commands::run(world, command);
        }
    }
}

fn file_menu(ui: &mut Ui, world: &mut World) {
    items(ui, world, &[Command::New, Command::Open]);
    let recent = world.resource::<RecentFiles>().0.clone();
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        ui.menu_button("Open recent", |ui| {
            for file in recent {
                let name = file.file_name().unwrap_or_default().to_string_lossy();
                if ui.button(name).on_hover_text(file.to_string_lossy()).clicked() {
                    files::begin(world, PendingFileAction::Open(Source::File(file)));
                }
            }
        });
    });
    ui.separator();
    items(ui, world, &[Command::Save, Command::SaveAs, Command::SaveRecording]);
    ui.separator();
    items(ui, world, &[Command::Quit]);
}

fn level_picker(ui: &mut Ui, world: &mut World) {
    let document = world.resource::<Document>();
    let (title, source) = (document.title(stage::level(world)), document.source.clone());
    ui.label("Level");
    egui::ComboBox::from_id_salt("level").width(170.0).truncate().selected_text(title).show_ui(
        ui,
        |ui| {
            for name in built_in::names() {
                if ui.selectable_label(source == Source::BuiltIn(name), name).clicked() {
                    files::begin(world, PendingFileAction::Open(Source::BuiltIn(name)));
                }
            }
        },
    );
}
