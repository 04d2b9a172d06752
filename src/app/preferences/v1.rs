//! The preferences, as they stand in a file. Missing fields take their defaults and unknown ones are
//! passed over, so a field may be added. Every field that was released must still be read.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::app::tools::map_art::ArtLook;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub panels: Panels,
    pub gizmos: GizmoLayers,
    pub snapping: Snapping,
    pub camera_is_fixed: bool,
    pub recent_files: Vec<PathBuf>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub floor_is_hidden: bool,
    /// The built-in level or the file that was open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_level: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub art: Option<ArtLook>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window_size: Option<[u16; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page_address: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Panels {
    pub explain: bool,
    pub timeline: bool,
    pub ghosts: bool,
    pub check: bool,
    pub legend: bool,
    pub trail: bool,
}

impl Default for Panels {
    fn default() -> Self {
        Self {
            explain: false,
            timeline: false,
            ghosts: false,
            check: false,
            legend: true,
            trail: true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GizmoLayers {
    pub bodies: bool,
    pub move_verdicts: bool,
    pub wall_verdicts: bool,
    pub closest_point: bool,
    pub normals: bool,
    pub moves: bool,
    pub stretch: f64,
}

impl Default for GizmoLayers {
    fn default() -> Self {
        Self {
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Snapping {
    pub to_ends: bool,
    pub to_grid: bool,
    pub to_angles: bool,
    /// The grid's step is two to this power, in a file that does not give the step itself.
    #[serde(skip_serializing)]
    pub grid_power: i8,
    pub grid_step: Option<f64>,
}

impl Default for Snapping {
    fn default() -> Self {
        Self { to_ends: true, to_grid: false, to_angles: false, grid_power: 4, grid_step: None }
    }
}
