//! The marks on the level's bodies.

use bevy::prelude::*;
use collision::{Segment, Shape};
use level::Steering;
use wallslide::gizmos::shapes::{arrow, circle, dashed_outline, outline};
use wallslide::{Projectile, SpawnedBody};

use crate::app::editor::{Editor, Thing};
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

pub fn turrets_and_shots(
    mut sketch: ResMut<Sketch>,
    camera: Res<LevelCamera>,
    bodies: Query<(&SpawnedBody, &Transform)>,
    shots: Query<(&Projectile, &Transform)>,
) {
    let pixel = camera.view.pixel;
    for (body, transform) in &bodies {
        let Some(gun) = body.gun else { continue };
        let (centre, radius) = (transform.translation.xy().as_dvec2(), body.shape.inner_radius());
        let barrel = Segment::new(centre, centre + gun.velocity.normalize_or_zero() * 1.3 * radius);
        sketch.bold([barrel], palette::DANGER);
        sketch.thin(outline(centre, body.shape, pixel), palette::DANGER);
    }
    for (shot, transform) in shots.iter().filter(|(shot, _)| !shot.is_spent()) {
        let centre = transform.translation.xy().as_dvec2();
        sketch.bold(circle(centre, (shot.radius - 2.5 * pixel).max(pixel), pixel), palette::DANGER);
    }
}

/// The selected things and, for a body, where it is now and where it is heading.
pub fn chosen(
    mut sketch: ResMut<Sketch>,
    camera: Res<LevelCamera>,
    editor: Res<Editor>,
    level: Res<EditedLevel>,
    entities: Res<LevelEntities>,
    transforms: Query<&Transform>,
) {
    let pixel = camera.view.pixel;
    for (centre, shape) in editor.selection.things.iter().filter_map(|thing| thing.place(&level)) {
        sketch.thin(outline(centre, shape.grown(3.0 * pixel), pixel), palette::SELECTED);
    }
    let Some(Thing::Body(id)) = editor.selection.only_thing() else { return };
    let Some(body) = level.bodies.get(&id) else { return };
    if let Some(Ok(transform)) = entities.bodies.get(&id).map(|&entity| transforms.get(entity)) {
        let now = transform.translation.xy().as_dvec2();
        sketch.thin(dashed_outline(now, body.shape.grown(3.0 * pixel), pixel), palette::SELECTED);
    }
    let aim = match body.steering {
        Steering::Straight { velocity } => body.start + velocity,
        Steering::GoTo { point } => point,
        _ => return,
    };
    sketch.thin(arrow(body.start, aim, pixel), palette::SELECTED.with_alpha(0.6));
}
