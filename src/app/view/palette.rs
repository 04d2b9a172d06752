//! The window's colours: those of the gizmos, and the grounds that they stand on.

use bevy::color::Color;

pub use crate::gizmos::palette::*;

pub const CANVAS: Color = Color::srgb_u8(0x12, 0x15, 0x1b);
pub const PANEL: Color = Color::srgb_u8(0x1c, 0x20, 0x28);
pub const GRID: Color = Color::srgb_u8(0x19, 0x1d, 0x25);
pub const GRID_MAJOR: Color = Color::srgb_u8(0x22, 0x28, 0x33);
pub const PLAYER: Color = Color::srgb_u8(0x2a, 0x7f, 0xc0);
pub const CROWD: Color = Color::srgb_u8(0x5f, 0x6f, 0x8c);
pub const GOAL: Color = GREEN;
pub const SELECTED: Color = SKY;
pub const LIT: Color = ORANGE;
pub const FAULT: Color = VERMILION;
pub const REMOVED: Color = VERMILION;
/// The ghost with other tuning, and the one that follows the plain rule.
pub const GHOSTS: [Color; 2] = [PINK, VERMILION];
pub const BEST_RUN: Color = YELLOW;
