//! What moving walls and hazards did in the last tick, and what follows for the player and its race.

use bevy::prelude::*;
use level::Steering;
use wallslide::{
    Crushed, Hazard, HazardHit, Motion, Position, SlideReport, SpawnedBody, Touching, WallBlocked,
};

use super::action::{GroupId, ObjectId};
use super::edited_level::EditedLevel;
use super::player::Player;
use super::race_clock::RaceClock;

#[derive(Resource, Default)]
pub struct TickEvents {
    /// The groups that are waiting for a body.
    pub waiting: Vec<GroupId>,
    /// Whether a crush of any body began.
    pub has_crush: bool,
    /// Whether a crusher or a hazard got the player.
    pub is_sent_back: bool,
}

pub fn note_events(
    mut events: ResMut<TickEvents>,
    mut blocked: MessageReader<WallBlocked>,
    mut crushed: MessageReader<Crushed>,
    mut hazards: MessageReader<HazardHit>,
    ids: Query<&ObjectId>,
    player: Single<Entity, With<Player>>,
) {
    *events = TickEvents { is_sent_back: hazards.read().count() > 0, ..default() };
    for blocked in blocked.read() {
        if let Ok(&ObjectId::Group(group)) = ids.get(blocked.wall) {
            events.waiting.push(group);
        }
    }
    for crushed in crushed.read() {
        events.has_crush = true;
        events.is_sent_back |= crushed.body == *player;
    }
}

pub fn run_race_clock(
    level: Res<EditedLevel>,
    events: Res<TickEvents>,
    player: Single<(&SlideReport, &mut RaceClock)>,
) {
    let (report, mut clock) = player.into_inner();
    // Otherwise a dash could reach the goal through a hazard.
    *clock = clock.after(report, level.goal.filter(|_| !events.is_sent_back));
}

/// Sends the player to the start when a crusher or a hazard has got it. The race clock runs on.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Respawn;

/// The enemies that chase it go home too, or they would wait at the start for ever.
pub fn respawn(
    events: Res<TickEvents>,
    level: Res<EditedLevel>,
    mut bodies: Query<
        (Option<&SpawnedBody>, &mut Position, &mut Motion, &mut Touching),
        Or<(With<Player>, With<Hazard>)>,
    >,
) {
    if !events.is_sent_back {
        return;
    }
    for (enemy, mut position, mut motion, mut touching) in &mut bodies {
        if enemy.is_none_or(|enemy| enemy.steering == Steering::Chase) {
            position.0 = enemy.map_or(level.start, |enemy| enemy.start);
            *motion = default();
            *touching = default();
        }
    }
}
