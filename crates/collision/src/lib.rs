//! Slides a circle along line-segment walls, in closed form. No engine needed.
//!
//! ```
//! use collision::{DVec2, Segment, slide};
//!
//! let walls = [Segment::new([-100.0, 0.0], [100.0, 0.0])];
//! let moved = slide(&walls, DVec2::new(0.0, 20.0), 15.0, DVec2::new(30.0, -40.0))?;
//! assert!(moved.position.distance(DVec2::new(30.0, 15.0)) < 1e-9);
//! # Ok::<(), collision::OutOfRange>(())
//! ```
//!
//! Walls are a slice, a [`WallIndex`] when there are many, or your own [`Walls`]. A wall blocks
//! from both sides, and one with no length is a post. There is no tolerance or cell size to pick.
//!
//! # Promises
//!
//! | name | promise |
//! |---|---|
//! | clear | A body that starts clear never ends more than 0.001 radius inside a wall, at any speed. Its centre never crosses one. |
//! | arrives | It ends within 0.01 radius of where [`projection_step`] with tiny steps ends. No snag at seams. |
//! | no gain | It never moves further than it was asked to. |
//! | rests | Held into a corner, its position stops changing, bit for bit. |
//! | any tick rate | One long move and many short ones end in the same place. |
//! | any order | The order and direction of the walls do not matter, bit for bit. |
//! | fits | A gap exactly one body wide lets it through. |
//! | recovers | A body that starts overlapping is moved clear first, by the shortest way that crosses no wall. With no room it is [`Outcome::Wedged`], sinks no further, and can walk out. |
//! | exact verdicts | [`verdict`] agrees with rational arithmetic on the given `f64` values. |
//!
//! Arguments past the [`limits`], NaN included, are an [`OutOfRange`] error and never a panic.

mod bounds;
mod few;
mod index;
mod intersect;
pub mod limits;
mod obstacle;
mod projection;
mod query;
mod segment;
mod separate;
mod shape;
mod slide;
mod tolerance;
mod walls;

pub use bounds::Bounds;
pub use glam::DVec2;
pub use index::WallIndex;
pub use intersect::{Intersection, Straddle, Verdict, intersect, straddle, verdict};
pub use limits::OutOfRange;
pub use projection::{project_along, projection_step};
pub use query::{
    Hit, Meeting, WallPair, cast_circle, cast_ray, fits, gap_admits, intersecting_pairs,
    nearest_wall, walls_meeting,
};
pub use segment::{Feature, Segment};
pub use slide::{Contact, Course, Leg, Mover, Outcome, Slide, slide};
pub use walls::{Sweep, Walls};
