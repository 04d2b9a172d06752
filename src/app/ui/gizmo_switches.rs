//! The switches for what is drawn.

use bevy_egui::egui::Ui;
use wallslide::gizmos::GizmoLayers;

use super::widgets::Dial;
use crate::app::panels::Panels;
use crate::app::preferences::STRETCH;

pub fn show(ui: &mut Ui, layers: &mut GizmoLayers, panels: &mut Panels, camera_follows: &mut bool) {
    ui.separator();
    ui.collapsing("Gizmos", |ui| {
        ui.checkbox(&mut layers.move_verdicts, "Verdicts: move against walls");
        ui.checkbox(&mut layers.wall_verdicts, "Verdicts: wall against wall");
        ui.checkbox(&mut layers.closest_point, "Line to the closest wall");
        ui.checkbox(&mut layers.normals, "Contact normals");
        ui.checkbox(&mut layers.moves, "Wanted and achieved move");
        let stretch = Dial::new(
            "Stretch move to",
            " radii",
            1.0..=50.0,
            STRETCH,
            GizmoLayers::default().stretch,
        );
        stretch.show(ui, &mut layers.stretch);
        ui.checkbox(&mut panels.floor, "Floor that the player can reach");
        ui.checkbox(&mut panels.trail, "Trail");
        ui.checkbox(&mut panels.legend, "Legend");
        ui.checkbox(camera_follows, "Camera follows the player");
    });
}
