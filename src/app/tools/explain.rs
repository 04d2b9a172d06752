//! Keeps the library's explanation of the player's last move.

use bevy::prelude::*;
use collision::Tile;
use wallslide::WallslideSystems;
use wallslide::inspector::explain::{Explanation, LayerNames, explain_moves};

use crate::app::simulation::{Player, Respawn, Tick};

pub fn plugin(app: &mut App) {
    let water = (Tile::WATER.layer(), "the water".to_owned());
    app.insert_resource(LayerNames([water].into()))
        .add_systems(Tick, explain_moves.after(WallslideSystems::Slide).before(Respawn));
    let world = app.world_mut();
    if let Ok(player) = world.query_filtered::<Entity, With<Player>>().single(world) {
        world.entity_mut(player).insert(Explanation::default());
    }
}
