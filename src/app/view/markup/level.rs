//! The start, the goal, and the walls that explain the last move.

use bevy::prelude::*;

use crate::app::panels::Panels;
use crate::app::simulation::{EditedLevel, LevelEntities, MovingGroup, TouchedWalls};
use crate::app::tools::explain::walls_concerned;

use crate::app::view::sketch::Sketch;
use crate::app::view::{LevelCamera, palette};
use crate::gizmos::shapes::circle;
use crate::sim::{LastSweep, MovingWalls, SlideReport};

pub fn start_and_goal(
    mut sketch: ResMut<Sketch>,
    camera: Res<LevelCamera>,
    level: Res<EditedLevel>,
) {
    let pixel = camera.view.pixel;
    let dashed = circle(level.start, level.tuning.radius, pixel).step_by(2);
    sketch.thin(dashed, palette::QUIET.with_alpha(0.6));
    if let Some(goal) = level.goal {
        sketch.thin(circle(goal.centre, goal.radius, pixel), palette::GOAL);
        sketch.label(goal.centre, "Goal", palette::GOAL);
    }
}

pub fn explained_walls(
    mut sketch: ResMut<Sketch>,
    panels: Res<Panels>,
    level: Res<EditedLevel>,
    entities: Res<LevelEntities>,
    moving: Query<(&MovingGroup, &MovingWalls, &LastSweep)>,
    player: Single<(&SlideReport, &TouchedWalls)>,
) {
    let (report, touched) = *player;
    if panels.explain {
        let pushers = report.pushes.iter().map(|contact| contact.wall);
        let walls = walls_concerned(report).chain(pushers).filter_map(|number| {
            let id = touched.id(number)?;
            let Some(&entity) =
                level.extras.group_id(id).and_then(|group| entities.groups.get(&group))
            else {
                return level.wall(id);
            };
            let (group, local, sweep) = moving.get(entity).ok()?;
            Some(sweep.drawn.place(*local.0.get(group.walls.binary_search(&id).ok()?)?))
        });
        sketch.bold(walls, palette::LIT);
    }
}
