//! Passes the pointer on the level's canvas to the editor.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::lab::Lab;
use super::navigation::{Touch, navigate};
use crate::app::editor::snapping::CATCH;
use crate::app::editor::{Editor, Pointer};
use crate::app::simulation::entities::LevelEntities;
use crate::app::view::camera::View;
use crate::gizmos::ShownVerdicts;

pub fn interact(ui: &mut Ui, world: &mut World) {
    let mut view = *world.resource::<View>();
    let (touches, hover) = navigate(ui, world, &mut view);
    world.insert_resource(view);
    world.resource_scope(|world, mut editor: Mut<Editor>| {
        editor.keep_to_level(world.resource::<LevelEntities>().generation);
        editor.pointer = hover;
        for (touch, pointer) in touches {
            match touch {
                Touch::Press => editor.press(world, pointer),
                Touch::RightClick => editor.right_click(world, pointer),
                Touch::Release if editor.release(world, pointer) => open_marker(world, pointer),
                Touch::Release => {}
            }
        }
    });
}

/// Opens the lab on the pair of segments whose marker was clicked.
fn open_marker(world: &mut World, pointer: Pointer) {
    let distance = |point: collision::DVec2| point.distance(pointer.at);
    let nearest = world
        .resource::<ShownVerdicts>()
        .iter()
        .min_by(|p, q| distance(p.point).total_cmp(&distance(q.point)))
        .copied();
    if let Some(mark) = nearest.filter(|mark| distance(mark.point) < CATCH * pointer.pixel) {
        world.resource_mut::<Lab>().open(mark.pair);
    }
}
