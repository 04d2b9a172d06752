//! The start, the goal, the signs, and the walls that explain the last move.

use bevy::prelude::*;
use collision::DVec2;
use wallslide::Position;
use wallslide::gizmos::shapes::{circle, dashed_outline};
use wallslide::inspector::explain::Explanation;

use crate::app::document::{Document, built_in};
use crate::app::panels::{Panels, Tab};
use crate::app::simulation::{EditedLevel, Player};
use crate::app::view::sketch::Sketch;
use crate::app::view::{LevelCamera, palette};

/// A sign gives its title alone once a pixel is this many units, and nothing at twice that.
const SHORT_SIGNS_PIXEL: f64 = 1.6;

pub fn start_and_goal(
    mut sketch: ResMut<Sketch>,
    camera: Res<LevelCamera>,
    level: Res<EditedLevel>,
    player: Single<&Position, With<Player>>,
) {
    let pixel = camera.view.pixel;
    let dashed = dashed_outline(level.start, level.tuning.shape, pixel);
    sketch.thin(dashed, palette::QUIET.with_alpha(0.6));
    if let Some(goal) = level.goal {
        sketch.thin(circle(goal.centre, goal.radius, pixel), palette::GOAL);
        if player.0.distance(goal.centre) > goal.radius {
            sketch.label(goal.centre, "Goal", palette::GOAL);
        }
    }
}

pub fn signs(mut sketch: ResMut<Sketch>, camera: Res<LevelCamera>, document: Res<Document>) {
    let pixel = camera.view.pixel;
    if pixel >= 2.0 * SHORT_SIGNS_PIXEL {
        return;
    }
    for sign in built_in::signs(document.source.built_in()) {
        if pixel < SHORT_SIGNS_PIXEL {
            let line = DVec2::Y * 9.0 * pixel;
            sketch.label(sign.centre + line, sign.title, palette::WALL);
            sketch.label(sign.centre - line, sign.words, palette::QUIET);
        } else {
            sketch.label(sign.centre, sign.title, palette::WALL);
        }
    }
}

pub fn explained_walls(
    mut sketch: ResMut<Sketch>,
    panels: Res<Panels>,
    explained: Single<&Explanation>,
) {
    if panels.shows(Tab::Explain) {
        sketch.bold(explained.walls.iter().map(|&(_, wall)| wall), palette::CONTACT);
    }
}
