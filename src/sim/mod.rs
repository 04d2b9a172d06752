//! The plugin. [`schedule`] has the order of a tick, which is the same in every game:
//!
//! `Destination` → `Intent` → `WantedMove` → wall slide → `Position` → messages → `Transform`
//!
//! Each module imports only from the groups above its own.

mod announce;
mod clock;
mod outline;
mod placement;
mod spawn_order;
mod threads;

mod body;
mod walls;

mod control;
mod slide;

mod detect;
mod hits;
mod navigation;

mod interpolation;
mod levels;

mod schedule;
mod snapshot;

mod plugin;

#[cfg(feature = "ggrs")]
mod ggrs;

#[cfg(feature = "gizmos")]
pub(crate) use self::body::TransformRecord;
pub use self::body::{
    Body, CollisionLayers, DrawOnlyTransform, IgnoreLayers, IgnoredByMovingWalls, Intent, Motion,
    Movement, Position, Pushable, Solid, TimedMove, Touching, WantedMove,
};
pub use self::detect::{
    BodyContact, BodyContactBegan, BodyContactEnded, ByCentre, TriggerZone, WallContact,
    WallContactBegan, WallContactEnded, ZoneEntered, ZoneExited,
};
#[cfg(feature = "ggrs")]
pub use self::ggrs::WallslideGgrsPlugin;
#[cfg(feature = "gizmos")]
pub(crate) use self::hits::Holders;
pub use self::hits::{
    BodyQuery, BodySearch, CastHit, FilteredBodies, Hitbox, HitboxHit, Projectile,
    ProjectileExpired, ProjectileHit,
};
pub use self::interpolation::NoEasing;
pub use self::levels::{
    Hazard, HazardHit, LevelAsset, LevelFailed, LevelPlayer, LevelReady, LevelSettings,
    LevelStatus, LevelWall, LevelWalls, LevelZone, Plate, SpawnedBody, StartAt, StartIn,
    insert_body, insert_group, insert_zone, turret_shot,
};
pub use self::navigation::{
    ArriveWithin, AvoidLayers, Destination, DestinationReached, Journey, RouteQuery,
};
pub use self::outline::Outline;
#[expect(deprecated, reason = "it is only passed on")]
pub use self::placement::FollowTransform;
#[cfg(feature = "gizmos")]
pub(crate) use self::placement::Placements;
pub use self::plugin::WallslidePlugin;
pub use self::schedule::WallslideSystems;
pub use self::slide::{Crushed, SlideReport, WallBlocked};
pub use self::snapshot::{
    BodyState, DriverState, HitboxState, JourneyState, MovingWallsState, Setup, Snapshot, TouchKind,
};
pub use self::spawn_order::SpawnOrder;
#[cfg(feature = "gizmos")]
pub(crate) use self::walls::FixedWalls;
pub use self::walls::{
    ChangeCursor, Crushes, DrawnPose, FilteredWalls, MovingWalls, OneWay, Patrol, TargetPose,
    TeleportWalls, TileWalls, Wall, WallCasts, WallChange, WallHit, WallLayer, WallPose, WallQuery,
    WallRef, WallShape,
};
#[cfg(feature = "inspector")]
pub(crate) use self::{
    body::CollisionFilter, clock::TickLength, placement::Placement, schedule::TickSchedule,
    walls::KindOfWalls,
};
