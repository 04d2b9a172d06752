//! The prototype. Each module imports only from those listed before it in [`PrototypePlugin`].

pub mod commands;
pub mod document;
mod editor;
mod input;
mod lab;
pub mod notices;
mod panels;
pub mod platform;
pub mod preferences;
pub mod sharing;
pub mod simulation;
#[cfg(test)]
mod testing;
pub mod timeline;
pub mod tools;
mod ui;
mod view;

use bevy::prelude::*;

/// The whole prototype, for an app that has a window.
pub struct PrototypePlugin;

impl Plugin for PrototypePlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            platform::plugin,    // files, clocks and workers, of a desktop or a browser
            notices::plugin,     // messages for the user
            panels::plugin,      // which panels are open
            simulation::plugin,  // the level, the player, and the tick: movement and the wall slide
            timeline::plugin,    // recording every tick, and rewinding
            document::plugin,    // undo, opening and saving
            tools::plugin,       // ghosts, races, the crowd, reach and the level check
            editor::plugin,      // drawing and selecting walls
            sharing::plugin,     // links to a level or a run
            view::plugin,        // the camera, the canvas and the verdict gizmos
            lab::plugin,         // the intersection lab
            preferences::plugin, // settings kept between runs
            commands::plugin,    // carrying out what keys and panels ask for
            input::plugin,       // keys and gamepads
            ui::plugin,          // the egui panels
        ));
    }
}
