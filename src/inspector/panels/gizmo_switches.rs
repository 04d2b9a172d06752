//! The switches for what the gizmos draw.

use bevy_egui::egui::Ui;
use collision::limits::Limit;

use crate::gizmos::GizmoLayers;
use crate::inspector::widgets::Dial;

/// The range of [`GizmoLayers::stretch`] that can be set.
pub const STRETCH: Limit = Limit::new(0.1, 1000.0);

/// Those that concern a body's move, and the verdicts.
pub fn show(ui: &mut Ui, layers: &mut GizmoLayers) {
    ui.checkbox(&mut layers.moves, "Your move, and where you go");
    ui.checkbox(&mut layers.move_verdicts, "Verdicts: what the move would hit");
    ui.checkbox(&mut layers.wall_verdicts, "Verdicts: where walls meet");
    ui.checkbox(&mut layers.normals, "How walls push back");
    ui.checkbox(&mut layers.closest_point, "The nearest wall");
    Dial::new(
        "Length of the arrows",
        " radii",
        1.0..=50.0,
        STRETCH,
        GizmoLayers::default().stretch,
    )
    .show(ui, &mut layers.stretch);
}
