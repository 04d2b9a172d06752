//! The selection, and what the gesture under way would make.

use bevy::prelude::*;
use collision::DVec2;

use crate::app::editor::{Editor, Gesture, LevelQuery, Tool, selection};
use crate::app::numbers::tidy;
use crate::app::simulation::EditedLevel;
use crate::app::view::{LevelCamera, Sketch, palette};
use crate::gizmos::shapes::{dashes, polygon};

pub fn selected_walls(
    mut sketch: ResMut<Sketch>,
    camera: Res<LevelCamera>,
    editor: Res<Editor>,
    level: Res<EditedLevel>,
) {
    let visible = camera.view.bounds();
    let selected = selection::walls(&level, &editor.selection).map(|(_, wall)| wall);
    sketch.bold(selected.filter(|wall| wall.bounds().overlaps(visible)), palette::SELECTED);
}

pub fn gesture(
    mut sketch: ResMut<Sketch>,
    camera: Res<LevelCamera>,
    editor: Res<Editor>,
    level: LevelQuery,
) {
    let pixel = camera.view.pixel;
    let Some(pointer) = editor.pointer else { return };
    let to = editor.target(&level, pointer);
    let has_snapped = to.distance(pointer.at) > pixel;
    if editor.tool != Tool::Select && (editor.gesture.is_some() || has_snapped) {
        sketch.thin(polygon(to, DVec2::X * 6.0 * pixel, 4), palette::SELECTED);
    }
    let Some(from) = editor.anchor() else { return };
    let lines = editor.preview(&level, to);
    if matches!(editor.gesture, Some(Gesture::Box(_))) {
        sketch.thin(lines.into_iter().flat_map(|line| dashes(line, pixel)), palette::SELECTED);
    } else {
        sketch.thin(lines, palette::SELECTED);
        sketch.label(
            to + DVec2::Y * 22.0 * pixel,
            measure(editor.tool, to - from),
            palette::SELECTED,
        );
    }
}

/// The size of a drag, as it matters to this tool.
fn measure(tool: Tool, span: DVec2) -> String {
    match tool {
        Tool::Wall | Tool::Chain => {
            format!("{} at {:.0}°", tidy(span.length()), span.to_angle().to_degrees() + 0.0)
        }
        Tool::Rectangle => format!("{} × {}", tidy(span.x.abs()), tidy(span.y.abs())),
        Tool::Select | Tool::Start | Tool::Body => format!("by {}, {}", tidy(span.x), tidy(span.y)),
        Tool::Circle | Tool::Goal => format!("radius {}", tidy(span.length())),
    }
}
