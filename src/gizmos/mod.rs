//! Debug drawing: walls, intersection verdicts, and what each slide reported.
//!
//! Add [`WallslideGizmosPlugin`] to an app with a 2D camera, and switch layers in [`GizmoLayers`].

mod chunks;
mod exposed;
mod hits;
mod layers;
mod mark;
mod moves;
mod moving;
pub mod palette;
pub mod shapes;
mod verdicts;
mod visible_area;
mod walls;

use bevy::prelude::*;

pub use self::chunks::WallChunks;
pub use self::layers::GizmoLayers;
pub use self::mark::{Mark, MarkKind};
pub use self::shapes::DebugLines;
pub use self::verdicts::ShownVerdicts;
use self::visible_area::VisibleArea;

/// Draws every wall, trigger zone, projectile and hitbox, and the outline, move and contacts of each body that has a
/// [`SlideReport`](crate::SlideReport).
#[derive(Default)]
pub struct WallslideGizmosPlugin;

impl Plugin for WallslideGizmosPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<GizmoLayers>()
            .init_resource::<VisibleArea>()
            .init_resource::<ShownVerdicts>()
            .init_gizmo_group::<DebugLines>()
            .init_resource::<WallChunks>()
            .add_systems(
                PostUpdate,
                (
                    visible_area::update,
                    walls::draw_walls,
                    walls::draw_zones,
                    verdicts::draw_verdicts,
                    moves::draw_bodies,
                    hits::draw_projectiles,
                    hits::draw_hitboxes,
                )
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
