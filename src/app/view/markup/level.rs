//! The start, the goal, the level check's findings, and the walls that explain the last move.

use bevy::prelude::*;
use collision::{Bounds, DVec2};
use level::Finding;

use crate::app::numbers::tidy;
use crate::app::panels::Panels;
use crate::app::simulation::{EditedLevel, LevelEntities, MovingGroup, TouchedWalls};
use crate::app::tools::explain::walls_concerned;
use crate::app::tools::level_check::LevelCheck;
use crate::app::view::sketch::{MOST_LINES, Sketch};
use crate::app::view::{LevelCamera, palette};
use crate::gizmos::shapes::{circle, polygon};
use crate::sim::{LastSweep, MovingWalls, SlideReport};

/// With more findings in view than this, their labels would cover each other.
const MOST_LABELS: usize = 40;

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

pub fn findings(
    mut sketch: ResMut<Sketch>,
    camera: Res<LevelCamera>,
    panels: Res<Panels>,
    check: Res<LevelCheck>,
) {
    if !panels.check {
        return;
    }
    let view = camera.view;
    let is_in_view =
        |finding: &&Finding| view.bounds().contains(Bounds::around(finding.point(), 0.0));
    let in_view: Vec<_> = check.findings.iter().filter(is_in_view).take(MOST_LINES / 10).collect();
    for finding in &in_view {
        if let Finding::TightGap { across, .. } = finding {
            sketch.bold([*across], palette::FAULT);
            if in_view.len() <= MOST_LABELS {
                let beside = (across.b - across.a).normalize_or(DVec2::X).perp();
                let centre = finding.point() + beside * 26.0 * view.pixel;
                sketch.label(centre, tidy(across.length()), palette::FAULT);
            }
        }
        sketch.thin(polygon(finding.point(), DVec2::X * 13.0 * view.pixel, 16), palette::FAULT);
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
