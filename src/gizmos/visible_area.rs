//! What the camera sees.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use collision::Bounds;

#[derive(Resource)]
pub struct VisibleArea {
    pub bounds: Bounds,
    /// The size of a pixel, in units.
    pub pixel: f64,
}

impl Default for VisibleArea {
    fn default() -> Self {
        Self { bounds: Bounds::EVERYTHING, pixel: 1.0 }
    }
}

#[derive(QueryData)]
pub struct AnyCamera {
    camera: &'static Camera,
    projection: &'static Projection,
    transform: &'static Transform,
    global_transform: &'static GlobalTransform,
    has_parent: Has<ChildOf>,
}

/// Follows the first active camera, if it is orthographic.
pub fn update(mut visible: ResMut<VisibleArea>, cameras: Query<AnyCamera>) {
    let active = cameras.iter().filter(|each| each.camera.is_active);
    let Some(first) = active.min_by_key(|each| each.camera.order) else { return };
    let Projection::Orthographic(projection) = first.projection else { return };
    let Some(viewport) = first.camera.logical_viewport_size() else { return };
    // The global transform is a frame old at this point, so it is used only where it must be.
    let transform = if first.has_parent {
        first.global_transform.compute_transform()
    } else {
        *first.transform
    };
    let size = (projection.area.size() * transform.scale.truncate()).as_dvec2();
    let centre = transform.transform_point(projection.area.center().extend(0.0)).truncate();
    // A square that holds the view however the camera is turned.
    visible.bounds = Bounds::around(centre.as_dvec2(), 0.5 * size.length());
    visible.pixel = size.x / f64::from(viewport.x.max(1.0));
}
