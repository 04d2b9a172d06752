//! Keeps a dash through frames that have no tick, in which a game may write over it.
//!
//! A dash is not kept through a pause, so that Space in a menu does not dash on resuming.

use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;

use crate::sim::body::Intent;

/// The bodies that have asked for a dash since the last tick.
#[derive(Resource)]
pub struct PendingDashes {
    bodies: EntityHashSet,
    /// Only then does a fixed step with no move, or a stopped clock, mean that the game is paused.
    ticks_in_fixed_update: bool,
}

impl PendingDashes {
    pub fn new(ticks_in_fixed_update: bool) -> Self {
        Self { bodies: default(), ticks_in_fixed_update }
    }

    fn drop_all(&mut self, intents: &mut Query<(Entity, &mut Intent)>) {
        for body in self.bodies.drain().filter(|_| self.ticks_in_fixed_update) {
            if let Ok((_, mut intent)) = intents.get_mut(body) {
                intent.dash = false;
            }
        }
    }
}

/// Runs just before a frame's ticks.
pub fn keep_dashes(
    clock: Option<Res<Time<Virtual>>>,
    mut pending: ResMut<PendingDashes>,
    mut intents: Query<(Entity, &mut Intent)>,
) {
    for &body in &pending.bodies {
        if let Ok((_, mut intent)) = intents.get_mut(body) {
            intent.dash = true;
        }
    }
    pending.bodies.extend(intents.iter().filter(|(_, intent)| intent.dash).map(|(body, _)| body));
    if clock.is_some_and(|clock| clock.effective_speed() == 0.0) {
        pending.drop_all(&mut intents);
    }
}

/// Runs once the dashes have been made.
pub fn forget_dashes(mut pending: ResMut<PendingDashes>) {
    pending.bodies.clear();
}

/// Runs after each fixed step. Any dash that is still pending was asked for while `Move` did not run.
pub fn drop_paused_dashes(
    mut pending: ResMut<PendingDashes>,
    mut intents: Query<(Entity, &mut Intent)>,
) {
    pending.drop_all(&mut intents);
}
