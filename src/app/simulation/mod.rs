//! The level, the player and the one tick that moves it. Play, replay, `simulate` and ghosts all call
//! [`run_tick`]; they differ only in where the intent comes from.

mod action;
mod edited_level;
mod editing;
mod entities;
mod events;
mod ground;
mod groups;
pub mod player;
mod race_clock;
mod shared;
mod state;
mod touched;

use bevy::ecs::message::message_update_system;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use wallslide::{Intent, Projectile, WallslidePlugin, WallslideSystems};

pub use self::action::{Action, BodyId, GridId, GroupId, ObjectId, SolidId, WallId, ZoneId};
pub use self::edited_level::{EditedLevel, Fingerprint};
pub use self::editing::{
    LevelReplaced, apply, differing, replace_level, restore_level, tick_length,
};
pub use self::entities::{IdentifiedWalls, LevelEntities};
pub use self::events::{Respawn, TickEvents};
pub use self::player::Player;
pub use self::race_clock::RaceClock;
pub use self::state::{GameState, Simulated};
#[cfg(not(target_family = "wasm"))]
pub use self::touched::{Met, TouchedWalls};

/// The schedule of one tick.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

/// Whether the other bodies wait for the player's first move. They do in play, but not in `simulate` or in old recordings.
#[derive(Resource, Clone, Copy, Default)]
pub struct BodiesWait(pub bool);

pub fn plugin(app: &mut App) {
    app.init_resource::<Time>()
        .init_resource::<Time<Fixed>>()
        .init_resource::<Time<Simulated>>()
        .init_resource::<EditedLevel>()
        .init_resource::<LevelEntities>()
        .init_resource::<TickEvents>()
        .init_resource::<BodiesWait>()
        .register_required_components_with::<Projectile, ObjectId>(|| ObjectId::Shot)
        .configure_sets(Tick, WallslideSystems::Move.run_if(has_begun))
        .add_plugins((WallslidePlugin::in_schedule(Tick), player::plugin));
    app.add_systems(
        Tick,
        (
            touched::name_touched_walls,
            events::note_events,
            events::run_race_clock,
            events::respawn.in_set(Respawn),
        )
            .chain()
            .after(WallslideSystems::Slide),
    );
    // The tick is one chain, so threads between its systems would be all cost.
    app.edit_schedule(Tick, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });
}

fn has_begun(wait: Res<BodiesWait>, player: Single<(&Intent, &RaceClock)>) -> bool {
    let (&intent, &clock) = *player;
    !wait.0 || clock != RaceClock::Ready || intent != Intent::default()
}

/// An app that runs ticks and never a frame.
pub fn headless_app() -> App {
    let mut app = App::new();
    // A frame would drop old messages, so here each tick does.
    app.add_plugins(plugin).add_systems(Tick, message_update_system.before(WallslideSystems::Sync));
    app
}

/// Runs one tick, with this intent for the player.
pub fn run_tick(world: &mut World, intent: Intent) {
    let length = world.resource::<Time<Fixed>>().timestep();
    let mut clock = world.resource_mut::<Time<Simulated>>();
    clock.advance_by(length);
    let tick_time = clock.as_generic();
    let frame_time = std::mem::replace(&mut *world.resource_mut::<Time>(), tick_time);

    player::entity_mut(world).insert(intent);
    world.run_schedule(Tick);
    *world.resource_mut::<Time>() = frame_time;
}
