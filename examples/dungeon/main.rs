//! A small action game. On each of five floors, bomb a way for the crate, push it onto the plate, and take the stairs.
//!
//! `cargo run --example dungeon`. Arrows move, Space dashes over pits, X slashes, Z shoots and C throws a bomb.
//! R starts the floor again, F5 saves, F9 loads and F3 opens the inspector.

mod cave;
mod fighting;
mod looks;
mod saving;
#[cfg(test)]
mod script;
mod things;

use bevy::prelude::*;
use wallslide::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins(DefaultPlugins.set(ImagePlugin::default_nearest()))
        .add_plugins((game, looks::plugin))
        .add_plugins(WallslideInspectorPlugin)
        .run()
}

/// All but the drawing, so that a script can play it with no window.
fn game(app: &mut App) {
    app.add_plugins((WallslidePlugin, cave::plugin, fighting::plugin, saving::plugin));
}
