//! The paths that the player and the chosen body are following.

use bevy::prelude::*;
use collision::DVec2;
use wallslide::Journey;
use wallslide::gizmos::shapes::{polygon, polyline};

use crate::app::editor::{Editor, Thing};
use crate::app::simulation::LevelEntities;
use crate::app::tools::walk::Walk;
use crate::app::view::{LevelCamera, Sketch, palette};

pub fn walk(mut sketch: ResMut<Sketch>, camera: Res<LevelCamera>, walk: Res<Walk>) {
    let view = camera.view;
    let Some(target) = walk.target else { return };
    sketch.thin(polygon(target, DVec2::X * 5.0 * view.pixel, 12), palette::SELECTED);
    if let Some(way) = walk.way() {
        let points = way.points();
        let lines = polyline(&points).filter(|line| view.bounds().overlaps(line.bounds()));
        sketch.thin(lines, palette::SELECTED.with_alpha(0.4));
    }
}

pub fn chosen_body(
    mut sketch: ResMut<Sketch>,
    editor: Res<Editor>,
    entities: Res<LevelEntities>,
    journeys: Query<&Journey>,
) {
    let Some(Thing::Body(id)) = editor.selection.only_thing() else { return };
    let entity = entities.bodies.get(&id);
    if let Some(way) = entity.and_then(|&entity| journeys.get(entity).ok()?.way()) {
        sketch.thin(polyline(&way.points()), palette::SELECTED.with_alpha(0.4));
    }
}
