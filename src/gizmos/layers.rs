//! The switches for what is drawn.

use bevy::prelude::*;

/// What is drawn.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GizmoLayers {
    /// The walls.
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
    /// Projectiles and hitboxes.
    pub hits: bool,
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
            hits: true,
            stretch: 5.0,
        }
    }
}
