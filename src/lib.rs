//! Circles and boxes that slide along line-segment walls, for Bevy.
//!
//! Add [`WallslidePlugin`](struct@WallslidePlugin), spawn [`Wall`]s and [`Body`]s, and write each body's [`Intent`]. Its
//! `Transform` then moves, and never through a wall.
//!
//! ```
//! use bevy::{prelude::*, time::TimeUpdateStrategy};
//! use wallslide::prelude::*;
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, WallslidePlugin));
//! app.world_mut().spawn(Wall::new([100.0, -500.0], [100.0, 500.0]));
//! let player = app.world_mut().spawn((Body::new(15.0), Intent::towards(Vec2::X))).id();
//!
//! app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
//! for _ in 0..60 {
//!     app.update();
//! }
//! assert_eq!(app.world().get::<Transform>(player).unwrap().translation.x, 85.0);
//! ```
//!
//! This is a character mover, not a physics engine: bodies never turn, and nothing has mass. Walls can
//! be [solid](WallShape::solid), made of [tiles](TileWalls), on layers, [`OneWay`] or [moving](MovingWalls).
//! Bodies can be [`Solid`] to each other, or find their own path to a [`Destination`]. [`Projectile`]s and
//! [`Hitbox`]es hit them.
//!
//! The [`guide`] has the Cargo features, and a few lines for each task.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// The manual's pages on the library. Their examples are run as doc tests.
///
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/moving-world.md")]
#[doc = include_str!("../docs/hits.md")]
#[doc = include_str!("../docs/routes.md")]
#[doc = include_str!("../docs/rollback.md")]
#[cfg_attr(feature = "inspector", doc = include_str!("../docs/inspector.md"))]
#[cfg(any(doc, doctest))]
pub mod guide {}

#[cfg(feature = "gizmos")]
pub mod gizmos;
#[cfg(feature = "inspector")]
pub mod inspector;
mod sim;

pub use level::{Level, Tuning};
pub use sim::*;
pub use {collision, level, route};

/// Goes up with every release in which the same input can give a different position, by even one bit.
///
/// One version gives the same bits on every platform. Recordings store it, and peers in a networked game
/// should compare it.
pub const SOLVER_VERSION: u32 = 2;

/// What a game names every day, for `use wallslide::prelude::*`.
pub mod prelude {
    pub use collision::hits::{Area, Response};
    pub use collision::motion::Pose;
    pub use collision::{DVec2, Layers, Shape, SolidShape, Tile, TileGrid, TileShape};
    pub use level::{MapObject, Track, WallMotion};
    pub use route::Progress;

    #[expect(deprecated, reason = "it is only passed on")]
    pub use crate::FollowTransform;
    #[cfg(feature = "ggrs")]
    pub use crate::WallslideGgrsPlugin;
    #[cfg(feature = "gizmos")]
    pub use crate::gizmos::WallslideGizmosPlugin;
    #[cfg(feature = "inspector")]
    pub use crate::inspector::WallslideInspectorPlugin;
    pub use crate::{
        ArriveWithin, AvoidLayers, Body, BodyContact, BodyContactBegan, BodyContactEnded,
        BodyQuery, BodySearch, ByCentre, CollisionLayers, Crushed, Crushes, Destination,
        DestinationReached, DrawOnlyTransform, Hazard, HazardHit, Hitbox, HitboxHit, IgnoreLayers,
        IgnoredByMovingWalls, Intent, Journey, LevelAsset, LevelFailed, LevelPlayer, LevelReady,
        LevelSettings, LevelStatus, LevelWalls, LevelZone, Motion, MovingWalls, NoEasing, OneWay,
        Outline, Patrol, Plate, Position, Projectile, ProjectileExpired, ProjectileHit, Pushable,
        RouteQuery, SlideReport, Snapshot, Solid, SpawnedBody, StartAt, StartIn, TargetPose,
        TeleportWalls, TileWalls, Touching, TriggerZone, Wall, WallBlocked, WallCasts, WallContact,
        WallContactBegan, WallContactEnded, WallLayer, WallPose, WallQuery, WallShape,
        WallslidePlugin, WallslideSystems, WantedMove, ZoneEntered, ZoneExited,
    };
}
