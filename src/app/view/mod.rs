//! What the canvas shows. It only reads the level and the tools.

mod art;
pub mod camera;
mod depth;
mod face;
mod feedback;
mod floor;
mod grid;
mod ground;
mod markup;
pub mod palette;
mod pieces;
mod sketch;
mod walls;

use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;
use wallslide::gizmos::{GizmoSystems, WallslideGizmosPlugin};
pub use wallslide::inspector::view::View;

pub use self::camera::{LevelCamera, ViewCommand};
pub use self::sketch::Sketch;
use super::panels::is_building;

/// The canvas is drawn after the frame's commands, so that it shows what they have just changed.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ViewSystems;

pub fn plugin(app: &mut App) {
    app.add_plugins((WallslideGizmosPlugin, camera::plugin, feedback::plugin, sketch::plugin))
        .insert_resource(ClearColor(palette::CANVAS))
        .add_systems(
            Startup,
            (
                art::spawn,
                face::spawn,
                floor::spawn,
                grid::spawn,
                ground::prepare,
                pieces::spawn,
                walls::prepare,
            ),
        )
        .configure_sets(PostUpdate, GizmoSystems.run_if(is_building))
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
                floor::show_backdrop,
                floor::show_patches,
                art::start_painting,
                art::show,
                grid::draw,
                (ground::show, ground::fade),
                walls::show,
                pieces::dress_bodies,
                face::follow_player,
                pieces::place_goal,
                sketch::clear,
                markup::systems(),
                feedback::draw,
                sketch::draw,
            )
                .chain()
                .in_set(ViewSystems),
        );
}

fn shown_if(is_shown: bool) -> Visibility {
    if is_shown { Visibility::Inherited } else { Visibility::Hidden }
}
