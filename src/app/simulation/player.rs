//! The body that the keys steer.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use collision::{Course, DVec2, Layers, nearest_wall};
use level::Tuning;

use super::action::WallId;
use super::edited_level::EditedLevel;
use super::entities::IdentifiedWalls;
use super::race_clock::RaceClock;
use crate::sim::{
    Body, BodyQuery, IgnoreLayers, Intent, Motion, Position, Pushable, SlideReport, Solid, Touching,
};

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

/// What the numbers in the player's [`SlideReport`] stand for.
///
/// An edit may outdate those numbers, so they are looked up within the tick.
#[derive(Component, Clone, Default)]
pub struct TouchedWalls {
    walls: HashMap<usize, WallId>,
    /// Whether each body is pushable.
    bodies: HashMap<usize, bool>,
    /// A wall that the player is in, and is not stopped by.
    pub passing: Option<WallId>,
}

impl TouchedWalls {
    pub fn id(&self, number: usize) -> Option<WallId> {
        self.walls.get(&number).copied()
    }

    /// `None` unless the number is a body's.
    pub fn is_pushable(&self, number: usize) -> Option<bool> {
        self.bodies.get(&number).copied()
    }
}

pub fn name_touched_walls(
    walls: IdentifiedWalls,
    level: Res<EditedLevel>,
    bodies: BodyQuery,
    pushable: Query<(), With<Pushable>>,
    player: Single<(&SlideReport, &mut TouchedWalls)>,
) {
    let (report, mut touched) = player.into_inner();
    let pressed = report.contacts().iter().chain(report.holding()).chain(&report.pushes);
    let followed = report.path().iter().filter_map(|leg| match leg.course {
        Course::Along { wall } | Course::Round { wall, .. } => Some(wall),
        _ => None,
    });
    *touched = default();
    for number in pressed.map(|contact| contact.wall).chain(followed) {
        touched.walls.extend(walls.id(number).map(|id| (number, id)));
        touched.bodies.extend(bodies.entity(number).map(|body| (number, pushable.contains(body))));
    }
    if !level.extras.groups.is_empty()
        && let Ok(Some(inside)) =
            nearest_wall(&walls.query, report.position, 0.99 * level.tuning.radius)
    {
        touched.passing = walls.id(inside.wall);
    }
}

pub fn run_race_clock(level: Res<EditedLevel>, player: Single<(&SlideReport, &mut RaceClock)>) {
    let (report, mut clock) = player.into_inner();
    *clock = clock.after(report, level.goal);
}

pub(super) fn entity(world: &World) -> Entity {
    world.resource::<PlayerEntity>().0
}

fn entity_mut(world: &mut World) -> EntityWorldMut<'_> {
    world.entity_mut(entity(world))
}

/// One of the components that [`Player`] requires.
#[expect(clippy::expect_used, reason = "nothing removes the player's components")]
pub fn get<C: Component>(world: &World) -> &C {
    world.get(entity(world)).expect("the player has this component")
}

pub fn state(world: &World) -> PlayerState {
    PlayerState { position: get::<Position>(world).0, motion: *get(world), race_clock: *get(world) }
}

/// Also forgets the last move, which did not lead here.
pub fn set_state(world: &mut World, state: PlayerState) {
    let PlayerState { position, motion, race_clock } = state;
    let no_move = (SlideReport::default(), TouchedWalls::default(), Touching::default());
    entity_mut(world).insert((Position(position), motion, race_clock, no_move));
}

pub(super) fn set_intent(world: &mut World, intent: Intent) {
    entity_mut(world).insert(intent);
}

pub(super) fn set_tuning(world: &mut World, tuning: Tuning) {
    entity_mut(world).insert(Body(tuning));
}

/// A player with no other bodies is not solid, so that its moves are made whole, as they always were.
pub(super) fn set_build(world: &mut World, ignores: Layers, is_solid: bool) {
    let mut player = entity_mut(world);
    player.insert(IgnoreLayers(ignores));
    if is_solid {
        player.insert(Solid);
    } else {
        player.remove::<Solid>();
    }
}

pub(super) fn spoil_race(world: &mut World) {
    entity_mut(world).insert(RaceClock::Spoilt);
}
