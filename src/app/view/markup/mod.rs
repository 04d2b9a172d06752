//! Lines over the level. Each system adds to the frame's [`Sketch`](super::Sketch).

mod bodies;
mod check;
mod editing;
mod groups;
mod level;
mod map;
mod paths;
mod ways;

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

use crate::app::panels::Panels;

/// From the bottom up.
pub fn systems() -> ScheduleConfigs<ScheduleSystem> {
    (
        map::marks,
        level::start_and_goal,
        level::signs,
        editing::selected_walls,
        groups::groups,
        groups::ledge_tiles,
        bodies::crates,
        bodies::chosen,
        editing::ruler,
        editing::gesture,
        paths::trail,
        paths::ghosts,
        paths::best_run,
        ways::walk,
        ways::chosen_body,
        (check::findings, check::answers).chain().run_if(|panels: Res<Panels>| panels.check),
        level::explained_walls,
    )
        .chain()
}
