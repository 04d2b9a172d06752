//! Lines over the level. Each system adds to the frame's [`Sketch`](super::Sketch).

mod bodies;
mod editing;
mod groups;
mod level;
mod paths;

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

/// From the bottom up.
pub fn systems() -> ScheduleConfigs<ScheduleSystem> {
    (
        level::start_and_goal,
        editing::selected_walls,
        groups::groups,
        bodies::crates,
        bodies::chosen,
        editing::gesture,
        paths::trail,
        paths::ghosts,
        paths::best_run,
        level::findings,
        level::explained_walls,
    )
        .chain()
}
