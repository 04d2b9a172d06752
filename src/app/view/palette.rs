//! The window's colours: those of the gizmos, and the grounds that they stand on.

use bevy::color::Color;
use collision::WallKind;
use level::Group;

use crate::app::tools::ghosts::Rule;
pub use wallslide::gizmos::palette::*;

pub const PANEL: Color = Color::srgb_u8(0x1c, 0x20, 0x28);
pub const FLOOR: Color = Color::srgb_u8(0x26, 0x35, 0x4a);
pub const FLOOR_OUT_OF_REACH: Color = Color::srgb_u8(0x1e, 0x24, 0x2f);
/// Faint, so as to show on both the canvas and the floor.
pub const GRID: Color = Color::srgba_u8(0xb0, 0xc4, 0xe8, 0x0a);
pub const GRID_MAJOR: Color = Color::srgba_u8(0xb0, 0xc4, 0xe8, 0x16);
pub const CROWD: Color = Color::srgb_u8(0x5f, 0x6f, 0x8c);
pub const WATER: Color = Color::srgb_u8(0x3d, 0x7e, 0xff);
/// The insides of solid ground and of water.
pub const SOLID: Color = Color::srgb_u8(0x55, 0x5b, 0x68);
pub const POOL: Color = Color::srgb_u8(0x1b, 0x48, 0x9a);
pub const LEDGE: Color = Color::srgb_u8(0xb0, 0x8c, 0xff);
/// Doors, and the plates that open them.
pub const DOOR: Color = Color::srgb_u8(0xe0, 0xb8, 0x80);
/// All that sends the player back: hazards, enemies, shots and crushers.
pub const DANGER: Color = Color::srgb_u8(0xff, 0x45, 0x38);
pub const CRATE: Color = Color::srgb_u8(0x8a, 0x62, 0x38);
pub const FIRM_BODY: Color = Color::srgb_u8(0x70, 0x76, 0x82);
pub const MAP_OBJECT: Color = Color::srgb_u8(0xc8, 0xc0, 0xa0);
pub const GOAL: Color = GREEN;
/// Any run that is not the player's present one.
pub const GHOST: Color = Color::srgb_u8(0xb5, 0xe8, 0x53);
/// What the editor has in hand.
pub const SELECTED: Color = Color::srgb_u8(0x5c, 0xf2, 0xf2);
pub const OPEN_END: Color = QUIET;

pub fn of_kind(kind: WallKind) -> Color {
    match kind {
        _ if kind.layer != 0 => WATER,
        _ if kind.is_one_way => LEDGE,
        _ => WALL,
    }
}

pub fn of_group(group: &Group) -> Color {
    match group.track {
        Some(_) if group.crushes => DANGER,
        Some(_) if group.kind == WallKind::default() => DOOR,
        _ => of_kind(group.kind),
    }
}

pub fn of_ghost(rule: Rule) -> Color {
    match rule {
        Rule::Slide => GHOST,
        Rule::PlainProjection => Color::srgb_u8(0x7f, 0x9e, 0x48),
    }
}
