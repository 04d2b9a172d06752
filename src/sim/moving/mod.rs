//! Rigid groups of walls that slide and turn, and push the bodies in their way.

mod drive;
mod push;
mod store;

use bevy::prelude::*;
use collision::motion::Pose;
use collision::{DVec2, Segment};
use level::Track;

pub use self::drive::{LastSweep, interpolate};
pub use self::push::{Carried, WallPushes, has_work, move_walls};
use super::outline::Outline;
use super::placement::Placement;
use super::sync::{SyncSchedule, SyncSystems};

pub fn plugin(app: &mut App) {
    app.init_resource::<WallPushes>().add_message::<WallBlocked>().add_message::<Crushed>();
    app.add_systems(SyncSchedule, store::take_in_groups.in_set(SyncSystems::MovingWalls));
    app.register_type::<(MovingWalls, WallPose, TargetPose, Patrol, LastSweep)>();
    app.register_type::<(TeleportWalls, Crushes, IgnoredByMovingWalls)>();
}

/// Walls that move as one and push bodies, given in the entity's own frame. Its scale is ignored.
///
/// On each tick they go, the short way round, to where the entity's `Transform` and its ancestors' put
/// them. If a body has no room they stop against it, send [`WallBlocked`], and set the `Transform` back
/// to where they are. A [`TargetPose`] or a [`Patrol`] drives them instead.
///
/// ```
/// # use bevy::prelude::*;
/// # use wallslide::prelude::*;
/// fn spawn_mill(mut commands: Commands) {
///     commands.spawn((MovingWalls::new(Rectangle::new(300.0, 10.0)), Transform::from_xyz(99.0, 0.0, 0.0)));
/// }
///
/// fn turn(time: Res<Time>, mut mill: Single<&mut Transform, With<MovingWalls>>) {
///     mill.rotate_z(time.delta_secs());
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[require(Transform, Placement, WallPose, LastSweep)]
#[doc(alias = "kinematic")]
pub struct MovingWalls(pub Vec<Segment>);

impl MovingWalls {
    /// The walls of one of Bevy's shapes, or of an [`Outline`].
    pub fn new(shape: impl Into<Outline>) -> Self {
        Self(shape.into().segments().collect())
    }
}

/// Where [`MovingWalls`] are after the last tick. Writing it, as restoring a snapshot does, puts them there
/// and pushes nothing.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct WallPose(pub Pose);

/// Where [`MovingWalls`] are to go in the next tick, exactly and in world space. It can ask for any number
/// of turns. Their `Transform` then only shows where they are, eased between ticks.
///
/// Set it from the [`WallPose`], so that walls that had to wait do not leap when they are freed.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TargetPose(pub Pose);

/// Runs [`MovingWalls`] along a track in world space, as a level's doors do. Their `Transform` then only
/// shows where they are, eased between ticks.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Patrol {
    /// The way that they go.
    pub track: Track,
    /// The track's clock, in seconds. It stops while they wait. Setting it teleports them.
    pub time: f64,
}

impl Patrol {
    /// At the start of this track.
    pub fn new(track: Track) -> Self {
        Self { track, time: 0.0 }
    }
}

/// Insert this to send [`MovingWalls`] to their `Transform` or [`TargetPose`] at once, pushing nothing on
/// the way. It is then removed.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TeleportWalls;

/// These [`MovingWalls`] do not wait for a body with no room. They send [`Crushed`], and pass through it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Crushes;

/// [`MovingWalls`] neither wait for this body nor sweep it along, so a bullet cannot hold a door. They
/// still stop its own moves, and it steps out of one that it finds itself in.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct IgnoredByMovingWalls;

/// [`MovingWalls`] are waiting for a body that has no room. Sent on every tick that they do.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallBlocked {
    /// The entity with the [`MovingWalls`].
    pub wall: Entity,
    /// The body against them.
    pub body: Entity,
    /// Where the two meet.
    pub point: DVec2,
    /// How much further the wall would have gone there in this tick.
    pub shortfall: f64,
}

/// Walls that have [`Crushes`] have begun to pass through a body. Read it as a message, or observe it on
/// the body.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crushed {
    /// The body.
    #[event_target]
    pub body: Entity,
    /// The entity with the [`MovingWalls`].
    pub wall: Entity,
}
