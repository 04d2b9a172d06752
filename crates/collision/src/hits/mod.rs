//! Shots, swings and questions about bodies, among walls.
//!
//! A [`BodyIndex`] holds where the bodies are, and how they got there in the last tick. Fill it once a tick.
//!
//! ```
//! use collision::hits::{BodyIndex, Projectile, Scene, Struck, Trajectory};
//! use collision::motion::{MovingWalls, WallSweeps};
//! use collision::{DVec2, LayerFilter, Layers, Segment, Shape};
//!
//! let walls = [Segment::new([200.0, -50.0], [200.0, 50.0])];
//! let mut bodies = BodyIndex::default();
//! let dash = Trajectory::straight(DVec2::new(100.0, -300.0), DVec2::new(100.0, 300.0));
//! bodies.insert("bat", dash, Shape::circle(8.0), LayerFilter::default())?;
//!
//! let doors = MovingWalls::default();
//! let scene = Scene { walls: &walls, sweeps: &WallSweeps::new(&doors, []), bodies: &bodies };
//! let mut arrow = Projectile::new(DVec2::ZERO, DVec2::new(200.0, 0.0));
//! let mut hits = Vec::new();
//! arrow.fly(scene, LayerFilter::default(), Layers::NONE, 1.0, &mut hits)?;
//! assert_eq!(hits[0].strike.struck, Struck::Body("bat"));
//! # Ok::<(), collision::OutOfRange>(())
//! ```
//!
//! # Promises
//!
//! | name | promise |
//! |---|---|
//! | exact | A cast's or a projectile's hit is where the two first touch, but for rounding. |
//! | in order | Hits come in their order along the path, whether they are on walls, tiles, doors or bodies. |
//! | none missed | A projectile or a swing finds a body that crosses its path within the tick, at any speed of either. A swing may miss a graze of under 1% of the body's radius. |
//! | once | A projectile hits what it pierces once each time that it goes in. |
//! | near | A question costs no more for bodies that are far away. |
//! | the same | Results do not depend on the order of the bodies, unless two are in the very same place. Then the one that was inserted first comes first. |

mod area;
mod cast;
mod index;
mod projectile;
mod swing;
mod trajectory;
mod walls;

pub use self::area::Area;
pub use self::cast::{Strike, Struck};
pub use self::index::{BodyIndex, IndexedBody};
pub use self::projectile::{Projectile, Response, Scene, ShotHit};
pub use self::swing::{Swing, SwingHit};
pub use self::trajectory::Trajectory;
