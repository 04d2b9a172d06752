//! The window's colours: those of the gizmos, and the grounds that they stand on.

use bevy::color::Color;

use crate::app::tools::ghosts::Rule;
pub use crate::gizmos::palette::*;

pub const CANVAS: Color = Color::srgb_u8(0x12, 0x15, 0x1b);
pub const PANEL: Color = Color::srgb_u8(0x1c, 0x20, 0x28);
pub const FLOOR: Color = Color::srgb_u8(0x1f, 0x2c, 0x3c);
/// Faint, so as to show on both the canvas and the floor.
pub const GRID: Color = Color::srgba_u8(0xb0, 0xc4, 0xe8, 0x02);
pub const GRID_MAJOR: Color = Color::srgba_u8(0xb0, 0xc4, 0xe8, 0x06);
pub const PLAYER: Color = Color::srgb_u8(0x2a, 0x7f, 0xc0);
pub const CROWD: Color = Color::srgb_u8(0x5f, 0x6f, 0x8c);
pub const WATER: Color = Color::srgb_u8(0x3d, 0x7e, 0xff);
pub const LEDGE: Color = Color::srgb_u8(0xb0, 0x8c, 0xff);
pub const DOOR: Color = Color::srgb_u8(0xe0, 0xb8, 0x80);
pub const CRUSHER: Color = Color::srgb_u8(0xff, 0x4d, 0x5e);
pub const CRATE: Color = Color::srgb_u8(0x8a, 0x62, 0x38);
pub const FIRM_BODY: Color = Color::srgb_u8(0x70, 0x76, 0x82);
pub const WALKER: Color = Color::srgb_u8(0xa8, 0x55, 0x8c);
pub const MAP_OBJECT: Color = Color::srgb_u8(0x7f, 0xd8, 0xd0);
pub const GOAL: Color = GREEN;
pub const SELECTED: Color = SKY;
pub const LIT: Color = ORANGE;
pub const FAULT: Color = VERMILION;
pub const OPEN_END: Color = QUIET;
pub const REMOVED: Color = VERMILION;
pub const BEST_RUN: Color = YELLOW;

pub fn of_ghost(rule: Rule) -> Color {
    match rule {
        Rule::Slide => PINK,
        Rule::PlainProjection => VERMILION,
    }
}
