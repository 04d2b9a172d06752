//! The panels: one egui system, in which each panel is a plain function.

mod canvas;
mod check;
mod commands;
mod crowd;
mod explanation;
mod files;
mod ghosts;
mod help;
mod import;
mod lab;
mod layers;
mod legend;
mod menu;
mod navigation;
mod notice;
mod overlay;
mod paint;
mod preferences;
mod status;
mod theme;
mod timeline;
mod tuning;
mod walls;
mod widgets;

use bevy::prelude::*;
use bevy_egui::egui::{self, Panel, Ui};
use bevy_egui::{
    EguiContext, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext,
};

pub use self::files::RecordTo;
use self::lab::Lab;
use self::preferences::Panels;
use self::widgets::{LEAST_WIDTH_FOR_PANELS, side_panel};
use crate::app::document::undo_stack::UndoStack;
use crate::app::editor::Editor;
use crate::app::input::Focus;
use crate::app::input::bindings::Pressed;
use crate::app::tools::ghosts::Ghosts;
use crate::app::tools::level_check::LevelCheck;
use crate::app::view::{Highlights, ViewSystems};

pub fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), preferences::plugin, files::plugin))
        .init_resource::<Lab>()
        .init_resource::<navigation::Drags>()
        .configure_sets(PostUpdate, ViewSystems.after(EguiPostUpdateSet::EndPass))
        .add_systems(EguiPrimaryContextPass, show);
}

fn show(world: &mut World, mut is_styled: Local<bool>) {
    let mut contexts = world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>();
    let Ok(context) = contexts.single_mut(world).map(|mut context| context.get_mut().clone())
    else {
        return;
    };
    if !std::mem::replace(&mut *is_styled, true) {
        theme::apply(&context);
    }
    let pressed = std::mem::take(&mut *world.resource_mut::<Pressed>());
    if pressed.has_shortcut {
        context.input_mut(restore_control);
    }
    pressed.commands.into_iter().for_each(|command| commands::run(world, command));
    let root = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    let ui = &mut Ui::new(context.clone(), "root".into(), root);
    Panel::top("menu").show(ui, |ui| menu::show(ui, world));
    if world.resource::<Lab>().is_open {
        lab::show(ui, world);
    } else {
        play(ui, world);
    }
    notice::show(ui, world);
    help::show(&context, world);
    files::show(&context, world);
    settle_focus(&context, world);
}

/// egui misses a Ctrl that goes down and up within one frame, and would type the shortcut's letter.
fn restore_control(input: &mut egui::InputState) {
    input.events.retain(|event| !matches!(event, egui::Event::Text(_)));
    for event in &mut input.events {
        if let egui::Event::Key { modifiers, .. } = event {
            modifiers.command = true;
        }
    }
}

fn play(ui: &mut Ui, world: &mut World) {
    let panels = *world.resource::<Panels>();
    world.resource_mut::<Ghosts>().are_wanted = panels.ghosts;
    world.resource_mut::<LevelCheck>().is_wanted = panels.check;
    *world.resource_mut::<Highlights>() =
        Highlights { walls: Vec::new(), shows_trail: panels.trail };
    Panel::bottom("status").show(ui, |ui| status::show(ui, world));
    if ui.available_width() > LEAST_WIDTH_FOR_PANELS {
        side_panel(ui, Panel::left("tuning").exact_size(250.0), |ui| {
            tuning::show(ui, world);
            walls::show(ui, world);
            import::show(ui, world);
            layers::show(ui, world);
            crowd::show(ui, world);
        });
    }
    if (panels.explain || panels.ghosts || panels.check)
        && ui.available_width() > LEAST_WIDTH_FOR_PANELS
    {
        side_panel(ui, Panel::right("why").exact_size(270.0), |ui| {
            let sections: [(bool, fn(&mut Ui, &mut World)); 3] = [
                (panels.ghosts, ghosts::show),
                (panels.check, check::show),
                (panels.explain, explanation::show),
            ];
            sections
                .into_iter()
                .filter(|(is_open, _)| *is_open)
                .for_each(|(_, show)| show(ui, world));
        });
    }
    if panels.timeline && ui.available_height() > 260.0 {
        Panel::bottom("timeline").resizable(false).show(ui, |ui| timeline::show(ui, world));
    }
    canvas::interact(ui, world);
    overlay::show(ui, world);
}

fn settle_focus(context: &egui::Context, world: &mut World) {
    let focus = if files::is_asking(world) {
        Focus::Dialog
    } else if context.text_edit_focused() {
        Focus::Text
    } else if world.resource::<Lab>().is_open {
        Focus::Lab
    } else {
        Focus::Player
    };
    // Otherwise the arrows and Space would also work whichever widget Tab last reached.
    if focus == Focus::Player
        && context.input(|input| {
            input.keys_down.iter().any(|key| *key != egui::Key::Tab && *key != egui::Key::Enter)
        })
    {
        context.memory_mut(|memory| {
            memory.focused().into_iter().for_each(|id| memory.surrender_focus(id))
        });
    }
    if focus != Focus::Text
        && !context.input(|input| input.pointer.any_down())
        && world.resource::<Editor>().gesture.is_none()
    {
        world.resource_mut::<UndoStack>().end_gesture();
    }
    world.insert_resource(focus);
}
