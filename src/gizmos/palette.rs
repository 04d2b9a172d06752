//! Okabe and Ito's colours for colour-blind readers, lightened for a dark ground.

use bevy::color::Color;
use collision::Verdict;

/// Walls.
pub const WALL: Color = Color::srgb_u8(0xd5, 0xdb, 0xe5);
/// Whatever should not draw the eye.
pub const QUIET: Color = Color::srgb_u8(0x8b, 0x95, 0xa7);
/// Sky blue.
pub const SKY: Color = Color::srgb_u8(0x56, 0xb4, 0xe9);
/// A body's outline.
pub const PALE_SKY: Color = Color::srgb_u8(0xd0, 0xec, 0xfc);
/// Orange.
pub const ORANGE: Color = Color::srgb_u8(0xf0, 0xa8, 0x1c);
/// Bluish green.
pub const GREEN: Color = Color::srgb_u8(0x1f, 0xc9, 0x9a);
/// Vermilion.
pub const VERMILION: Color = Color::srgb_u8(0xff, 0x6b, 0x3d);
/// Yellow.
pub const YELLOW: Color = Color::srgb_u8(0xf0, 0xe4, 0x42);
/// Reddish purple.
pub const PINK: Color = Color::srgb_u8(0xf5, 0x7f, 0xe0);

/// The dark ground that these are chosen for.
pub const CANVAS: Color = Color::srgb_u8(0x0e, 0x11, 0x17);
/// The inside of the body that is steered or inspected.
pub const PLAYER: Color = Color::srgb_u8(0x33, 0x96, 0xe0);
/// Whatever is wrong with a level, such as walls that cross or overlap.
pub const FAULT: Color = PINK;
/// The wanted move.
pub const WANTED: Color = ORANGE;
/// The achieved move.
pub const ACHIEVED: Color = SKY;
/// Where a body meets a wall, or is about to.
pub const CONTACT: Color = YELLOW;
/// A contact's normal.
pub const NORMAL: Color = CONTACT;
/// The line to the nearest wall.
pub const CLOSEST: Color = QUIET;
/// Where two walls touch.
pub const JOINT: Color = WALL;
/// Projectiles, hitboxes, and whatever else does harm.
pub const HIT: Color = VERMILION;
/// Trigger zones.
pub const ZONE: Color = GREEN;

/// The colour of a verdict on two walls.
pub fn of_verdict(verdict: Verdict) -> Color {
    match verdict {
        Verdict::Apart => QUIET,
        Verdict::Touching => YELLOW,
        Verdict::Crossing | Verdict::Overlapping => FAULT,
    }
}
