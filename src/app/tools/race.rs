//! The clock from the first move to the goal, and the best run so far.

use std::path::PathBuf;

use bevy::prelude::*;
use collision::{DVec2, Leg};
use level::{Goal, files};
use serde::{Deserialize, Serialize};

use crate::app::notices;
use crate::app::platform::storage::{self, Storage};
use crate::app::simulation::entities::{self as stage, LevelEntities, RaceClock};
use crate::app::timeline::history::History;
use crate::gizmos::shapes::lines_of;

#[derive(Resource, Default)]
pub struct Race {
    /// The level and tuning that `best` is for.
    hash: u64,
    pub best: Option<BestRun>,
}

#[derive(Serialize, Deserialize)]
pub struct BestRun {
    version: u32,
    /// The position after each tick of the run.
    pub positions: Vec<DVec2>,
}

/// Counts this tick, and returns whether it reached the goal.
pub fn run_clock(world: &mut World) -> bool {
    let slide = stage::last_slide(world);
    let stage = world.resource_mut::<LevelEntities>().into_inner();
    let ticks = match stage.clock {
        RaceClock::Ready if slide.wanted != DVec2::ZERO => 1,
        RaceClock::Running(ticks) => ticks.saturating_add(1),
        _ => return false,
    };
    let has_finished = stage
        .layout
        .level
        .goal
        .is_some_and(|goal| slide.path().iter().any(|leg| enters(leg, goal)));
    stage.clock = if has_finished { RaceClock::Finished(ticks) } else { RaceClock::Running(ticks) };
    has_finished
}

/// The whole leg is tested, so that a dash cannot jump the goal.
fn enters(leg: &Leg, goal: Goal) -> bool {
    lines_of(leg).any(|line| line.distance_to(goal.centre) <= goal.radius)
}

/// Keeps the run that has just been recorded, if it is the best.
pub fn finish(world: &mut World) {
    find_best(world);
    let (RaceClock::Finished(ticks), frames) =
        (world.resource::<LevelEntities>().clock, &world.resource::<History>().frames)
    else {
        return;
    };
    let Some(first) = frames.len().checked_sub(ticks) else { return };
    if world.resource::<Race>().best.as_ref().is_some_and(|best| best.positions.len() <= ticks) {
        return;
    }
    let run = BestRun {
        version: 1,
        positions: frames.range(first..).map(|frame| frame.after.position).collect(),
    };
    let saved = best_file(world).map_or(Ok(()), |file| storage::write_ron(&file, &run));
    notices::report_error(world, saved);
    world.resource_mut::<Race>().best = Some(run);
}

/// Looks up the best run whenever the level or the tuning has changed.
pub fn find_best(world: &mut World) {
    let layout = &world.resource::<LevelEntities>().layout;
    let hash = layout.hash();
    if world.resource::<Race>().hash != hash {
        let file = best_file(world).filter(|_| layout.level.goal.is_some());
        let best = file.and_then(|file| files::from_ron(&files::read_text(&file).ok()?).ok());
        world.insert_resource(Race { hash, best });
    }
}

fn best_file(world: &World) -> Option<PathBuf> {
    let name = format!("{:016x}.ron", world.resource::<LevelEntities>().layout.hash());
    Some(world.resource::<Storage>().data.as_ref()?.join("best-runs").join(name))
}
