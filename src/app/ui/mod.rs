//! The egui panels.
//!
//! Each panel is a plain function that takes what it shows and returns what was asked for, so it can
//! be tested with no window. A setting that affects no tick and no file is changed in place.
//! `layout` arranges them, and sends their answers on as commands.

mod canvas;
mod check;
mod crowd;
mod explanation;
mod files;
mod ghosts;
mod gizmo_switches;
mod help;

mod lab;
mod layout;
mod legend;
mod map;
mod menu;
mod navigation;
mod notice;
mod overlay;
mod paint;
mod properties;
mod questions;
mod status;
#[cfg(test)]
mod tests;
mod theme;
mod timeline;
mod tuning;
mod wall_choice;
mod walls;
mod widgets;

use bevy::prelude::*;
use bevy_egui::egui::{Event, InputState, Key};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass};

use super::commands::CommandSystems;
use super::input::{Focus, TypedShortcut, WidgetUse};

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default())
        .configure_sets(PostUpdate, CommandSystems.after(EguiPostUpdateSet::EndPass))
        .add_systems(Update, files::hear_window)
        .add_systems(
            EguiPrimaryContextPass,
            (prepare, layout::show_panels, files::show_questions, note_widget_use).chain(),
        );
}

fn prepare(mut contexts: EguiContexts, shortcut: Res<TypedShortcut>, mut is_styled: Local<bool>) {
    let Ok(context) = contexts.ctx_mut() else { return };
    if !*is_styled {
        theme::apply(context);
        *is_styled = true;
    }
    if shortcut.0 {
        context.input_mut(restore_control);
    }
}

/// egui misses a Ctrl that goes down and up within one frame, and would type the shortcut's letter.
fn restore_control(input: &mut InputState) {
    input.events.retain(|event| !matches!(event, Event::Text(_)));
    for event in &mut input.events {
        if let Event::Key { modifiers, .. } = event {
            modifiers.command = true;
        }
    }
}

fn note_widget_use(mut contexts: EguiContexts, focus: Res<Focus>, mut widgets: ResMut<WidgetUse>) {
    let Ok(context) = contexts.ctx_mut() else { return };
    widgets.is_typing = context.text_edit_focused();
    widgets.is_pointer_down = context.input(|input| input.pointer.any_down());

    // Otherwise the arrows and Space would also work whichever widget Tab last reached.
    let is_game_key = |key: &Key| !matches!(key, Key::Tab | Key::Enter);
    if *focus == Focus::Player
        && !widgets.is_typing
        && context.input(|input| input.keys_down.iter().any(is_game_key))
        && let Some(widget) = context.memory(|memory| memory.focused())
    {
        context.memory_mut(|memory| memory.surrender_focus(widget));
    }
}
