//! The egui panels.
//!
//! Each panel is a plain function that takes what it shows and returns what was asked for, so it can
//! be tested with no window. A setting that affects no tick and no file is changed in place.
//! `layout` arranges them, and sends their answers on as commands.

mod canvas;
mod check;
mod clipboard;
mod courses;
mod crowd;
mod files;
mod finish;
mod ghosts;
mod help;
mod icons;
mod lab;
mod layout;
mod legend;
mod level_settings;
mod links;
mod map;
mod menu;
mod navigation;
mod notice;
mod overlay;
mod properties;
mod questions;
mod selection;
mod status;
mod tabs;
#[cfg(test)]
mod tests;
mod theme;
mod timeline;
mod tool_options;
mod toolbox;
mod touch;
mod wall_choice;
mod widgets;

use bevy::prelude::*;
use bevy_egui::egui::{FocusDirection, Key, Popup};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass};

use super::commands::CommandSystems;
use super::input::{Focus, WidgetUse};

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default())
        .configure_sets(PostUpdate, CommandSystems.after(EguiPostUpdateSet::EndPass))
        .init_resource::<overlay::Tried>()
        .add_observer(overlay::note_wall)
        .add_systems(Update, (overlay::note_steering, files::hear_window, clipboard::serve_editor))
        .add_systems(
            EguiPrimaryContextPass,
            (
                prepare,
                clipboard::restore_shortcuts,
                layout::show_panels,
                files::show_questions,
                note_widget_use,
            )
                .chain(),
        );
}

fn prepare(mut contexts: EguiContexts, focus: Res<Focus>, mut is_styled: Local<bool>) {
    let Ok(context) = contexts.ctx_mut() else { return };
    if !*is_styled {
        theme::apply(context);
        *is_styled = true;
    }
    // Tab then goes between the measures that are being typed.
    if *focus == Focus::Gesture {
        context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
}

fn note_widget_use(mut contexts: EguiContexts, focus: Res<Focus>, mut widgets: ResMut<WidgetUse>) {
    let Ok(context) = contexts.ctx_mut() else { return };
    widgets.is_typing = context.text_edit_focused();
    widgets.has_menu_open = Popup::is_any_open(context);
    widgets.is_pointer_down = context.input(|input| input.pointer.any_down());

    // Otherwise the arrows and Space would also work whichever widget Tab last reached.
    let is_game_key = |key: &Key| !matches!(key, Key::Tab | Key::Enter);
    if focus.steers()
        && !widgets.is_typing
        && context.input(|input| input.keys_down.iter().any(is_game_key))
        && let Some(widget) = context.memory(|memory| memory.focused())
    {
        context.memory_mut(|memory| memory.surrender_focus(widget));
    }
}
