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
//! outside them is ground like any other. Doors at rest are given apart, by [`Router::set_doors`].
//!
//! | question | method |
//! |---|---|
//! | What is the shortest way? | [`Router::way`] |
//! | How wide a body gets there, and which gap decides that? | [`Router::reach`], [`Router::reach_for`] |
//! | Can a body leave the level, and where? | [`Router::leaks`], [`Router::open_ends`] |
//! | Which floor can it reach? | [`Router::floor`] |
//! | Where is the level narrow? | [`Router::gaps`] |
//! | Which move should it make on this tick? | [`Follower`] |
//! | And among others? | [`Walker`], [`give_way`] |
//! | What if the walls change? | [`Router::update_within`] |
//!
//! # Promises
//!
//! | name | promise |
//! |---|---|
//! | fits | A door exactly one body wide is open, and one a hundred-thousandth narrower is shut. |
//! | walkable | [`slide`](collision::slide()) follows every way to its end. |
//! | shortest | No other way is shorter. Where thousands all but tie, as among countless pillars, none is 0.2% shorter. |
//! | cut off | Where there is no way, no moves get there. |
//! | the same | An answer depends on the walls and the question alone, bit for bit: not on the walls' order, on what was asked or edited before, or on the platform. |
//!
//! A body that is part of the way through a one-way wall may hug its front and its ends. A way does that in
//! straight steps, so there it may be a little longer than the shortest.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod crowd;
mod error;
mod follow;
mod mesh;
mod recent;
mod rooms;
mod router;
mod search;
mod tolerance;
mod walls;
mod way;

pub use crowd::{Traveller, Walker, give_way};
pub use error::{End, NoWay};
pub use follow::{Follower, Progress, Step, Target};
pub use mesh::MAX_CROSSINGS;
pub use rooms::{Floor, Gap, Leak, MAX_LEAKS, Room, ShutGap};
pub use router::{Detour, Reach, Regard, Router};
pub use way::{Arc, Piece, Way};
