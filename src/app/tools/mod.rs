//! Things that watch the player and the level, and change neither.

pub mod crowd;
pub mod explain;
pub mod ghosts;
pub mod level_check;
pub mod race;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((crowd::plugin, ghosts::plugin, level_check::plugin, race::plugin));
}
