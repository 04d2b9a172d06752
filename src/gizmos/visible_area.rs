//! What the cameras see.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use collision::Bounds;

#[derive(Resource)]
pub struct VisibleArea {
    /// One for each camera.
    pub views: Vec<Bounds>,
    /// The size of a pixel, in units, for the camera that is zoomed in furthest.
    pub pixel: f64,
}

impl Default for VisibleArea {
    fn default() -> Self {
        Self { views: vec![Bounds::EVERYTHING], pixel: 1.0 }
    }
}

impl VisibleArea {
    pub fn overlaps(&self, bounds: Bounds) -> bool {
        self.views.iter().any(|view| view.overlaps(bounds))
    }

    /// The width of the widest view.
    pub fn width(&self) -> f64 {
        self.views.iter().map(|view| view.size().x).fold(0.0, f64::max)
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

impl AnyCameraItem<'_, '_> {
    /// What it sees and the size of its pixels, if it is active and orthographic.
    fn view(&self) -> Option<(Bounds, f64)> {
        let Projection::Orthographic(projection) = self.projection else { return None };
        let viewport = self.camera.logical_viewport_size().filter(|_| self.camera.is_active)?;
        // The global transform is a frame old at this point, so it is used only where it must be.
        let transform = if self.has_parent {
            self.global_transform.compute_transform()
        } else {
            *self.transform
        };
        let size = (projection.area.size() * transform.scale.truncate()).as_dvec2();
        let centre = transform.transform_point(projection.area.center().extend(0.0)).truncate();
        // A square that holds the view however the camera is turned.
        let bounds = Bounds::around(centre.as_dvec2(), 0.5 * size.length());
        Some((bounds, size.x.abs() / f64::from(viewport.x.max(1.0))))
    }
}

/// With no orthographic camera, the area stays as it was.
pub fn update(mut visible: ResMut<VisibleArea>, cameras: Query<AnyCamera>) {
    let (views, pixels): (Vec<_>, Vec<_>) =
        cameras.iter().filter_map(|camera| camera.view()).unzip();
    if let Some(pixel) = pixels.into_iter().reduce(f64::min) {
        *visible = VisibleArea { views, pixel };
    }
}
