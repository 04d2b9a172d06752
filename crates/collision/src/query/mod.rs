//! Questions that games ask about walls, other than moving among them.

mod fit;
mod hits;
mod meetings;

pub(crate) use self::fit::is_clear;
pub use self::fit::{fits, gap_admits, solid_at};
pub use self::hits::{Hit, cast_circle, cast_ray, cast_shape, nearest_wall};
pub use self::meetings::{Meeting, WallPair, intersecting_pairs, walls_meeting};
