//! Debug drawing: walls, intersection verdicts, and what each slide reported.
//!
//! Add [`WallslideGizmosPlugin`] to an app with a 2D camera, and switch layers in [`GizmoLayers`].

pub(crate) mod chunks;
mod mark;
mod moves;
pub(crate) mod palette;
pub(crate) mod shapes;
mod verdicts;

use bevy::prelude::*;
use collision::{Bounds, Verdict};

use self::chunks::Chunks;
use crate::sim::WallMap;

#[cfg(feature = "app")]
pub(crate) use self::verdicts::ShownVerdicts;

/// Draws every wall, and the outline, move and contacts of each body that has a
/// [`SlideReport`](crate::SlideReport).
#[derive(Default)]
pub struct WallslideGizmosPlugin;

impl Plugin for WallslideGizmosPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<GizmoLayers>()
            .init_resource::<VisibleArea>()
            .init_resource::<verdicts::ShownVerdicts>()
            .init_gizmo_group::<DebugLines>()
            .add_plugins(chunks::plugin)
            .add_systems(
                PostUpdate,
                (find_visible_area, draw_walls, verdicts::draw_verdicts, moves::draw_bodies)
                    .chain()
                    .in_set(GizmoSystems)
                    .after(bevy::camera::CameraUpdateSystems)
                    .before(TransformSystems::Propagate),
            );
    }
}

/// The systems that draw, in `PostUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GizmoSystems;

/// What is drawn.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "app", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct GizmoLayers {
    /// The walls.
    #[cfg_attr(feature = "app", serde(skip))]
    pub walls: bool,
    /// Each body's outline.
    pub bodies: bool,
    /// The verdict of each body's stretched move against the walls near it.
    pub move_verdicts: bool,
    /// The verdict of each pair of walls that meet.
    pub wall_verdicts: bool,
    /// The line from each body to the closest point of any wall.
    pub closest_point: bool,
    /// The normal of each contact.
    pub normals: bool,
    /// The wanted move beside the achieved one.
    pub moves: bool,
    /// The length, in radii, to which a wanted move is stretched so that it can be seen.
    pub stretch: f64,
}

impl Default for GizmoLayers {
    fn default() -> Self {
        Self {
            walls: true,
            bodies: true,
            move_verdicts: true,
            wall_verdicts: true,
            closest_point: true,
            normals: true,
            moves: true,
            stretch: 5.0,
        }
    }
}

/// A group of its own, so that it does not share the game's line settings.
#[derive(GizmoConfigGroup, Default, Reflect)]
pub(crate) struct DebugLines;

/// What the camera sees.
#[derive(Resource)]
struct VisibleArea {
    bounds: Bounds,
    /// The size of a pixel, in units.
    pixel: f64,
}

impl Default for VisibleArea {
    fn default() -> Self {
        Self { bounds: Bounds::EVERYTHING, pixel: 1.0 }
    }
}

fn find_visible_area(
    mut visible: ResMut<VisibleArea>,
    cameras: Query<(&Camera, &Projection, &Transform, Has<ChildOf>, &GlobalTransform)>,
) {
    let first = cameras
        .iter()
        .filter(|(camera, ..)| camera.is_active)
        .min_by_key(|(camera, ..)| camera.order);
    if let Some((camera, Projection::Orthographic(projection), own, has_parent, global)) = first
        && let Some(viewport) = camera.logical_viewport_size()
    {
        // The global transform is a frame old at this point.
        let transform = if has_parent { global.compute_transform() } else { *own };
        let size = (projection.area.size() * transform.scale.truncate()).as_dvec2();
        let centre = transform.transform_point(projection.area.center().extend(0.0)).truncate();
        // A square that holds the view however the camera is turned.
        *visible = VisibleArea {
            bounds: Bounds::around(centre.as_dvec2(), 0.5 * size.length()),
            pixel: size.x / f64::from(viewport.x.max(1.0)),
        };
    }
}

fn draw_walls(
    mut gizmos: Gizmos<DebugLines>,
    (map, visible, layers): (Res<WallMap>, Res<VisibleArea>, Res<GizmoLayers>),
    mut chunks: ResMut<Chunks>,
) {
    chunks.catch_up(&map.index);
    if layers.walls {
        for &(_, wall) in chunks.walls_in(visible.bounds, &map.index).flat_map(|(_, walls)| walls) {
            // A post has no length to show, so it gets a ring.
            let ring = (wall.a == wall.b)
                .then(|| shapes::marker(Verdict::Touching, wall.a, 2.5 * visible.pixel));
            shapes::draw(&mut gizmos, ring.into_iter().flatten().chain([wall]), palette::WALL);
        }
    }
}
