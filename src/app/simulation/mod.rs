//! The level, the player and the one tick that moves it. Play, replay, `simulate` and ghosts all call
//! [`run_tick`]; they differ only in where the intent comes from.

mod action;
mod edited_level;
mod entities;
mod events;
mod extras;
pub mod player;
mod race_clock;
mod steering;
mod surroundings;

use std::sync::Arc;
use std::time::Duration;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

pub use self::action::{Action, BodyId, GroupId, WallId};
pub use self::edited_level::{EditedLevel, Fingerprint};
pub use self::entities::{
    IdentifiedWalls, LevelEntities, LevelReplaced, MovingGroup, apply, replace_level,
    restore_level, tick_length,
};
pub use self::events::{Respawn, TickEvents};
pub use self::player::{Player, PlayerState, TouchedWalls};
pub use self::race_clock::RaceClock;
pub use self::steering::Steered;
pub use self::surroundings::{BodyState, Surroundings};
use crate::sim::{self, Intent, WallslideSystems};

/// The schedule of one tick.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

pub fn plugin(app: &mut App) {
    app.init_resource::<Time>()
        .init_resource::<Time<Fixed>>()
        .init_resource::<Time<Simulated>>()
        .init_resource::<EditedLevel>()
        .init_resource::<TickEvents>()
        .init_resource::<steering::WanderClock>()
        .add_plugins((player::plugin, entities::plugin));
    sim::add_movement(app, Tick);
    sim::add_slide(app, Tick);
    app.add_systems(
        Tick,
        (
            steering::steer_bodies.after(WallslideSystems::Move).before(WallslideSystems::Slide),
            (
                player::name_touched_walls,
                player::run_race_clock,
                events::note_events,
                events::respawn.in_set(Respawn),
            )
                .chain()
                .after(WallslideSystems::Slide),
        ),
    );
    // The tick is one chain, so threads between its systems would be all cost.
    app.edit_schedule(Tick, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });
}

/// `Time<Simulated>` is the simulation clock. It counts the ticks' time from the level's start, stands
/// still while paused, and goes back on rewinding. Within a tick, `Time` is this clock.
#[derive(Clone, Copy, Default)]
pub struct Simulated;

/// Runs one tick, with this intent for the player.
pub fn run_tick(world: &mut World, intent: Intent) {
    let length = world.resource::<Time<Fixed>>().timestep();
    let mut clock = world.resource_mut::<Time<Simulated>>();
    clock.advance_by(length);
    let tick_time = clock.as_generic();
    let frame_time = std::mem::replace(&mut *world.resource_mut::<Time>(), tick_time);

    // Many ticks can be run in one frame, or with no frames at all, so old messages go here.
    sim::update_messages(world);
    player::set_intent(world, intent);
    world.run_schedule(Tick);
    *world.resource_mut::<Time>() = frame_time;
}

/// All that ticks change. With the level, it decides every later tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub player: PlayerState,
    pub surroundings: Arc<Surroundings>,
    /// The simulation clock.
    pub time: Duration,
}

impl Snapshot {
    pub fn take(world: &World) -> Self {
        Self {
            player: player::state(world),
            surroundings: Arc::new(Surroundings::take(world)),
            time: world.resource::<Time<Simulated>>().elapsed(),
        }
    }

    pub fn restore(&self, world: &mut World) {
        player::set_state(world, self.player);
        self.surroundings.restore(world);
        let mut clock = Time::<Simulated>::default();
        clock.advance_to(self.time);
        world.insert_resource(clock);
    }

    /// Goes to this state at the end of a tick, and keeps the reports of that tick.
    pub fn correct(&self, world: &mut World) {
        let events = std::mem::take(&mut *world.resource_mut::<TickEvents>());
        let reports = (
            player::get::<sim::SlideReport>(world).clone(),
            player::get::<TouchedWalls>(world).clone(),
        );
        self.restore(world);
        world.entity_mut(player::entity(world)).insert(reports);
        world.insert_resource(events);
    }

    pub fn seconds(&self) -> f64 {
        self.time.as_secs_f64()
    }
}
