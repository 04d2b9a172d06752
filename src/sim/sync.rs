//! Takes in what a game has changed, before anything of a tick can depend on it.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

use super::{clock, placement};

/// A schedule, so that each of its systems has one state however many places run it.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SyncSchedule;

/// Each may depend on those before it: a wall can be a body's child, and a level can be placed.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SyncSystems {
    Teleports,
    Placements,
    Levels,
    MovingWalls,
}

/// May be called more than once.
pub fn init(app: &mut App) {
    use SyncSystems::{Levels, MovingWalls, Placements, Teleports};
    if app.get_schedule(SyncSchedule).is_some() {
        return;
    }
    clock::init(app);
    let mut schedule = Schedule::new(SyncSchedule);
    // It is one short chain, so threads between its systems would be all cost.
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.configure_sets((Teleports, Placements, Levels, MovingWalls).chain());
    schedule.add_systems(placement::update_placements.in_set(Placements));
    app.add_schedule(schedule);
    app.add_systems(FixedFirst, run.after(clock::begin_step));
}

pub fn run(world: &mut World) {
    world.run_schedule(SyncSchedule);
}
