//! Can a circle or a box get from here to there, and by which way? Exact, for any size, with no baking.
//!
//! ```
//! use collision::{DVec2, Segment};
//! use route::Router;
//!
//! let post = [Segment::new([0.0, 0.0], [0.0, 0.0])];
//! let mut router = Router::new(&post)?;
//! let way = router.way(DVec2::new(-100.0, 0.0), DVec2::new(100.0, 0.0), 15.0)?;
//! assert_eq!(way.length().round(), 202.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Router`] takes any [`Walls`](collision::Walls), so [`ignoring`](collision::ignoring) gives it
//! layers. Walls may cross, overlap, have no length, be one-way, or be the sides of solids and tiles. Ground
//! outside them is ground like any other. Moving walls are not known to it: leave them out, or give them where they stand.
//!
//! | question | method |
//! |---|---|
//! | What is the shortest way? | [`Router::way`] |
//! | How wide a body gets there, and which gap decides that? | [`Router::reach`], [`Router::reach_for`] |
//! | Can a body leave the level, and where? | [`Router::leak`], [`Router::open_ends`] |
//! | Which floor can it reach? | [`Router::floor`] |
//! | Where is the level narrow? | [`Router::gaps`] |
//! | Which move should it make on this tick? | [`Follower`], [`give_way`] |
//!
//! # Promises
//!
//! | name | promise |
//! |---|---|
//! | fits | A door exactly one body wide is open, and one a hundred-thousandth narrower is shut. |
//! | walkable | [`slide`](collision::slide()) follows every way to its end. |
//! | shortest | No other way is shorter. |
//! | cut off | Where there is no way, no moves get there. |
//! | the same | An answer depends on the walls and the question alone, bit for bit: not on the walls' order, on what was asked before, or on the platform. |
//!
//! A body that has dropped through a one-way wall can hug its front more closely than any way does. So
//! *shortest* and *cut off* do not cover moves made within a radius of such a wall.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod clearance;
mod error;
mod follow;
mod mesh;
mod recent;
mod rooms;
mod router;
mod search;
mod tolerance;
mod way;

pub use error::{End, NoWay};
// For the prototype, which writes it to recordings.
#[doc(hidden)]
pub use follow::Plan;
pub use follow::{Follower, Progress, Step, Target, Walker, give_way};
pub use mesh::MAX_CROSSINGS;
pub use rooms::{Floor, Gap, Leak, Room, ShutGap};
pub use router::{Reach, Router};
pub use way::{Arc, Piece, Way};
