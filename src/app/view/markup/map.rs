//! What an imported map has besides walls: its objects, and the names of its levels.

use bevy::prelude::*;
use collision::{Bounds, DVec2, Segment};
use level::Mark;
use wallslide::gizmos::shapes::{circle, dashes, polyline};

use crate::app::editor::Editor;
use crate::app::simulation::EditedLevel;
use crate::app::tools::map_art::{ArtLook, MapArt};
use crate::app::view::sketch::{MOST_LINES, Sketch};
use crate::app::view::{LevelCamera, View, palette};

/// From afar names would hide the map, so until a body's radius is this many pixels, only the objects
/// under the pointer are named.
const LEAST_PIXELS_FOR_NAMES: f64 = 16.0;
/// Pixels from the top of a mark to the middle of its name.
const NAME_OFFSET: f64 = 11.0;
const MOST_NAMES: usize = 100;
const MOST_LETTERS: usize = 28;

pub fn marks(
    mut sketch: ResMut<Sketch>,
    camera: Res<LevelCamera>,
    level: Res<EditedLevel>,
    editor: Res<Editor>,
    map: Res<MapArt>,
    look: Res<ArtLook>,
) {
    let Some(art) = map.art.as_deref().filter(|_| look.has_marks) else { return };
    let view = camera.view;
    for part in in_sight(&art.levels, view) {
        sketch.thin(outline(part, view), palette::QUIET.with_alpha(0.35));
    }
    for part in in_sight(&art.levels, view).take(MOST_NAMES) {
        name(&mut sketch, part, -NAME_OFFSET, view, palette::WALL);
    }
    for object in in_sight(&art.objects, view) {
        // Dashed, so that it is not taken for a wall.
        let dashed =
            outline(object, view).into_iter().flat_map(|side| dashes(side, 0.5 * view.pixel));
        sketch.thin(dashed, palette::MAP_OBJECT.with_alpha(0.5));
    }
    let is_close = level.tuning.radius() >= LEAST_PIXELS_FOR_NAMES * view.pixel;
    let pointer = editor.pointer.map(|pointer| Bounds::around(pointer.at, 4.0 * view.pixel));
    let is_named =
        |object: &&Mark| is_close || pointer.is_some_and(|at| at.overlaps(object.bounds));
    for object in in_sight(&art.objects, view).filter(is_named).take(MOST_NAMES) {
        name(&mut sketch, object, NAME_OFFSET, view, palette::MAP_OBJECT);
    }
}

fn in_sight(marks: &[Mark], view: View) -> impl Iterator<Item = &Mark> {
    let area = view.bounds();
    marks.iter().filter(move |mark| mark.bounds.overlaps(area)).take(MOST_LINES / 4)
}

fn outline(mark: &Mark, view: View) -> Vec<Segment> {
    match mark.outline[..] {
        [place] => circle(place, 4.0 * view.pixel, view.pixel).collect(),
        _ => polyline(&mark.outline).collect(),
    }
}

/// Puts the name this many pixels above the top of the mark, or of as much of it as is in sight.
fn name(sketch: &mut Sketch, mark: &Mark, above: f64, view: View, colour: Color) {
    let mut text: String =
        mark.name.chars().filter(|c| !c.is_control()).take(MOST_LETTERS).collect();
    if text.is_empty() {
        return;
    }
    if mark.name.chars().nth(MOST_LETTERS).is_some() {
        text.push('…');
    }
    let sight = view.bounds();
    let left = mark.bounds.min.x.max(sight.min.x);
    let right = mark.bounds.max.x.min(sight.max.x);
    let top = (mark.bounds.max.y + above * view.pixel).min(sight.max.y - NAME_OFFSET * view.pixel);
    sketch.label_if_clear(DVec2::new(left.midpoint(right), top), text, colour);
}
