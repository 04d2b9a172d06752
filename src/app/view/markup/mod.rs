//! Lines over the level. Each system adds to the frame's [`Sketch`](super::Sketch).

mod bodies;
mod check;
mod editing;
mod groups;
mod level;
mod map;
mod paths;
mod ways;
mod zones;

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

use crate::app::panels::{Panels, Tab, is_building};

/// From the bottom up.
pub fn systems() -> ScheduleConfigs<ScheduleSystem> {
    let check = (check::findings, check::answers)
        .chain()
        .run_if(|panels: Res<Panels>| panels.shows(Tab::Check));
    let under = (map::marks, editing::selected_walls).chain();
    let over = (
        bodies::chosen,
        editing::ruler,
        editing::gesture,
        paths::trail,
        paths::ghosts,
        ways::chosen_body,
        check,
        level::explained_walls,
    )
        .chain();
    (
        under.run_if(is_building),
        zones::zones,
        level::start_and_goal,
        level::signs,
        groups::groups,
        groups::ledge_tiles,
        bodies::crates,
        bodies::turrets_and_shots,
        paths::rivals,
        ways::walk,
        over.run_if(is_building),
    )
        .chain()
}
