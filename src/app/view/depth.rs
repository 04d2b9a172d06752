//! What is drawn over what on the canvas, from the bottom up. Bodies are at 0, and gizmos over all.

pub const GROUND: f32 = -14.0;
pub const BACKDROP: f32 = -13.0;
pub const FLOOR: f32 = -12.0;
/// Over the floor, whose tint shows through as the picture is faded.
pub const ART: f32 = -11.0;
pub const WATER: f32 = -10.8;
pub const SOLID: f32 = -10.5;
pub const GRID: f32 = -10.0;
pub const GOAL: f32 = -5.0;
pub const WALLS: f32 = 1.0;
