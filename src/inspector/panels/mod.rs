//! The panels that the inspector shares with the prototype. Each is a plain function of an egui `Ui`.

pub mod body_shape;
pub mod explanation;
pub mod gizmo_switches;
pub mod speed_plot;
pub mod tuning;
