//! Moving walls' part of a snapshot.

use bevy::prelude::*;
use collision::motion::Pose;

use crate::sim::walls::{MovingWalls, Patrol, TargetPose, WallPose};

/// [`MovingWalls`] in a [`Snapshot`](crate::Snapshot).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MovingWallsState<Id = Entity> {
    /// Which walls.
    pub id: Id,
    /// What drives them.
    pub driver: DriverState,
}

/// What drives [`MovingWalls`], and where they are.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum DriverState {
    /// The clock of a [`Patrol`], which decides the pose.
    Patrol(f64),
    /// A [`WallPose`], and the [`TargetPose`].
    Target(Pose, Pose),
    /// A [`WallPose`], and the `Transform`'s translation, rotation and scale.
    Transform(Pose, Vec3, Quat, Vec3),
}

impl MovingWallsState {
    pub(super) fn of(entity: EntityRef) -> Option<Self> {
        entity.get::<MovingWalls>()?;
        let pose = entity.get::<WallPose>()?.0;
        let &Transform { translation, rotation, scale } = entity.get()?;
        let driver = match (entity.get::<Patrol>(), entity.get::<TargetPose>()) {
            (Some(patrol), _) => DriverState::Patrol(patrol.time),
            (None, Some(target)) => DriverState::Target(pose, target.0),
            (None, None) => DriverState::Transform(pose, translation, rotation, scale),
        };
        Some(Self { id: entity.id(), driver })
    }

    pub(super) fn restore(&self, mut entity: EntityWorldMut) {
        match self.driver {
            DriverState::Patrol(time) => {
                if let Some(mut patrol) = entity.get_mut::<Patrol>() {
                    patrol.time = time;
                }
            }
            DriverState::Target(pose, target) => {
                entity.insert((WallPose(pose), TargetPose(target)));
            }
            DriverState::Transform(pose, translation, rotation, scale) => {
                entity.insert((WallPose(pose), Transform { translation, rotation, scale }));
            }
        }
    }
}
