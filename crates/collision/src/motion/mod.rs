//! Walls that move and bodies that bump.
//!
//! In a tick, walls move first with the bodies still ([`push`]). Then bodies move with the walls still
//! ([`Crowd::slide`]).
//!
//! ```
//! use collision::motion::{Body, Crowd, MovingWalls, OneThread, Pose, WallGroup, WallPath, push};
//! use collision::{DVec2, Segment};
//!
//! let fixed = [Segment::new([100.0, -50.0], [100.0, 50.0])];
//! let mut moving = MovingWalls::default();
//! let door = moving.insert(WallGroup::new([Segment::new([0.0, -50.0], [0.0, 50.0])])?)?;
//! let mut bodies = [Body::new(DVec2::new(40.0, 0.0), 15.0)];
//!
//! let path = WallPath::new(door, [Pose::new([200.0, 0.0], 0.0)]);
//! let pushed = push(&fixed, &mut moving, &[path], &mut bodies);
//! assert!(pushed.moves[0].blocked.is_some() && bodies[0].position.x > 84.9);
//!
//! bodies[0].wanted = DVec2::new(0.0, 4.0);
//! Crowd::default().slide(&moving.with(&fixed), &mut bodies, &OneThread);
//! assert_eq!(bodies[0].position.y, 4.0);
//! # Ok::<(), collision::OutOfRange>(())
//! ```
//!
//! # Promises
//!
//! They are for bodies of any [`Shape`](crate::Shape) that start clear.
//!
//! | name | promise |
//! |---|---|
//! | one way | A one-way wall blocks a body whose centre is on its left. From the right a body passes at full speed, and is never popped out. Once its centre is through, it cannot sink back. |
//! | clear | At any speed or spin of a wall, no centre crosses one that blocks it, and no body ends over 0.001 radius inside a two-sided one. |
//! | pushes | A moving wall pushes bodies, and rows of them, the shortest way and with no drag. It pushes none through a wall or a gap that is too narrow. |
//! | waits | With no room left, or in a pinch sharper than about 7°, the wall stops against the body and names it. |
//! | crushes | A wall that is set to crush reports that instead, and passes through that body alone. |
//! | apart | Solid bodies of any sizes never overlap by over 0.001 of the smaller radius, or pass through each other. |
//! | stands | A firm body is not moved by another body's move, bit for bit. A pushable one is never pulled. |
//! | the same | Results do not depend on the number of threads, or on the order of the bodies. |
//!
//! Bodies that start overlapping each other come apart over a few ticks, and not through a wall. If they
//! are hemmed in, they push even firm bodies aside to do so. A heap of ten or more is spread at once.

mod body;
mod crowd;
mod moving_walls;
mod pose;
mod push;
mod query;
mod sweeps;
mod threads;

pub(crate) use self::body::vector_order;
pub use self::body::{Body, Solidity};
// For the route crate, whose crowds need the same.
pub use self::crowd::Crowd;
#[doc(hidden)]
pub use self::crowd::find_heaps;
pub use self::moving_walls::{AllWalls, MovingWalls, WallGroup};
pub(crate) use self::pose::Frame;
pub use self::pose::Pose;
pub use self::push::{Blockage, Crush, GroupMove, Push, Pushed, WallPath, push};
pub use self::query::{BodyHit, bodies_in_circle, cast_at_bodies};
pub(crate) use self::query::{RADIUS_OR_ZERO, check_cast, share_to_touch, touch_on};
pub use self::sweeps::WallSweeps;
pub use self::threads::{OneThread, Threads};
#[doc(hidden)]
pub use crate::index::BoxGrid;
pub use crate::walls::{AsColliderId, ColliderId};
