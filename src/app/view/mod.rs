//! What the canvas shows. It only reads the session.

pub mod camera;
mod grid;
mod markup;
pub mod palette;
mod pieces;
mod walls;

use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;

use crate::gizmos::{GizmoSystems, WallslideGizmosPlugin};
pub use markup::{Highlights, Sketch};

/// The canvas is drawn after the panels, so that it shows what they have just changed.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ViewSystems;

pub fn plugin(app: &mut App) {
    app.add_plugins(WallslideGizmosPlugin)
        .insert_resource(ClearColor(palette::CANVAS))
        .init_resource::<camera::View>()
        .init_resource::<Highlights>()
        .init_resource::<Sketch>()
        .init_gizmo_group::<markup::BoldLines>()
        .add_systems(
            Startup,
            (camera::spawn, grid::spawn, pieces::spawn, walls::prepare, markup::configure),
        )
        .add_systems(Update, (camera::frame_level, camera::follow).chain())
        .configure_sets(
            PostUpdate,
            ViewSystems
                .before(CameraUpdateSystems)
                .before(GizmoSystems)
                .before(bevy::asset::AssetEventSystems)
                .before(VisibilitySystems::VisibilityPropagate),
        )
        .add_systems(
            PostUpdate,
            (
                camera::aim,
                grid::draw,
                walls::show,
                pieces::show,
                pieces::dress_crowd,
                markup::sketch,
                markup::draw,
            )
                .chain()
                .in_set(ViewSystems),
        );
}
