//! The body that the keys steer.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use collision::{Course, DVec2};
use level::Tuning;

use super::action::WallId;
use super::edited_level::EditedLevel;
use super::race_clock::RaceClock;
use crate::sim::{Body, Intent, Motion, Position, SlideReport, WallQuery};

pub fn plugin(app: &mut App) {
    let player = app.world_mut().spawn(Player).id();
    app.insert_resource(PlayerEntity(player));
}

/// There is always exactly one.
#[derive(Component)]
#[require(Body, SlideReport, TouchedWalls, RaceClock)]
pub struct Player;

/// For the functions below, which would otherwise make a query on every tick.
#[derive(Resource)]
struct PlayerEntity(Entity);

/// All that the player carries between ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlayerState {
    pub position: DVec2,
    pub motion: Motion,
    pub race_clock: RaceClock,
}

impl PlayerState {
    /// At rest, and ready to race.
    pub fn at(position: DVec2) -> Self {
        Self { position, ..default() }
    }
}

/// The ids of the walls in the player's [`SlideReport`].
///
/// A report names walls by numbers that an edit may outdate, so the ids are looked up within the tick.
#[derive(Component, Default)]
pub struct TouchedWalls(HashMap<usize, WallId>);

impl TouchedWalls {
    pub fn id(&self, slot: usize) -> Option<WallId> {
        self.0.get(&slot).copied()
    }
}

pub fn name_touched_walls(
    walls: WallQuery,
    ids: Query<&WallId>,
    player: Single<(&SlideReport, &mut TouchedWalls)>,
) {
    let (report, mut touched) = player.into_inner();
    let pressed = report.contacts().iter().chain(report.holding()).map(|contact| contact.wall);
    let followed = report.path().iter().filter_map(|leg| match leg.course {
        Course::Along { wall } | Course::Round { wall, .. } => Some(wall),
        _ => None,
    });
    touched.0.clear();
    for slot in pressed.chain(followed) {
        if let Some(Ok(&id)) = walls.entity(slot).map(|wall| ids.get(wall)) {
            touched.0.insert(slot, id);
        }
    }
}

pub fn run_race_clock(level: Res<EditedLevel>, player: Single<(&SlideReport, &mut RaceClock)>) {
    let (report, mut clock) = player.into_inner();
    *clock = clock.after(report, level.goal);
}

fn entity_mut(world: &mut World) -> EntityWorldMut<'_> {
    let PlayerEntity(player) = *world.resource();
    world.entity_mut(player)
}

/// One of the components that [`Player`] requires.
#[expect(clippy::expect_used, reason = "nothing removes the player's components")]
pub fn get<C: Component>(world: &World) -> &C {
    let PlayerEntity(player) = *world.resource();
    world.get(player).expect("the player has this component")
}

pub fn state(world: &World) -> PlayerState {
    PlayerState { position: get::<Position>(world).0, motion: *get(world), race_clock: *get(world) }
}

/// Also forgets the last move, which did not lead here.
pub fn set_state(world: &mut World, state: PlayerState) {
    let PlayerState { position, motion, race_clock } = state;
    let no_move = (SlideReport::default(), TouchedWalls::default());
    entity_mut(world).insert((Position(position), motion, race_clock, no_move));
}

pub(super) fn set_intent(world: &mut World, intent: Intent) {
    entity_mut(world).insert(intent);
}

pub(super) fn set_tuning(world: &mut World, tuning: Tuning) {
    entity_mut(world).insert(Body(tuning));
}

pub(super) fn spoil_race(world: &mut World) {
    entity_mut(world).insert(RaceClock::Spoilt);
}
