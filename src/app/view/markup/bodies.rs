//! The marks on the level's bodies.

use bevy::prelude::*;
use collision::{Segment, Shape};
use level::Steering;
use wallslide::SpawnedBody;
use wallslide::gizmos::shapes::{arrow, dashed_outline, outline};

use crate::app::editor::Editor;
use crate::app::simulation::{EditedLevel, LevelEntities};
use crate::app::view::{LevelCamera, Sketch, palette};

/// A crate has a crossed box on it.
pub fn crates(
    mut sketch: ResMut<Sketch>,
    camera: Res<LevelCamera>,
    bodies: Query<(&SpawnedBody, &Transform)>,
) {
    let view = camera.view;
    for (body, transform) in &bodies {
        let centre = transform.translation.xy().as_dvec2();
        let is_crate = body.is_pushable && body.steering == Steering::Still;
        if is_crate
            && body.shape.inner_radius() > 6.0 * view.pixel
            && view.bounds().overlaps(body.shape.bounds(centre))
        {
            let corner =
                0.78 * body.shape.half_size() / body.shape.scale_to_reach(body.shape.half_size());
            let braces = [corner, corner.with_x(-corner.x)]
                .map(|corner| Segment::new(centre - corner, centre + corner));
            sketch.thin(
                outline(centre, Shape::rectangle(2.0 * corner), view.pixel).chain(braces),
                palette::DOOR,
            );
        }
    }
}

/// The chosen body, where it starts, and where it is heading.
pub fn chosen(
    mut sketch: ResMut<Sketch>,
    camera: Res<LevelCamera>,
    editor: Res<Editor>,
    level: Res<EditedLevel>,
    entities: Res<LevelEntities>,
    transforms: Query<&Transform>,
) {
    let pixel = camera.view.pixel;
    let Some((id, body)) = editor.body.and_then(|id| level.bodies.get_key_value(&id)) else {
        return;
    };
    sketch.thin(dashed_outline(body.start, body.shape, pixel), palette::SELECTED);
    if let Some(Ok(transform)) = entities.bodies.get(id).map(|&entity| transforms.get(entity)) {
        sketch.thin(
            outline(transform.translation.xy().as_dvec2(), body.shape.grown(3.0 * pixel), pixel),
            palette::SELECTED,
        );
    }
    let aim = match body.steering {
        Steering::Straight { velocity } => body.start + velocity,
        Steering::GoTo { point } => point,
        _ => return,
    };
    sketch.thin(arrow(body.start, aim, pixel), palette::SELECTED.with_alpha(0.6));
}
