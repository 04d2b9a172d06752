//! What moving walls did in the last tick, and what a crush does to the player.

use bevy::prelude::*;
use wallslide::{Crushed, Motion, Position, Touching, WallBlocked};

use super::action::{GroupId, ObjectId};
use super::edited_level::EditedLevel;
use super::player::Player;

#[derive(Resource, Default)]
pub struct TickEvents {
    /// The groups that are waiting for a body.
    pub waiting: Vec<GroupId>,
    /// One that is waiting for the player, and how much further it would have gone.
    pub waiting_for_player: Option<(GroupId, f64)>,
    /// Whether a crush of any body began.
    pub has_crush: bool,
    pub crushed_player: Option<GroupId>,
}

pub fn note_events(
    mut events: ResMut<TickEvents>,
    mut blocked: MessageReader<WallBlocked>,
    mut crushed: MessageReader<Crushed>,
    ids: Query<&ObjectId>,
    player: Single<Entity, With<Player>>,
) {
    let group_of = |walls| match ids.get(walls) {
        Ok(&ObjectId::Group(id)) => Some(id),
        _ => None,
    };
    *events = default();
    for blocked in blocked.read() {
        let Some(group) = group_of(blocked.wall) else { continue };
        events.waiting.push(group);
        if blocked.body == *player {
            events.waiting_for_player = Some((group, blocked.shortfall));
        }
    }
    for crushed in crushed.read() {
        events.has_crush = true;
        if crushed.body == *player {
            events.crushed_player = group_of(crushed.wall);
        }
    }
}

/// Sends a crushed player to the start. The race clock runs on.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Respawn;

pub fn respawn(
    events: Res<TickEvents>,
    level: Res<EditedLevel>,
    player: Single<(&mut Position, &mut Motion, &mut Touching), With<Player>>,
) {
    if events.crushed_player.is_some() {
        let (mut position, mut motion, mut touching) = player.into_inner();
        position.0 = level.start;
        *motion = default();
        *touching = default();
    }
}
