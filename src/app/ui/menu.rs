//! The bar along the top.

use std::path::PathBuf;

use bevy_egui::egui::{self, Ui};

use super::widgets::{command_toggle, menu_item};
use crate::app::commands::Command;
use crate::app::document::{DialogPurpose, FileCommand, Source, UndoStack, built_in};
use crate::app::input::bindings;
use crate::app::panels::{Panel, Panels};

/// What the bar shows.
pub struct MenuBar<'a> {
    pub title: &'a str,
    pub source: &'a Source,
    pub recent_files: &'a [PathBuf],
    pub undo: &'a UndoStack,
    pub panels: Panels,
    pub is_in_lab: bool,
}

pub fn show(ui: &mut Ui, bar: &MenuBar) -> Vec<Command> {
    let mut asked = Vec::new();
    ui.add_space(2.0);
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding = egui::vec2(8.0, 3.0);
        ui.menu_button("File", |ui| asked.extend(file_menu(ui, bar.recent_files)));
        ui.menu_button("Edit", |ui| asked.extend(edit_menu(ui, bar.undo)));
        ui.menu_button("View", |ui| {
            asked.extend(items(ui, [bindings::FIT_LEVEL, bindings::CENTRE, bindings::RESTART]));
        });
        ui.separator();
        asked.extend(level_picker(ui, bar.title, bar.source).map(open));
        ui.separator();
        asked.extend(command_toggle(ui, bindings::LAB, "Intersection lab", bar.is_in_lab));
        ui.add_enabled_ui(!bar.is_in_lab, |ui| {
            for (panel, label, is_open) in [
                (Panel::Explain, "Explain", bar.panels.explain),
                (Panel::Timeline, "Timeline", bar.panels.timeline),
                (Panel::Ghosts, "Ghosts", bar.panels.ghosts),
                (Panel::Check, "Check", bar.panels.check),
            ] {
                asked.extend(command_toggle(ui, Command::Toggle(panel), label, is_open));
            }
        });
        asked.extend(command_toggle(ui, Command::Toggle(Panel::Help), "Keys", bar.panels.help));
    });
    ui.add_space(1.0);
    asked
}

fn open(source: Source) -> Command {
    Command::File(FileCommand::Open(source))
}

fn items(ui: &mut Ui, commands: impl IntoIterator<Item = Command>) -> Vec<Command> {
    commands.into_iter().filter_map(|command| menu_item(ui, command, true)).collect()
}

fn file_menu(ui: &mut Ui, recent_files: &[PathBuf]) -> Vec<Command> {
    let mut asked = items(ui, [bindings::NEW, bindings::OPEN]);
    ui.add_enabled_ui(!recent_files.is_empty(), |ui| {
        ui.menu_button("Open recent", |ui| {
            for file in recent_files {
                let name = file.file_name().unwrap_or_default().to_string_lossy();
                if ui.button(name).on_hover_text(file.to_string_lossy()).clicked() {
                    asked.push(open(Source::File(file.clone())));
                }
            }
        });
    });
    ui.separator();
    asked.extend(items(ui, [bindings::SAVE, bindings::SAVE_AS, bindings::SAVE_RECORDING]));
    for (name, ending) in [("Export as SVG…", ".svg"), ("Export for Tiled…", ".tmx")] {
        if ui.button(name).clicked() {
            asked.push(Command::File(FileCommand::Choose(DialogPurpose::Export(ending))));
        }
    }
    ui.separator();
    asked.extend(items(ui, [bindings::QUIT]));
    asked
}

fn edit_menu(ui: &mut Ui, undo: &UndoStack) -> Vec<Command> {
    let mut asked = Vec::new();
    asked.extend(menu_item(ui, bindings::UNDO, undo.can_undo()));
    asked.extend(menu_item(ui, bindings::REDO, undo.can_redo()));
    asked.extend(items(ui, [bindings::SELECT_ALL, bindings::DUPLICATE, bindings::DELETE]));
    asked
}

fn level_picker(ui: &mut Ui, title: &str, current: &Source) -> Option<Source> {
    let mut picked = None;
    ui.label("Level");
    let picker = egui::ComboBox::from_id_salt("level").width(170.0).truncate();
    picker.selected_text(title).show_ui(ui, |ui| {
        for name in built_in::names() {
            if ui.selectable_label(*current == Source::BuiltIn(name), name).clicked() {
                picked = Some(Source::BuiltIn(name));
            }
        }
    });
    picked
}
