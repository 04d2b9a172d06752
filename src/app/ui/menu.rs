//! The bar along the top.

use std::path::PathBuf;

use bevy_egui::egui::{self, RichText, Ui};
use wallslide::inspector::paint::colour;

use super::widgets::{add_with_key, menu_item};
use super::{courses, tabs};
use crate::app::commands::Command;
use crate::app::document::{DialogPurpose, FileCommand, Source, UndoStack};
use crate::app::input::bindings;
use crate::app::panels::Panels;
use crate::app::platform::IS_PAGE;
use crate::app::sharing::ShareCommand;
use crate::app::view::palette;

/// With less room than this, the tabs fold into a menu.
const TABS_WIDTH: f32 = 300.0;

const TILE_SIZES: [u8; 6] = [8, 16, 24, 32, 48, 64];

/// What the bar shows.
pub struct MenuBar<'a> {
    pub title: &'a str,
    pub source: &'a Source,
    pub recent_files: &'a [PathBuf],
    pub undo: &'a UndoStack,
    pub panels: Panels,
    pub course_bests: &'a [Option<usize>],
    pub has_map: bool,
    pub is_in_lab: bool,
}

pub fn show(ui: &mut Ui, bar: &MenuBar) -> Vec<Command> {
    let mut asked = Vec::new();
    ui.add_space(2.0);
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding = egui::vec2(7.0, 3.0);
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.menu_button("File", |ui| asked.extend(file_menu(ui, bar.recent_files)));
        ui.menu_button("Edit", |ui| asked.extend(edit_menu(ui, bar.undo)));
        ui.menu_button("View", |ui| asked.extend(view_menu(ui)));
        let courses = RichText::new("Courses").color(colour(palette::GOAL));
        ui.menu_button(courses, |ui| {
            asked.extend(courses::show(ui, bar.source, bar.course_bests).map(open))
        });
        asked.extend(named_items(ui, [("Share", Command::Share(ShareCommand::Ask))]));
        if bar.is_in_lab {
            return;
        }
        let mode = if bar.panels.is_playing { "Build  (B)" } else { "▶ Play  (B)" };
        asked.extend(add_with_key(ui, bindings::PLAY_VIEW, egui::Button::new(mode).selected(true)));
        // From the right, so that it is the title which gives way in a narrow window.
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if !bar.panels.is_playing && ui.available_width() >= TABS_WIDTH {
                asked.extend(tabs::show(ui, bar.panels, bar.has_map));
            } else if !bar.panels.is_playing {
                ui.menu_button("…", |ui| asked.extend(tabs::show(ui, bar.panels, bar.has_map)));
            }
            let title = egui::Label::new(RichText::new(bar.title).weak()).truncate();
            ui.centered_and_justified(|ui| ui.add(title));
        });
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

/// Rows for commands that have no key.
fn named_items<const N: usize>(ui: &mut Ui, rows: [(&str, Command); N]) -> Vec<Command> {
    let clicked = rows.into_iter().filter(|(name, _)| ui.button(*name).clicked());
    clicked.map(|(_, command)| command).collect()
}

fn file_menu(ui: &mut Ui, recent_files: &[PathBuf]) -> Vec<Command> {
    let mut asked = items(ui, [bindings::NEW]);
    ui.menu_button("New with tiles", |ui| {
        let clicked = TILE_SIZES
            .into_iter()
            .filter(|size| ui.button(format!("{size} units a tile")).clicked());
        asked.extend(clicked.map(Source::NewTiles).map(open));
    });
    asked.extend(items(ui, [bindings::OPEN]));
    if !IS_PAGE {
        ui.add_enabled_ui(!recent_files.is_empty(), |ui| {
            ui.menu_button("Open recent", |ui| asked.extend(recent_menu(ui, recent_files)));
        });
    }
    ui.separator();
    asked.extend(items(ui, [bindings::SAVE, bindings::SAVE_AS, bindings::SAVE_RECORDING]));
    let export = |ending| Command::File(FileCommand::Choose(DialogPurpose::Export(ending)));
    let exports = [("Export as SVG…", export(".svg")), ("Export for Tiled…", export(".tmx"))];
    asked.extend(named_items(ui, exports));
    if !IS_PAGE {
        ui.separator();
        asked.extend(items(ui, [bindings::QUIT]));
    }
    asked
}

fn recent_menu(ui: &mut Ui, files: &[PathBuf]) -> Option<Command> {
    let mut asked = None;
    for file in files {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        if ui.button(name).on_hover_text(file.to_string_lossy()).clicked() {
            asked = Some(open(Source::File(file.clone())));
        }
    }
    asked
}

fn edit_menu(ui: &mut Ui, undo: &UndoStack) -> Vec<Command> {
    let mut asked = Vec::new();
    asked.extend(menu_item(ui, bindings::UNDO, undo.can_undo()));
    asked.extend(menu_item(ui, bindings::REDO, undo.can_redo()));
    asked.extend(items(ui, [bindings::RUN_AGAIN]));
    ui.separator();
    asked.extend(items(
        ui,
        [
            bindings::CUT,
            bindings::COPY,
            bindings::PASTE,
            bindings::DUPLICATE,
            bindings::DELETE,
            bindings::SELECT_ALL,
        ],
    ));
    ui.separator();
    asked.extend(items(
        ui,
        [
            bindings::MIRROR_LEFT_RIGHT,
            bindings::MIRROR_UP_DOWN,
            bindings::TURN,
            bindings::REMOVE_OVERLAPS,
        ],
    ));
    asked
}

fn view_menu(ui: &mut Ui) -> Vec<Command> {
    let mut asked = items(
        ui,
        [
            bindings::FIT_LEVEL,
            bindings::CENTRE,
            bindings::ZOOM_IN,
            bindings::ZOOM_OUT,
            bindings::RESTART,
        ],
    );
    ui.separator();
    asked.extend(items(ui, [bindings::TIMELINE, bindings::LAB, bindings::HELP]));
    asked
}
