//! Slides a circle or a box along line-segment walls, in closed form. No engine needed.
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
//! A [`SolidShape`] has an inside too, and so does a [`TileGrid`]. [`WithKinds`] puts walls on layers
//! and makes them one-way, and [`motion`] has walls that move and bodies that bump.
//!
//! # Promises
//!
//! They hold for every [`Shape`]. For a box, the radius is half its shorter side.
//!
//! | name | promise |
//! |---|---|
//! | clear | A body that starts clear never ends more than 0.001 radius inside a wall, at any speed. Its centre never crosses one. |
//! | arrives | It ends within 0.01 radius of where [`projection_step`] with tiny steps ends, in wedges down to 0.1°. No snag at seams. |
//! | no gain | It never moves further than it was asked to. |
//! | rests | Held into a corner, its position stops changing, bit for bit. |
//! | any tick rate | One long move and many short ones end in the same place. |
//! | any order | The order and direction of the walls do not matter, bit for bit. |
//! | fits | A gap exactly one body wide lets it through. |
//! | recovers | A body that starts overlapping is moved clear first, even on a zero move, by the shortest path that crosses no wall. With no room it is [`Outcome::Wedged`], sinks no further, does not shake, and can walk out. A centre exactly on a wall leaves upward, or else to the right. |
//! | outside | No move ends with the centre inside a solid or a tile. A body that starts there goes first to the [`nearest_free_place`], however far. With none it is [`Outcome::Buried`], and stays. |
//! | one ground | Solids and tiles that touch or overlap act as their union. Tiles that meet only at a corner leave no gap. |
//! | sharp | A sharp corner acts as the limit of ever smaller round ones. So a box that is pressed along a wall at 45° slips into a gap of exactly its width, and at 18° skims over it. |
//! | exact verdicts | [`verdict`] agrees with rational arithmetic on the given `f64` values. |
//!
//! They hold for callers who keep positions in `f32`, give or take that rounding. A path that passes
//! nearly head-on over an end magnifies any difference; with the smallest radius at the largest
//! coordinates, that can lift even `f64` rounding past 0.01 radius. The solver uses only arithmetic,
//! square roots and `libm`, so that results need not vary by platform.
//!
//! Arguments past the [`limits`], NaN included, are an [`OutOfRange`] error and never a panic.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod bounds;
pub mod hits;
mod index;
mod inline_vec;
mod intersect;
mod lanes;
pub mod limits;
pub mod motion;
mod obstacle;
mod prefetch;
mod projection;
mod query;
mod segment;
mod shape;
mod shape_error;
mod slide;
mod solid_shape;
mod tiles;
mod tolerance;
mod walls;

pub use bounds::Bounds;
pub use glam::{DAffine2, DVec2, IVec2, UVec2};
// For the route crate, whose copy of the ground is edited side by side.
#[doc(hidden)]
pub use index::Inside;
pub use index::WallIndex;
pub use intersect::{Intersection, Straddle, Verdict, intersect, straddle, verdict};
pub use limits::OutOfRange;
pub use projection::{project_along, projection_step};
pub use query::{
    Hit, Meeting, WallPair, cast_circle, cast_ray, cast_shape, fits, gap_admits,
    intersecting_pairs, nearest_wall, solid_at, walls_meeting,
};
pub use segment::{Feature, Segment};
pub use shape::{Shape, Touch};
pub use shape_error::ShapeError;
pub use slide::{Contact, Course, Leg, Mover, Outcome, Slide, nearest_free_place, slide};
pub use solid_shape::SolidShape;
pub use tiles::{Tile, TileGrid, TileGrids, TileShape};
pub use walls::{
    Filtered, LayerFilter, Layers, Sweep, TileWall, Union, WallKind, Walls, WithKinds, ignoring,
};
// For stores that wrap an index, and pass on the walls that it has prepared.
#[doc(hidden)]
pub use walls::PreparedWall;
