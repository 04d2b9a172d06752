//! Okabe and Ito's colours for colour-blind readers, lightened for a dark ground.

use bevy::color::Color;
use collision::Verdict;

pub const WALL: Color = Color::srgb_u8(0xd5, 0xdb, 0xe5);
pub const QUIET: Color = Color::srgb_u8(0x8b, 0x95, 0xa7);
pub const SKY: Color = Color::srgb_u8(0x56, 0xb4, 0xe9);
pub const PALE_SKY: Color = Color::srgb_u8(0xd0, 0xec, 0xfc);
pub const ORANGE: Color = Color::srgb_u8(0xf0, 0xa8, 0x1c);
pub const GREEN: Color = Color::srgb_u8(0x1f, 0xc9, 0x9a);
pub const VERMILION: Color = Color::srgb_u8(0xff, 0x6b, 0x3d);
pub const YELLOW: Color = Color::srgb_u8(0xf0, 0xe4, 0x42);
pub const PINK: Color = Color::srgb_u8(0xe0, 0x8c, 0xc0);

pub const WANTED: Color = ORANGE;
pub const ACHIEVED: Color = SKY;
/// Where a body meets a wall, or is about to.
pub const CONTACT: Color = YELLOW;
pub const NORMAL: Color = CONTACT;
pub const CLOSEST: Color = QUIET;
pub const JOINT: Color = WALL;
pub const ZONE: Color = GREEN;

pub fn of_verdict(verdict: Verdict) -> Color {
    match verdict {
        Verdict::Apart => QUIET,
        Verdict::Crossing => VERMILION,
        Verdict::Touching => YELLOW,
        Verdict::Overlapping => PINK,
    }
}
