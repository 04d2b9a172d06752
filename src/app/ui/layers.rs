//! The switches for what is drawn.

use super::preferences::{Panels, STRETCH};
use super::widgets::Dial;
use crate::app::view::camera::View;
use crate::gizmos::GizmoLayers;
use bevy::prelude::*;
use bevy_egui::egui::Ui;

pub fn show(ui: &mut Ui, world: &mut World) {
    ui.separator();
    ui.collapsing("Gizmos", |ui| {
        let layers = world.resource_mut::<GizmoLayers>().into_inner();
        ui.checkbox(&mut layers.move_verdicts, "Verdicts: move against walls");
        ui.checkbox(&mut layers.wall_verdicts, "Verdicts: wall against wall");
        ui.checkbox(&mut layers.closest_point, "Line to the closest wall");
        ui.checkbox(&mut layers.normals, "Contact normals");
        ui.checkbox(&mut layers.moves, "Wanted and achieved move");
        let reset_to = GizmoLayers::default().stretch;
        Dial {
            name: "Stretch move to",
            unit: " radii",
            usual: 1.0..=50.0,
            limit: STRETCH,
            reset_to,
        }
        .show(ui, &mut layers.stretch);
        let panels = world.resource_mut::<Panels>().into_inner();
        ui.checkbox(&mut panels.trail, "Trail");
        ui.checkbox(&mut panels.legend, "Legend");
        ui.checkbox(&mut world.resource_mut::<View>().follows, "Camera follows the player");
    });
}
