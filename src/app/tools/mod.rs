//! Things that watch the player and the level, or work the stick. None edits the level by itself.

pub mod answers;
pub mod crowd;
mod explain;
pub mod floor;
pub mod ghosts;
pub mod level_check;
pub mod map_art;
pub mod race;
#[cfg(test)]
mod tests;
pub mod walk;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        crowd::plugin,
        explain::plugin,
        floor::plugin,
        ghosts::plugin,
        level_check::plugin,
        map_art::plugin,
        race::plugin,
        walk::plugin,
    ));
}
