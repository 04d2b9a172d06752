//! Rigid groups of walls that slide and turn, and push the bodies in their way.

mod driver;
mod sync;

use bevy::prelude::*;
use collision::motion::Pose;
use level::Track;

pub use self::driver::{DrawnPose, DrivenWalls, Driver};
pub use self::sync::sync_moving_walls;
use crate::sim::outline::Outline;
use crate::sim::spawn_order::SpawnOrder;

pub fn plugin(app: &mut App) {
    app.register_type::<(MovingWalls, WallPose, TargetPose, Patrol, TeleportWalls, Crushes)>();
    app.register_type::<(DrawnPose, Driver)>();
}

/// Walls that move as one and push bodies, given in the entity's own coordinates. They are scaled and
/// mirrored as any wall is, but a change of scale is made at once and pushes nothing.
///
/// On each tick they go, the short way round, to where the entity's `Transform` and its ancestors' put
/// them. If a body has no room they stop against it, send [`WallBlocked`](crate::WallBlocked), and set the `Transform` back
/// to where they are. A [`TargetPose`] or a [`Patrol`] drives them instead.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Deref)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[require(Transform, WallPose, DrawnPose, Driver, SpawnOrder)]
#[doc(alias = "kinematic")]
pub struct MovingWalls(pub Outline);

impl MovingWalls {
    /// The outline of one of Bevy's shapes, or an [`Outline`], as thin walls.
    pub fn new(shape: impl Into<Outline>) -> Self {
        Self(shape.into().hollow())
    }

    /// The same shape as solid ground, as for [`WallShape::solid`](crate::WallShape::solid).
    pub fn solid(shape: impl Into<Outline>) -> Self {
        Self(shape.into().filled())
    }
}

/// Where [`MovingWalls`] are in the world, after the last tick. Writing it, or spawning them with it,
/// puts them there and pushes nothing.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct WallPose(pub Pose);

/// Where [`MovingWalls`] are to go in the next tick, exactly and in world space. It can ask for any number
/// of turns. Their `Transform` then only shows where they are, interpolated between ticks.
///
/// Set it from the [`WallPose`], so that walls that had to wait do not leap when they are freed.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TargetPose(pub Pose);

/// Runs [`MovingWalls`] along a track in their parent's coordinates, as a level's doors do. Their
/// `Transform` then only shows where they are, interpolated between ticks.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Patrol {
    /// Where they go, and how fast.
    pub track: Track,
    /// The track's clock, in seconds. It stops while they wait. Setting it teleports them.
    pub time: f64,
    /// Takes the place of the timer, as a [`Plate`](crate::Plate) does. They go to the far end and stay while this is
    /// `true`, and back while it is `false`. A spin turns while it is `true`.
    #[cfg_attr(feature = "serde", serde(default))]
    #[reflect(default)]
    pub is_open: Option<bool>,
}

impl Patrol {
    /// At the start of this track.
    pub fn new(track: Track) -> Self {
        Self { track, time: 0.0, is_open: None }
    }

    /// What the clock shows now, and at the end of each stretch of even speed in the next seconds.
    fn times(&self, seconds: f64) -> Vec<f64> {
        let Some(is_open) = self.is_open else {
            return [vec![self.time], self.track.stages(self.time, self.time + seconds)].concat();
        };
        let now = self.track.first_time_like(self.time);
        let later = match self.track.seconds() {
            Some(far_end) if is_open => (now + seconds).min(far_end),
            Some(_) => (now - seconds).max(0.0),
            None if is_open => now + seconds,
            None => now,
        };
        vec![now, later]
    }
}

/// Insert this to send [`MovingWalls`] to their `Transform` or [`TargetPose`] at once, pushing nothing on
/// the way. It is then removed.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TeleportWalls;

/// These [`MovingWalls`] do not wait for a body with no room. They send [`Crushed`](crate::Crushed), and pass through it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Crushes;
